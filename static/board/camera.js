// Which part of the plane is on screen. Positions are BigInt, so they are exact anywhere.

/** @import { LinkView, Rect } from "../python/protocol" */
/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const FRACTION_BITS = 16n;
const ONE = 2 ** Number(FRACTION_BITS);
const LINK_BITS = 4n;
const LINK_STEPS = 256;
const NEAREST = 7;
const FURTHEST = -300;
const FIT_NEAREST = Math.log2(28);
const FIT_BOARD_NEAREST = Math.log2(80);
const CELL_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];
const EPSILON = 1e-9;

/** @param {number} cells */
const fixed = (cells) => BigInt(Math.round(cells * ONE));

/** Screen positions are in device pixels from the canvas's top-left. */
export class Camera {
  /** The point at the centre of the canvas, in cells with a binary fraction. */
  #x = 0n;
  #y = 0n;
  /** log2 of a cell's side in CSS pixels, as wished. What is drawn snaps to whole pixels. */
  #zoom = 4;
  width = 1;
  height = 1;
  ratio = 1;
  /** Each row sits half a cell left of the one above. */
  hexagonal = false;

  /** A dot is the smallest thing drawn: a square of 2^shrink cells, never under a CSS pixel. */
  get shrink() {
    const smallestDot = Math.max(1, Math.floor(this.ratio));
    return Math.max(0, Math.ceil(Math.log2(smallestDot / this.ratio) - this.#zoom - EPSILON));
  }

  get dot() {
    return Math.max(1, Math.floor(2 ** (this.#zoom + this.shrink) * this.ratio + 1e-6));
  }

  get cellWidth() {
    return this.dot / 2 ** this.shrink;
  }

  get cellHeight() {
    return this.hexagonal && this.dot > 3 ? Math.round(this.dot * 0.866) : this.cellWidth;
  }

  get #slant() {
    return this.hexagonal ? 0.5 : 0;
  }

  /**
   * Where a corner of the grid is.
   * @param {bigint} x
   * @param {bigint} y
   */
  toScreen(x, y) {
    const dx = Number((x << FRACTION_BITS) - this.#x) / ONE;
    const dy = Number((y << FRACTION_BITS) - this.#y) / ONE;
    return {
      x: this.width / 2 + (dx - dy * this.#slant) * this.cellWidth,
      y: this.height / 2 + dy * this.cellHeight,
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  cellAt(x, y) {
    const row = (this.#y + fixed((y - this.height / 2) / this.cellHeight)) >> FRACTION_BITS;
    const rowMiddle = Number((row << FRACTION_BITS) - this.#y) / ONE + 0.5;
    const dx = (x - this.width / 2) / this.cellWidth + rowMiddle * this.#slant;
    return { x: (this.#x + fixed(dx)) >> FRACTION_BITS, y: row };
  }

  /**
   * Where a note is.
   * @param {[number, number]} spot whole numbers are the middle of a cell
   */
  place([x, y]) {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const corner = this.toScreen(BigInt(column), BigInt(row));
    const [dx, dy] = [x - column + 0.5, y - row + 0.5];
    return {
      x: corner.x + (dx - dy * this.#slant) * this.cellWidth,
      y: corner.y + dy * this.cellHeight,
    };
  }

  /**
   * The reverse of `place`.
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  spotAt(x, y) {
    const rows = (y - this.height / 2) / this.cellHeight;
    const columns = (x - this.width / 2) / this.cellWidth + rows * this.#slant;
    return [Number(this.#x) / ONE + columns - 0.5, Number(this.#y) / ONE + rows - 0.5];
  }

  /**
   * The cells under a part of the canvas.
   * @param {Box} box
   * @returns {Rect}
   */
  area({ left, top, width, height } = { left: 0, top: 0, width: this.width, height: this.height }) {
    const first = this.cellAt(left, top);
    const last = this.cellAt(left + width, top + height);
    return {
      x: `${first.x}`,
      y: `${first.y}`,
      width: `${last.x - first.x + 1n}`,
      height: `${last.y - first.y + 1n}`,
    };
  }

  /**
   * Drag the plane.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const rows = dy / this.cellHeight;
    this.#x -= fixed(dx / this.cellWidth + rows * this.#slant);
    this.#y -= fixed(rows);
  }

  /**
   * Zoom in by this many doublings, keeping one point of the canvas still.
   * @param {number} doublings
   */
  zoomBy(doublings, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.#zoom = Math.max(FURTHEST, Math.min(NEAREST, this.#zoom + doublings));
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /**
   * Go to the next round size.
   * @param {1 | -1} direction
   */
  zoomStep(direction) {
    const before = this.cellWidth;
    const halvings = Array.from({ length: -FURTHEST }, (_, index) => FURTHEST + index);
    const stops = [...halvings, ...CELL_SIZES.map(Math.log2)];
    // Two stops can snap to the same size, so go on until something changes.
    for (const stop of direction > 0 ? stops : stops.reverse()) {
      if ((stop - this.#zoom) * direction > 0) this.zoomBy(stop - this.#zoom);
      if (this.cellWidth !== before) return;
    }
  }

  /**
   * Show all of a rectangle, in the middle of a part of the canvas.
   * @param {Rect} rect
   * @param {Box} box
   * @param {boolean} isBoard a small board may fill the screen, but a glider should not
   */
  fit(rect, box, isBoard) {
    const height = Number(rect.height);
    const width = Number(rect.width) + height * this.#slant;
    const size = Math.min(box.width / width, box.height / height) / this.ratio;
    this.#zoom = Math.min(isBoard ? FIT_BOARD_NEAREST : FIT_NEAREST, Math.log2(size));
    this.#x = (2n * BigInt(rect.x) + BigInt(rect.width)) << (FRACTION_BITS - 1n);
    this.#y = (2n * BigInt(rect.y) + BigInt(rect.height)) << (FRACTION_BITS - 1n);
    this.pan(box.left + (box.width - this.width) / 2, box.top + (box.height - this.height) / 2);
  }

  /**
   * Bring a point of the grid to the middle of a part of the canvas.
   * @param {number} x
   * @param {number} y
   * @param {number | null} size a cell's side in CSS pixels, or null to keep it
   * @param {Box} box
   */
  centreOn(x, y, size, box) {
    if (size) this.#zoom = Math.max(FURTHEST, Math.min(NEAREST, Math.log2(size)));
    [this.#x, this.#y] = [fixed(x), fixed(y)];
    this.pan(box.left + (box.width - this.width) / 2, box.top + (box.height - this.height) / 2);
  }

  /**
   * Centre a rectangle, and zoom out if it needs that. Zooming in too would make oscillators throb.
   * @param {Rect} rect
   * @param {Box} box
   */
  keepInView(rect, box) {
    const zoom = this.#zoom;
    this.fit(rect, box, false);
    const middle = [box.left + box.width / 2, box.top + box.height / 2];
    if (zoom < this.#zoom) this.zoomBy(zoom - this.#zoom, ...middle);
  }

  /**
   * @param {Rect | null} rect
   * @param {Box} box a part of the canvas
   */
  showsAllOf(rect, box = { left: 0, top: 0, width: this.width, height: this.height }) {
    if (!rect) return true;
    const [x, y] = [BigInt(rect.x), BigInt(rect.y)];
    const bottom = y + BigInt(rect.height);
    const lowLeft = this.toScreen(x, bottom);
    const highRight = this.toScreen(x + BigInt(rect.width), y);
    return (
      lowLeft.x >= box.left &&
      highRight.y >= box.top &&
      highRight.x <= box.left + box.width &&
      lowLeft.y <= box.top + box.height
    );
  }

  /** @returns {Omit<LinkView, "whole">} */
  save() {
    const drop = FRACTION_BITS - LINK_BITS;
    // Rounding up from the size as drawn keeps the same whole number of pixels.
    const zoom = Math.ceil(Math.log2(this.cellWidth / this.ratio) * LINK_STEPS - EPSILON);
    return { x: `${this.#x >> drop}`, y: `${this.#y >> drop}`, zoom };
  }

  /** @param {Camera} other */
  lookAs(other) {
    [this.#x, this.#y, this.#zoom] = [other.#x, other.#y, other.#zoom];
  }

  /** @param {LinkView} view */
  restore(view) {
    this.#x = BigInt(view.x) << (FRACTION_BITS - LINK_BITS);
    this.#y = BigInt(view.y) << (FRACTION_BITS - LINK_BITS);
    this.#zoom = Math.max(FURTHEST, Math.min(NEAREST, view.zoom / LINK_STEPS));
  }
}
