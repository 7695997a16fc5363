// The canvas while a script runs: its frames, its view and its colours, none of them trusted.

/** @import { App } from "../app.js" */
/** @import { Rgb } from "../board/colours.js" */
/** @import { LinkView, Rect } from "../python/protocol" */

const LINK_STEPS = 256;
const NUMBER = /^-?\d{1,100}$/;

/** The document and rule that a script's colours were chosen for. */
let colouredBoard = "";

/** @param {App} app */
const boardKey = (app) => `${app.status?.document} ${app.status?.rule.name}`;

/**
 * As in Golly, a script's colours last until another pattern or rule comes.
 * @param {App} app
 */
export function dropStaleColours(app) {
  if (!colouredBoard || colouredBoard === boardKey(app)) return;
  colouredBoard = "";
  app.screen.colours = null;
  app.call("redraw").catch(() => {});
}

/**
 * @param {any} rect
 * @returns {Rect | null}
 */
export function checkedRect(rect) {
  if (!rect) return null;
  const [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(checkedNumber);
  return width && height && width > 0n && height > 0n
    ? { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}` }
    : null;
}

/** @param {unknown} text */
function checkedNumber(text) {
  return NUMBER.test(String(text)) ? BigInt(String(text)) : 0n;
}

/**
 * @param {any} colours
 * @returns {Rgb[] | null}
 */
function checkedColours(colours) {
  if (!Array.isArray(colours) || colours.length < 2) return null;
  return colours.slice(0, 256).map((rgb) => [rgb?.[0] & 255, rgb?.[1] & 255, rgb?.[2] & 255]);
}

/**
 * @param {any} view a script's
 * @returns {LinkView}
 */
function cameraView({ x, y, zoom }) {
  /** @param {unknown} cell */
  const middleOf = (cell) => `${checkedNumber(cell) * 16n + 8n}`;
  return { x: middleOf(x), y: middleOf(y), zoom: (Number(zoom) || 0) * LINK_STEPS, whole: false };
}

export class ScriptDisplay {
  #app;
  #before;
  #camera;
  #documents;
  #view;
  /** Of each document, before the run. */
  #views;
  /** As they were before the run. */
  colours;
  #lastView;
  #hasMoved = false;
  /** Only the latest frame waits its turn. @type {any} */
  #next;
  #showing = Promise.resolve();

  /** @param {App} app */
  constructor(app) {
    const { camera, screen } = app;
    const { x, y } = camera.cellAt(camera.width / 2, camera.height / 2);
    const view = { x: `${x}`, y: `${y}`, zoom: Math.log2(camera.cellWidth / camera.ratio) };
    const size = [camera.width, camera.height].map((side) => Math.ceil(side / camera.ratio));
    this.#view = { ...view, size };
    this.#documents = app.documents;
    this.#app = app;
    this.#before = app.status;
    this.#camera = { ...camera.save(), whole: false };
    this.#views = new Map(app.views).set(app.status?.document ?? "", this.#camera);
    this.colours = screen.colours;
    this.#lastView = this.#viewKey(view);
    colouredBoard = "";
  }

  /** @param {number} at the place of one of the open boards */
  viewOf(at) {
    const id = this.#documents[at] ?? "";
    const view = id !== this.#before?.document && this.#views.get(id);
    if (!view) return this.#view;
    const [x, y] = [view.x, view.y].map((sixteenths) => `${BigInt(sixteenths) >> 4n}`);
    return { ...this.#view, x, y, zoom: view.zoom / LINK_STEPS };
  }

  /** What the user opens or draws during the run stays in sight. */
  get hasTheBoard() {
    return this.#app.status?.edition === this.#before?.edition;
  }

  /** @param {any} frame */
  show(frame) {
    if (!this.#next) this.#showing = this.#showing.then(() => this.#showNext());
    this.#next = { ...frame, world: frame.world ?? this.#next?.world };
  }

  async #showNext() {
    const frame = this.#next;
    this.#next = undefined;
    if (!frame) return;
    try {
      if (frame.world) await this.#app.ask("script.preview", { world: String(frame.world) });
      if (this.hasTheBoard) await this.#look(frame);
      await this.#app.settle();
    } catch {
      // A frame that cannot be read is only left out; the run's result is checked by itself.
    }
  }

  /** Show no more frames. */
  async close() {
    this.#next = undefined;
    await this.#showing;
  }

  /**
   * @param {any} looks as the script left them
   * @param {any[]} boards and each open board
   * @param {boolean} hadLeft the user had turned to another board, in another view
   */
  async keep(looks, boards, hadLeft) {
    const { views, documents } = this.#app;
    if (hadLeft) {
      this.#app.moveCamera((camera) => camera.restore(this.#camera));
      this.#lastView = this.#viewKey(this.#view);
    }
    // Each board that the script changed has come to the front for a moment, in this view.
    for (const [id, view] of this.#views) views.set(id, view);
    for (const [at, id] of documents.entries()) {
      const { view, givenAs } = boards[at];
      const old = this.#views.get(this.#documents[givenAs] ?? "");
      const isKept = old && this.#viewKey(view) === this.#viewKey(this.viewOf(givenAs));
      if (id === this.#app.status?.document) continue;
      if (isKept || !view.fit) views.set(id, isKept ? old : cameraView(view));
      else views.delete(id);
    }
    await this.#look(looks);
    await this.#settle();
  }

  async restore() {
    await this.close();
    await this.#app.call("script.abandon");
    if (this.#hasMoved && this.#app.status?.document === this.#before?.document)
      this.#app.moveCamera((camera) => camera.restore(this.#camera));
    await this.#colour(this.colours);
    await this.#settle();
  }

  async #settle() {
    await this.#app.settle();
    colouredBoard = this.#app.screen.colours ? boardKey(this.#app) : "";
  }

  /** @param {any} view */
  #viewKey({ x, y, zoom, fit }) {
    return JSON.stringify([x, y, zoom, fit ?? null]);
  }

  /**
   * The camera moves only when the script moves it, so the user can look around meanwhile.
   * @param {any} looks
   */
  async #look({ view, colours }) {
    await this.#colour(checkedColours(colours));
    if (!view || this.#viewKey(view) === this.#lastView) return;
    this.#lastView = this.#viewKey(view);
    this.#hasMoved = true;
    const cells = checkedRect(view.fit);
    this.#app.moveCamera((camera) => {
      camera.hexagonal = this.#app.status?.rule.suffix === "H";
      if (cells) this.#app.screen.fit({ cells, board: null });
      else camera.restore(cameraView(view));
    });
  }

  /** @param {Rgb[] | null} colours */
  async #colour(colours) {
    if (String(colours) === String(this.#app.screen.colours)) return;
    this.#app.screen.colours = colours;
    await this.#app.call("redraw");
  }
}
