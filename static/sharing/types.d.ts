import type { Message } from "../types";

export type Plan = {
  width: number;
  height: number;
  frames: number;
  /** Milliseconds a frame. */
  delay: number;
  palette: number[][];
  notes: Message[];
  svg: string | null;
};

declare module "../types" {
  interface Results {
    "pictures.plan": Plan;
    /** A palette index for each pixel. */
    "pictures.shot": { bytes: ArrayBuffer };
    "pictures.forget": object;
    "pictures.embed": { fragment: string };
  }
}
