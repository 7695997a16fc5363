import type { Thumbnail } from "../library/types";
import type { WireRect } from "../types";

export type Clause = {
  key: string;
  details: Record<string, string | number | string[]>;
  quote: string;
};

export type Reason = {
  state: number;
  next_state: number;
  fate: "born" | "survives" | "dies" | "stays" | "changes";
  count: number | null;
  clauses: Clause[];
  radius: number;
  /** dx, dy and state. */
  neighbours: [number, number, number][];
  /** The part of the neighbourhood that is on the board: dx, dy, width and height. */
  onBoard: [number, number, number, number];
  edge: "wall" | "joined" | null;
};

export type Explained = { stamp: string; x: string; y: string; reason: Reason | null };

export type Marks = {
  stamp: string;
  area: WireRect | null;
  /** In base64, a byte a cell: see life/analysis/forecast.py. */
  marks: string;
  counts: number[] | null;
  /** With the counts, likewise: the cells that are drawn bright. */
  filled?: string;
  isWide: boolean;
};

export type Tally = {
  code: string;
  count: number;
  nameKey: string | null;
  type: string;
  period: number;
  speed: string | null;
  picture: Thumbnail;
};

export type Identity = {
  type: string;
  looked: string;
  period: string | null;
  dx: string;
  dy: string;
  speed: string | null;
  generation: string | null;
  apgcode: string | null;
  nameKey: string | null;
  becomesKey: string | null;
  heat: number | null;
  volatility: number | null;
  population: [number, number] | null;
  lap: string | null;
  growth: number | null;
  emits: Tally[];
};

export type Identified = { identity: Identity | null; from?: string };

export type Census = {
  settled: boolean;
  generation: string;
  unresolved: number;
  total: number;
  unlisted: number;
  rows: Tally[];
};

declare module "../types" {
  interface Results {
    "inspect.identify": Identified;
    "inspect.census": { census: Census | null };
    "inspect.escaped": { census: Census | null };
    "inspect.find": { place: WireRect | null };
  }
}
