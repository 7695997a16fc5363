import type { Bounds, WireRect } from "../types";

export type Question = {
  kind: "text" | "message" | "clipboard";
  prompt: string;
  initial?: string;
  title?: string;
  mayCancel?: boolean;
};

/** A file to run, or a line from the prompt with that file's folder as its own. */
export type Work = { files: Record<string, string>; script: string; entry?: string };

declare module "../types" {
  interface Results {
    "script.board": { world: string; start: string | null; selection: WireRect | null };
    "script.preview": object;
    "script.end_preview": object;
    "script.finish": Bounds;
    "script.link": { fragment: string };
    "script.read_link": { files: [string, string][] };
    "script.unzip": { files: [string, string][] };
  }
}
