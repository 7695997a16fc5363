import type { Rule } from "../rules/types";

/** What life/library/thumbnail.py makes. `dots` is base64, a byte a dot. */
export type Thumbnail = {
  columns: number;
  rows: number;
  shrink: number;
  dots: string;
  /** How far right and down of the centre to draw it, in dots. */
  slide?: [number, number];
  /** It is cut from something larger, so it goes to the canvas's edges. */
  fills?: boolean;
};

/** No frames means that the pattern is too large to show. */
export type Film = { frames: Thumbnail[]; rule?: Rule };

export type Entry = {
  id: string;
  kind: string;
  rule: string;
  ruleName: string;
  apgcode: string | null;
  facts: Record<string, number>;
  speed: string | null;
  /** In every language. */
  names: string[];
  words: string[];
};

export type Classics = {
  kinds: string[];
  entries: Entry[];
  largestZip: number;
  largestPreview: number;
};

/** The page reads only these fields, and hands the whole back to Python. */
export type Member = { path: string; start: number; end: number; size: number };

export type Index = {
  patterns: { member: Member; title: string; notes: string }[];
  rules: Member[];
  skipped: { reason: string; count: number; example: string }[];
};

/** One card. */
export type Item = {
  id: string;
  name: string;
  fact: string;
  about: string;
  /** What a search looks through, from the most telling to the least, each made by `plain`. */
  terms: { names: string[]; tags: string; text: string };
  isLive: boolean;
  film(moving: boolean): Promise<Film>;
  source(): Promise<string | Uint8Array>;
};

/** Cards under one heading: a kind, a zip, or the site's own collection. */
export type Group = {
  id: string;
  title: string;
  items: Item[];
  isCollection?: boolean;
  remarks?: string[];
  remove?(): void;
};

declare module "../types" {
  interface Results {
    "library.classics": Classics;
    "library.text": { text: string };
    "library.film": Film;
    "library.index": Index;
    "library.unpack": { bytes: ArrayBuffer };
    "library.preview": Film;
  }
}
