// A pattern that floats over the board until it is put down: a paste, a stamp, or a moved selection.
import { all, byId } from "../dom.js";
import { drawMarks } from "../notes/marks.js";
import { reportError } from "../panels/toasts.js";
import { ignoreSecondClick } from "../taps.js";
import { caption, fromWire, middleOf, outline, signed } from "./boxes.js";
import { Preview } from "./preview.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Tool } from "../board/tools.js" */
/** @import { Surface } from "../notes/marks.js" */
/** @import { Box } from "./boxes.js" */
/** @typedef {import("../python/protocol").Arguments<"clipboard.land">[0]["mode"]} PasteMode */

/** A finger that moves less than this, in CSS pixels, has tapped. */
export const TAP_SLOP = 8;
/** A mouse that stays this long has chosen a place, and is not just on its way to a button. */
const REST_MILLISECONDS = 250;

export class Floating {
  /** @type {Floating | undefined} */
  static current;
  /** How many ticks of its path each one shows. */
  static ahead = 0n;

  /** How far it has been moved from its own coordinates. */
  offset = { x: 0n, y: 0n };
  /** And how far in time. */
  ticks = 0n;
  /** The text that it was read from. @type {string | Uint8Array | undefined} */
  source;
  isStamped = false;
  #app;
  /** @type {string} */
  #toolBefore;
  #preview;
  /** The cell of the pattern that the pointer holds. @type {Cell} */
  #grip;
  /** It was placed by keys or by numbers, and a mouse that is only moved must not undo that. */
  #isPinned = false;
  #hover = { rest: this.offset, movedAt: 0 };

  /**
   * @param {App} app
   * @param {Box} box
   */
  constructor(app, box) {
    this.#app = app;
    this.#preview = new Preview(app);
    this.box = box;
    this.#grip = middleOf(box);
    this.#toolBefore = Floating.current ? Floating.current.#toolBefore : app.tool;
    Floating.current = this;
    app.tool = "paste";
    app.repaint();
  }

  /** Where it would land. */
  get place() {
    return { ...this.box, x: this.box.x + this.offset.x, y: this.box.y + this.offset.y };
  }

  /** @param {Cell} cell */
  holdAt(cell) {
    this.#grip = { x: cell.x - this.offset.x, y: cell.y - this.offset.y };
  }

  /** @param {Cell} cell */
  carryTo(cell) {
    this.offset = { x: cell.x - this.#grip.x, y: cell.y - this.#grip.y };
    this.#app.repaint();
  }

  /** @param {Cell} cell */
  centreOn(cell) {
    this.#grip = middleOf(this.box);
    this.carryTo(cell);
  }

  /** @param {Cell | undefined} cell under the mouse. With none, it goes back to where it rested. */
  hoverOver(cell) {
    if (this.#isPinned) return;
    const now = performance.now();
    const rest = now - this.#hover.movedAt > REST_MILLISECONDS ? this.offset : this.#hover.rest;
    this.#hover = { rest, movedAt: cell ? now : 0 };
    if (cell) return this.carryTo(cell);
    this.offset = rest;
    this.#app.repaint();
  }

  /** @param {Cell} by */
  nudge(by) {
    this.offset = { x: this.offset.x + by.x, y: this.offset.y + by.y };
    this.#isPinned = true;
    this.#app.repaint();
  }

  /** @param {{dx: string, dy: string, dt: string}} typed all from where and when it began */
  async moveBy(typed) {
    const { dx, dy, dt } = await this.become(this.#app.call("clipboard.offset", typed));
    [this.offset, this.ticks] = [{ x: BigInt(dx), y: BigInt(dy) }, BigInt(dt)];
    this.#isPinned = true;
  }

  async step() {
    this.ticks = BigInt(await this.become(this.#app.call("clipboard.step")));
  }

  /**
   * @template T
   * @param {Promise<T>} change a turn or a step
   */
  async become(change) {
    const result = await change;
    const floating = this.#app.status?.floating;
    if (floating) this.box = fromWire(floating);
    this.#app.repaint();
    return result;
  }

  /** @param {boolean} again whether it goes on floating, to be stamped elsewhere too */
  async land(again = false) {
    const app = this.#app;
    const mode = /** @type {PasteMode} */ (byId("paste-mode", HTMLSelectElement).value);
    const [dx, dy] = [`${this.offset.x}`, `${this.offset.y}`];
    app.announce(await app.call("clipboard.land", { dx, dy, mode, again }));
    this.isStamped = true;
    if (!again) this.end();
    await app.settle();
  }

  async drop() {
    this.end();
    await this.#app.call("clipboard.drop");
  }

  end() {
    if (Floating.current !== this) return;
    Floating.current = undefined;
    if (this.#app.tool === "paste") this.#app.tool = this.#toolBefore;
    this.#app.repaint();
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { camera, status } = this.#app;
    if (status?.lifted)
      outline(context, camera, fromWire(status.lifted), { colour: "board", wash: 0.8 });
    outline(context, camera, this.place, { colour: "seam-across", wash: 0.08, dashed: true });
    this.#preview.draw(context, this.box, this.offset);
    const [dx, dy] = [Number(this.offset.x), Number(this.offset.y)];
    /** @type {Surface["place"]} */
    const place = ([x, y]) => camera.place([x + dx, y + dy]);
    drawMarks(context, { ...this.#app.screen.surface, place }, status?.carried ?? [], 0);
    const amounts = Object.entries({ dx: this.offset.x, dy: this.offset.y, dt: this.ticks });
    if (!amounts.some(([, amount]) => amount)) return;
    const text = amounts.map(([name, amount]) => `${name} ${signed(amount)}`).join("   ");
    caption(context, this.#app.screen, this.place, text);
  }
}

/**
 * Before the board is shared or exported: all that is on the screen must be in it, and stay put.
 * @param {App} app
 */
export async function holdStill(app) {
  await app.setPlaying(false);
  const floating = Floating.current;
  await (floating?.isStamped ? floating.drop() : floating?.land());
}

/**
 * A mouse carries the pattern and a click lands it. A finger drags it, or taps where it should go.
 * @param {App} app
 * @returns {Tool}
 */
function pasteTool(app) {
  return (start, event) => {
    const floating = Floating.current;
    const startCell = app.camera.cellAt(start.x, start.y);
    let hasMoved = false;
    floating?.holdAt(startCell);
    return {
      move(path) {
        const { x, y } = path.at(-1) ?? start;
        hasMoved ||= Math.hypot(x - start.x, y - start.y) > TAP_SLOP * app.camera.ratio;
        floating?.carryTo(app.camera.cellAt(x, y));
      },
      end(lift) {
        if (event.pointerType !== "touch") {
          ignoreSecondClick(lift);
          floating?.land(event.shiftKey).catch(reportError);
        } else if (!hasMoved) {
          floating?.centreOn(startCell);
        }
      },
    };
  };
}

/** @param {App} app */
export function connectFloating(app) {
  app.tools.paste = pasteTool(app);
  for (const button of all("[data-action=land], [data-action=dropFloating]")) {
    button.addEventListener("click", ignoreSecondClick);
  }
  app.screen.overlays.push((context) => Floating.current?.draw(context));
  app.screen.canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch" || event.buttons || !app.pointed) return;
    Floating.current?.hoverOver(app.pointed);
  });
  app.screen.canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch" && !event.buttons) Floating.current?.hoverOver(undefined);
  });
  app.onChange(() => {
    if (!app.status?.floating) Floating.current?.end();
    else if (app.tool !== "paste") Floating.current?.drop().catch(reportError);
  });
}
