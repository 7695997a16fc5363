// The picture of the floating pattern. Python draws it, and it is moved here without asking again.
import { dotsOf, paintDots } from "../board/bitmap.js";
import { darkScheme, paletteOf, rgb } from "../board/colours.js";
import { reportError } from "../panels/toasts.js";
import { stateColour } from "../rules/colours.js";
import { fromWire, toWire } from "./boxes.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Bitmap, Viewport } from "../python/protocol" */
/** @import { Box } from "./boxes.js" */

/** Up to this many dots a side, the whole pattern is fetched at once. */
const WHOLE_SIDE = 2048n;

export class Preview {
  #image = document.createElement("canvas");
  /** @type {Viewport | undefined} */
  #view;
  /** @type {Box | undefined} */
  #fetchedBox;
  #fetchedArea = "";
  #isFetching = false;

  /**
   * @param {App} app
   * @param {CanvasRenderingContext2D} context
   * @param {Box} box a new object whenever the cells have changed
   * @param {Cell} offset
   */
  draw(app, context, box, offset) {
    const { camera } = app;
    this.#keepFresh(app, box, offset).catch(reportError);
    if (!this.#view?.columns || !this.#view.rows) return;
    const { x, y, shrink } = this.#view;
    const corner = camera.toScreen(BigInt(x) + offset.x, BigInt(y) + offset.y);
    const [width, height] = [camera.cellWidth * 2 ** shrink, camera.cellHeight * 2 ** shrink];
    const slant = camera.hexagonal ? -width / 2 : 0;
    context.setTransform(width, 0, slant, height, Math.round(corner.x), Math.round(corner.y));
    context.globalAlpha = 0.85;
    context.drawImage(this.#image, 0, 0);
  }

  /**
   * @param {App} app
   * @param {Box} box
   * @param {Cell} offset
   */
  async #keepFresh(app, box, offset) {
    const { shrink } = app.camera;
    const seen = fromWire(app.camera.area());
    const isSmall = [box.width, box.height].every((side) => side >> BigInt(shrink) <= WHOLE_SIDE);
    const area = toWire(isSmall ? box : { ...seen, x: seen.x - offset.x, y: seen.y - offset.y });
    const key = JSON.stringify([area, shrink, darkScheme.matches]);
    if (this.#isFetching || (box === this.#fetchedBox && key === this.#fetchedArea)) return;
    [this.#fetchedBox, this.#fetchedArea, this.#isFetching] = [box, key, true];
    try {
      const bitmap = await app.ask("clipboard.picture", { area, shrink });
      this.#view = bitmap;
      if (bitmap.pixels) this.#paint(app, bitmap);
    } finally {
      this.#isFetching = false;
      app.repaint();
    }
  }

  /**
   * @param {App} app
   * @param {Bitmap} bitmap
   */
  #paint({ status }, bitmap) {
    const rule = !bitmap.shrink && status && status.rule.states > 2 ? status.rule : undefined;
    const palette = paletteOf((dot) =>
      rule && dot < rule.states ? stateColour(rule, dot) : rgb("seam-across"),
    );
    paintDots(this.#image, bitmap.columns, dotsOf(bitmap), palette);
  }
}
