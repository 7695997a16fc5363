// The player's canvas: the app's own screen, with a camera that aims itself.
import { Screen } from "../board/screen.js";
import { lookAt } from "../notes/views.js";

/** @import { Notes, Rect, Status, View, Viewport } from "../python/protocol" */
/** @import { Poster } from "./poster.js" */

const MARGIN = 0.04;
/** In device pixels: about as far as a script moves the camera between two frames. */
const STEERING = 64;

export class Stage extends Screen {
  /** @type {{area: Rect, generation: bigint} | undefined} */
  #aim;
  /** Where a script has the camera instead. @type {[Notes, View] | undefined} */
  #steered;
  #generation = 0n;
  #doublings = 0;
  /** @type {Poster["drift"]} */
  drift = null;

  freeBox() {
    const { width, height } = this.camera;
    const margin = Math.min(width, height) * MARGIN;
    return { left: margin, top: margin, width: width - 2 * margin, height: height - 2 * margin };
  }

  /**
   * Keep these cells in view, or the place to which a spaceship has taken them since.
   * @param {Rect} area
   */
  aimAt(area, generation = this.#generation) {
    this.#aim = { area, generation };
    this.#generation = generation;
    this.#doublings = 0;
    this.#steered = undefined;
    this.redraw();
  }

  /**
   * @param {Notes} notes
   * @param {View} view
   */
  steer(notes, view) {
    this.#steered = [notes, view];
    this.redraw();
  }

  /** @param {number} doublings */
  zoomBy(doublings) {
    const before = this.camera.cellWidth;
    this.#doublings += doublings;
    this.redraw();
    if (this.camera.cellWidth === before) this.#doublings -= doublings;
  }

  /**
   * @param {Viewport} view
   * @param {Uint8Array} pixels
   * @param {Status} status
   */
  present(view, pixels, status) {
    this.show(view, pixels, status);
    this.#generation = BigInt(status.generation);
    this.redraw();
  }

  redraw() {
    const { camera } = this;
    if (this.#aim) camera.fit(this.#aim.area, this.freeBox(), false);
    if (this.#steered) lookAt(this, ...this.#steered);
    if (this.#aim) camera.zoomBy(this.#doublings);
    if (this.#aim && this.drift && !this.#steered) {
      const [dx, dy, period] = this.drift;
      const periods = Number(this.#generation - this.#aim.generation) / period;
      const across = camera.hexagonal ? dx - dy / 2 : dx;
      camera.pan(-across * periods * camera.cellWidth, -dy * periods * camera.cellHeight);
    }
    this.paint();
  }

  /**
   * The cells that can be in view after a step, as the camera may follow a spaceship through it.
   * @param {number} generations
   */
  areaAfter(generations) {
    const { width, height, cellWidth } = this.camera;
    const [dx, dy, period] = this.drift ?? [0, 0, 1];
    const ahead = ((Math.abs(dx) + Math.abs(dy)) * generations * cellWidth) / period;
    const reach = Math.min(this.#steered ? STEERING : ahead, Math.max(width, height));
    const box = { left: -reach, top: -reach, width: width + 2 * reach, height: height + 2 * reach };
    return this.camera.area(box);
  }
}
