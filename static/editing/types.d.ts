import type { Message, Viewport, WireRect } from "../types";

export type Box = { x: bigint; y: bigint; width: bigint; height: bigint };
export type Floated = { floating: WireRect | null; notices?: Message[] };

type Changed = { notices: Message[] };

declare module "../types" {
  interface Results {
    "edit.state": { state: number | null };
    "selection.set": object;
    "selection.all": object;
    "selection.shrink": object;
    "selection.clear": Changed;
    "selection.turn": Changed;
    "selection.invert": Changed;
    "selection.fill": Changed;
    "selection.advance": Changed;
    "clipboard.copy": { text: string };
    "clipboard.take": Floated;
    "clipboard.lift": Floated;
    "clipboard.turn": Floated;
    "clipboard.step": Floated;
    "clipboard.picture": { view: Viewport; bytes: ArrayBuffer };
    "clipboard.land": Changed;
    "clipboard.drop": object;
  }
}
