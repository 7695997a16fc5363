// gifenc brings no types of its own. These are the parts in use.
declare module "gifenc/dist/gifenc.esm.js" {
  type Frame = { palette?: number[][]; delay: number; colorDepth: number };

  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, frame: Frame): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };

  export function nearestColorIndex(palette: number[][], colour: number[]): number;
}
