// A bitmap from Python, drawn over the board's cells.
import { dotsOf, paintDots } from "./bitmap.js";
import { drawHexagons } from "./cells.js";
import { darkScheme, paletteOf } from "./colours.js";

/** @import { Camera, Cell } from "./camera.js" */
/** @import { Rgb } from "./colours.js" */
/** @import { Bitmap } from "../python/protocol" */

export class Overlay {
  #image = document.createElement("canvas");
  #dots = new Uint8Array();
  #palette = new Uint32Array();
  /** The theme that the image was painted for. @type {boolean | undefined} */
  #isDark;
  #colour;
  /** @type {Bitmap | undefined} */
  #bitmap;

  /** @param {(dot: number, shrink: number) => Rgb} colour */
  constructor(colour) {
    this.#colour = colour;
  }

  /** @param {Bitmap} [bitmap] */
  show(bitmap) {
    [this.#bitmap, this.#isDark] = [bitmap, undefined];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Cell} [offset]
   */
  draw(context, camera, offset = { x: 0n, y: 0n }) {
    const [bitmap, image] = [this.#bitmap, this.#image];
    if (!bitmap?.pixels) return;
    if (this.#isDark !== darkScheme.matches) {
      [this.#isDark, this.#dots] = [darkScheme.matches, dotsOf(bitmap)];
      this.#palette = paletteOf((dot) => this.#colour(dot, bitmap.shrink));
      paintDots(image, bitmap.columns, this.#dots, this.#palette);
    }
    const [x, y] = [BigInt(bitmap.x) + offset.x, BigInt(bitmap.y) + offset.y];
    if (camera.hexagonal) {
      const view = { ...bitmap, x: `${x}`, y: `${y}` };
      drawHexagons(context, camera, { view, image, dots: this.#dots, palette: this.#palette });
      return;
    }
    const [corner, dot] = [camera.toScreen(x, y), camera.cellWidth * 2 ** bitmap.shrink];
    const [left, top] = [Math.round(corner.x), Math.round(corner.y)];
    context.drawImage(image, left, top, bitmap.columns * dot, bitmap.rows * dot);
  }
}
