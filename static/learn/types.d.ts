export type { Basics, Chapter, Story, TakenBoard as Taken } from "../python/protocol";

export type Board = number[][];
export type Place = [row: number, column: number];
export type Matrix = (number | string)[][];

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
