/** What life/library/thumbnail.py makes. `dots` is base64, a byte a dot. */
export type Thumbnail = {
  columns: number;
  rows: number;
  shrink: number;
  dots: string;
  /** How far right and down of the centre to draw it, in dots. */
  slide?: [number, number];
};
