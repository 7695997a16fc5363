// The shapes that life/app/describe.py sends. Numbers that can pass 2^53 are strings.

import type { Rule } from "./rules/types";

export type Message = { key: string; details: Record<string, string> };
export type WireRect = { x: string; y: string; width: string; height: string };
export type Viewport = { x: string; y: string; columns: number; rows: number; shrink: number };
export type LinkView = { x: string; y: string; zoom: number; whole: boolean };
export type Bounds = { cells: WireRect | null; board: WireRect | null; hexagonal: boolean };
export type Outcome = Bounds & { notices?: Message[]; view?: LinkView | null };
export type Board = { kind: string; width: number; height: number; notation: string };
export type Job = { op: string; progress: number };

export type Status = {
  generation: string;
  population: string;
  startGeneration: string;
  /** Where the timeline begins. */
  firstGeneration: string;
  /** Goes up with every change but the passing of generations. */
  edition: number;
  /** Goes up with each pattern that is opened. */
  document: number;
  selection: WireRect | null;
  loads: number;
  name: string;
  rule: Rule;
  board: Board;
  engineChoice: string;
  engine: string;
  canUndo: boolean;
  canRedo: boolean;
};

export type Frame = {
  view: Viewport;
  status: Status;
  playing: boolean;
  job: Job | null;
  aside: Record<string, number>;
  riders: Record<string, unknown>;
  playError: Message | null;
};

export type Hello = {
  engines: string[];
  comfortableLink: number;
  largestFile: number;
};

/** What each request answers. Each feature adds its own ops, in its folder's types.d.ts. */
export interface Results extends Record<Silent, object> {
  "board.bounds": Bounds;
  "board.summary": Record<string, string>;
  "board.about": Bounds & { name: string; comments: string };
  "time.advance": Record<string, string>;
  "time.undo": { elsewhere: Bounds | null };
  "time.redo": { elsewhere: Bounds | null };
}

type Silent =
  | "play"
  | "pause"
  | "cancel"
  | "speed"
  | "board.set_engine"
  | "board.redraw"
  | "time.reset"
  | "edit.draw"
  | "edit.retract"
  | "edit.clear"
  | "edit.fill"
  | "edit.rename";

/** boot.json, which the site builder writes. */
export type Boot = {
  config: { interpreter: string };
  downloads: Record<string, number>;
  opening: { cells: WireRect; view: Viewport; status: Status; pixels: string };
};
