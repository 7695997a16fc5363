// The picture of the floating pattern. Python draws it, and it is moved here without asking again,
// unless it lies across a joined edge.
import { rgb } from "../board/colours.js";
import { Overlay } from "../board/overlay.js";
import { reportError } from "../panels/toasts.js";
import { stateColour } from "../rules/colours.js";
import { fromWire, toWire } from "./boxes.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Box } from "./boxes.js" */

/** Up to this many dots a side, the whole pattern is fetched at once. */
const WHOLE_SIDE = 2048n;

/**
 * @param {App} app
 * @param {Box} box
 * @param {Cell} offset
 */
function crossesSeam({ status }, box, offset) {
  if (!status || ["", "P"].includes(status.topology.kind)) return false;
  /** @type {(start: bigint, length: bigint, side: bigint) => boolean} */
  const sticksOut = (start, length, side) =>
    side > 0n && (start < -(side / 2n) || start + length > side - side / 2n);
  return (
    sticksOut(box.x + offset.x, box.width, BigInt(status.topology.width)) ||
    sticksOut(box.y + offset.y, box.height, BigInt(status.topology.height))
  );
}

export class Preview {
  #app;
  #overlay;
  /** Whether the picture is of the cells as they would land, and so is not to be moved. */
  #isPlaced = false;
  /** @type {Box | undefined} */
  #fetchedBox;
  #fetchedArea = "";
  #isFetching = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#overlay = new Overlay((dot, shrink) => {
      const rule = app.status?.rule;
      const hasState = !shrink && rule && rule.states > 2 && dot < rule.states;
      return hasState ? stateColour(rule, dot) : rgb("seam-across");
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Box} box a new object whenever the cells have changed
   * @param {Cell} offset
   */
  draw(context, box, offset) {
    this.#keepFresh(box, offset).catch(reportError);
    context.globalAlpha = 0.85;
    this.#overlay.draw(context, this.#app.camera, this.#isPlaced ? undefined : offset);
  }

  /**
   * @param {Box} box
   * @param {Cell} offset
   */
  async #keepFresh(box, offset) {
    const app = this.#app;
    const { shrink } = app.camera;
    const seen = fromWire(app.camera.area());
    const isSmall = [box.width, box.height].every((side) => side >> BigInt(shrink) <= WHOLE_SIDE);
    const isPlaced = crossesSeam(app, box, offset);
    const own = isSmall ? box : { ...seen, x: seen.x - offset.x, y: seen.y - offset.y };
    /** @type {[string, string] | null} */
    const moved = isPlaced ? [`${offset.x}`, `${offset.y}`] : null;
    const wish = { area: toWire(isPlaced ? seen : own), shrink, offset: moved };
    const key = JSON.stringify([wish, app.status?.topology]);
    if (this.#isFetching || (box === this.#fetchedBox && key === this.#fetchedArea)) return;
    [this.#fetchedBox, this.#fetchedArea, this.#isFetching] = [box, key, true];
    try {
      this.#overlay.show(await app.ask("clipboard.picture", wish));
      this.#isPlaced = isPlaced;
    } finally {
      this.#isFetching = false;
      app.repaint();
    }
  }
}
