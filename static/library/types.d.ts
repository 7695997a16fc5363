import type { Illustration } from "../python/protocol";

/** One card. */
export type Item = {
  id: string;
  name: string;
  fact: string;
  about: string;
  /** What a search looks through, from the most telling to the least, each made by `plain`. */
  terms: { names: string[]; tags: string; text: string };
  isLive: boolean;
  illustrate(moving: boolean): Promise<Illustration>;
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
