/** By this name below, since the module that is added to has a Board of its own. */
type Cells = number[][];
export type Board = Cells;
export type Place = [row: number, column: number];
export type Matrix = (number | string)[][];

export type Story = { row: number; column: number; count: number; fate: string; value: number };
export type Basics = {
  example: Cells;
  longestSide: number;
  table: { fate: string; value: number }[][];
};

/** What a grid draws. */
export type Picture = {
  cells: Matrix;
  /** In place of the cells' values. */
  labels?: Matrix;
  /** -1 when the outermost cells are those beyond the board's edge. */
  origin?: number;
  rowNames?: string[];
  /** Cells that are wrong. */
  marked?: Place[];
  /** A class for each cell. */
  style?: (row: number, column: number) => string;
  /** The cell whose turn it is, whether to frame its neighbours, and the cell being touched. */
  cell?: Place | null;
  hasLens?: boolean;
  spot?: Place | null;
};

export type Chapter = {
  source: string;
  pictures: (Picture & { caption: string })[];
  finding: { key: string } & Record<string, number | string>;
};

export type Taken = { board: Cells; notices: { key: string; details: Record<string, string> }[] };

declare module "../types" {
  interface Results {
    "learn.start": Basics;
    "learn.explain": { next: Cells; stories: Story[] };
    "learn.walk": { trace: unknown; index: number | null; source: string; firstLine: number };
    "learn.chapter": Chapter;
    "learn.read_link": { page: string; board: Cells; at: string };
    "learn.write_link": { fragment: string };
    "learn.read_board": Taken;
    "learn.take_board": Taken;
  }
}
