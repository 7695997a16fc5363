import type { Hello, LinkView, Outcome } from "../types";

export type Thumbnail = { columns: number; shrink: number; pixels: string };

export type Facts = {
  name: string;
  rule: string;
  generation: string;
  population: string;
  thumbnail: Thumbnail;
};

/** What the list of boards shows, and all that is stored of a board but its cells. */
export type Card = Facts & {
  /** "linked" is a board from a link that has been neither run nor edited. */
  kind: "kept" | "edited" | "opened" | "linked";
  savedAt: number;
  view: LinkView | null;
  /** Equal boards have equal fingerprints. */
  fingerprint: string;
};

export type Board = { id: string; card: Card; bytes: ArrayBuffer };

/** With a way to let go of its lock, if this tab has that and so may write to it. */
export type Taken = Board & { release: (() => void) | null };

export type Packed = {
  facts: Facts;
  size: number;
  nodes: number;
  document: number;
  isEdited: boolean;
  hasRun: boolean;
};

export type Report = {
  boards: Packed[];
  bytes?: ArrayBuffer;
  document: number;
  isPacking: boolean;
  isBehind: boolean;
  noteSeconds: number;
};

export type Opened = Outcome & { document: number };

declare module "../types" {
  interface Results {
    "start.hello": Hello;
    "start.welcome": Opened;
    "start.leave_home": object;
    "start.come_home": { home: Outcome | null };
    "storage.watch": object;
    "storage.touch": object;
    "storage.save": Report;
    "storage.open": Opened;
    "storage.export": { format: string; text: string };
  }
}
