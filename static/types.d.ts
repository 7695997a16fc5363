// The shapes that life/app/describe.py sends. Numbers that can pass 2^53 are strings.

export type Message = { key: string; details: Record<string, string> };
export type WireRect = { x: string; y: string; width: string; height: string };
export type Viewport = { x: string; y: string; columns: number; rows: number; shrink: number };
export type LinkView = { x: string; y: string; zoom: number; whole: boolean };
export type Bounds = { cells: WireRect | null; board: WireRect | null; hexagonal: boolean };
export type Outcome = Bounds & { notices?: Message[]; view?: LinkView | null };
export type Board = { kind: string; width: number; height: number; notation: string };
export type Verdict = "all" | "some" | "none";
export type Job = { op: string; progress: number };

export type Rule = {
  name: string;
  states: number;
  family: "twoState" | "generations" | "history";
  suffix: "" | "H" | "V";
  alternates: boolean;
};

export type RuleDetails = Rule & { birth: Verdict[]; survival: Verdict[] };

export type Status = {
  generation: string;
  population: string;
  startGeneration: string;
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
  playError: Message | null;
};

export type Hello = {
  engines: string[];
  comfortableLink: number;
  largestFile: number;
};

/** What each request answers. */
export type Results = {
  hello: Hello;
  welcome: Outcome;
  load: Outcome;
  set_rule: Outcome;
  set_board: Outcome;
  bounds: Bounds;
  advance: Record<string, string>;
  summary: Record<string, string>;
  about: Bounds & { name: string; comments: string };
  undo: { elsewhere: Bounds | null };
  redo: { elsewhere: Bounds | null };
  explain_rule: RuleDetails;
  export: { format: string; text: string };
  link: { fragment: string };
} & Record<
  | "leave_home"
  | "play"
  | "pause"
  | "cancel"
  | "speed"
  | "reset"
  | "draw"
  | "retract"
  | "clear"
  | "fill"
  | "rename"
  | "set_engine",
  object
>;

/** boot.json, which the site builder writes. */
export type Boot = {
  config: { interpreter: string };
  downloads: Record<string, number>;
  opening: { cells: WireRect; view: Viewport; status: Status; pixels: string };
};
