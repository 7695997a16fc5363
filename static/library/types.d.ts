import type { Illustration, Index } from "../python/protocol";

/** One card. */
export type Item = {
  id: string;
  name: string;
  fact: string;
  about: string;
  /** What a search looks through, from the most telling to the least, each made by `plain`. */
  terms: { names: string[]; kinds: string[]; tags: string; text: string };
  isLive: boolean;
  illustrate(moving: boolean): Promise<Illustration>;
  /** A part that is `bare` comes without the signal that shows it at work. */
  source(bare: boolean): Promise<string | Uint8Array>;
};

/** Cards under one heading: a kind, a zip, or a collection of the site's. */
export type Group = {
  id: string;
  title: string;
  items: Item[];
  isCollection?: boolean;
  remarks?: string[];
  /** Whose work it is. This and the links show wherever its cards do. */
  credit?: string;
  links?: { text: string; address: string; download?: string }[];
  remove?(): void;
};

/** An entry of collections.json, with the addresses of its files. */
export type SiteListing = {
  id: string;
  name: string;
  index: string;
  zip: string;
  licence?: string;
};

/** By a file's path: where its packed bytes are, and the path of the rule file that it needs. */
export type SiteIndex = {
  index: Index;
  addresses: Record<string, string>;
  ruleFiles: Record<string, string>;
};
