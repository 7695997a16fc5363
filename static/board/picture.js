// The last frame that Python sent, as an image with a pixel for each dot.
import { coloursKey, stateColour } from "../rules/colours.js";
import {
  darkScheme,
  densityColour,
  glowColour,
  NEWBORN,
  paletteOf,
  SURVIVOR,
  TRAIL,
} from "./colours.js";

/** @import { Status, Viewport } from "../types" */

/** Steps longer than this leave no trail: it would be a ghost of some other time. */
const LONGEST_TRAILED_STEP = 4n;

export class Picture {
  image = document.createElement("canvas");
  /** @type {Viewport} */
  view = { x: "0", y: "0", columns: 0, rows: 0, shrink: 0 };
  /** @type {Status | undefined} */
  status;
  /** An index into the palette for each dot. */
  dots = new Uint8Array();
  palette = new Uint32Array(256);
  #spareDots = new Uint8Array();
  #paletteKey = "";
  #glows = false;
  /** @type {ImageData | undefined} */
  #imageData;

  /**
   * @param {Viewport} view
   * @param {Uint8Array} pixels
   * @param {Status} status
   * @param {boolean} isClose whether cells are large enough for an afterglow to be seen
   */
  update(view, pixels, status, isClose) {
    const glows = isClose && view.shrink === 0 && status.rule.states === 2;
    const reusable = this.#spareDots.length === pixels.length;
    const dots = reusable ? this.#spareDots : new Uint8Array(pixels.length);
    if (glows) this.#addGlow(dots, view, pixels, status);
    else dots.set(pixels);
    [this.#spareDots, this.dots] = [this.dots, dots];
    [this.view, this.status, this.#glows] = [view, status, glows];
    this.colour();
  }

  /**
   * @param {Uint8Array} dots
   * @param {Viewport} view
   * @param {Uint8Array} pixels
   * @param {Status} status
   */
  #addGlow(dots, view, pixels, status) {
    const step = BigInt(status.generation) - BigInt(this.status?.generation ?? 0);
    const follows =
      this.#glows && status.loads === this.status?.loads && step <= LONGEST_TRAILED_STEP;
    const { columns, rows } = follows ? this.view : { columns: 0, rows: 0 };
    const dx = Number(BigInt(view.x) - BigInt(this.view.x));
    const dy = Number(BigInt(view.y) - BigInt(this.view.y));
    const moved = step > 0n;
    for (let y = 0, at = 0; y < view.rows; y++) {
      const oldY = y + dy;
      for (let x = 0; x < view.columns; x++, at++) {
        const oldX = x + dx;
        const seen = oldX >= 0 && oldX < columns && oldY >= 0 && oldY < rows;
        const old = seen ? (this.dots[oldY * columns + oldX] ?? 0) : 0;
        const wasAlive = old > TRAIL;
        if (!moved) dots[at] = pixels[at] ? Math.max(old, SURVIVOR) : wasAlive ? 0 : old;
        else if (pixels[at]) dots[at] = seen && !wasAlive ? NEWBORN : SURVIVOR;
        else dots[at] = wasAlive ? TRAIL : Math.max(0, old - 1);
      }
    }
  }

  /** Turn the dots into the image, in the current theme. */
  colour() {
    const { columns, rows, shrink } = this.view;
    const rule = this.status?.rule;
    if (!rule || !columns || !rows) return;
    const key = [darkScheme.matches, shrink > 0, this.#glows, coloursKey(rule)].join();
    if (key !== this.#paletteKey) {
      const closeUp = this.#glows ? glowColour : stateColour.bind(null, rule);
      this.palette = paletteOf(shrink > 0 ? densityColour : closeUp);
      this.#paletteKey = key;
    }
    if (this.#imageData?.width !== columns || this.#imageData.height !== rows) {
      this.#imageData = new ImageData(columns, rows);
      this.image.width = columns;
      this.image.height = rows;
    }
    const colours = new Uint32Array(this.#imageData.data.buffer);
    const { dots, palette } = this;
    for (let at = 0; at < dots.length; at++) colours[at] = palette[dots[at] ?? 0] ?? 0;
    this.image.getContext("2d")?.putImageData(this.#imageData, 0, 0);
  }
}
