// The canvas: keeps it sharp, and draws the last picture wherever the camera now is.
import { all, byId } from "../dom.js";
import { drawMarks } from "../notes/marks.js";
import { Camera } from "./camera.js";
import { drawHalos, drawHexagonGrid, drawHexagons, drawSquares } from "./cells.js";
import { darkScheme, themeColour } from "./colours.js";
import { drawEdges } from "./edges.js";
import { Picture } from "./picture.js";

/** @import { Shown } from "./picture.js" */
/** @import { Rgb } from "./colours.js" */
/** @import { Surface } from "../notes/marks.js" */
/** @import { Bounds, Mark, Viewport } from "../python/protocol" */

const AFTERGLOW_FROM = 3;
const EMPTY_PLANE = { x: "-20", y: "-15", width: "40", height: "30" };

export class Screen {
  canvas;
  camera = new Camera();
  /** Drawn over the cells, in order. @type {((context: CanvasRenderingContext2D) => void)[]} */
  overlays = [];
  /** Lets an editor show its work in hand. @type {(marks: readonly Mark[]) => readonly Mark[]} */
  revise = (marks) => marks;
  picture = new Picture();
  #context;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onResize
   */
  constructor(canvas, onResize) {
    this.canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    const resize = () => {
      this.#resize();
      onResize();
    };
    // Moving to another monitor changes the ratio, but not the size in CSS pixels.
    const watchRatio = () =>
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        "change",
        () => {
          resize();
          watchRatio();
        },
        { once: true },
      );
    this.#resize();
    watchRatio();
    new ResizeObserver(resize).observe(this.canvas);
    // A label may be the first to need another alphabet.
    document.fonts.addEventListener("loadingdone", () => this.paint());
    darkScheme.addEventListener("change", () => {
      this.picture.colour();
      this.paint();
    });
  }

  #resize() {
    const { camera, canvas } = this;
    const { width, height } = canvas.getBoundingClientRect();
    camera.ratio = devicePixelRatio;
    camera.width = canvas.width = Math.max(1, Math.round(width * camera.ratio));
    camera.height = canvas.height = Math.max(1, Math.round(height * camera.ratio));
    this.paint();
  }

  /**
   * @param {Viewport} view
   * @param {Uint8Array} pixels
   * @param {Shown} status
   */
  show(view, pixels, status) {
    const isClose = this.camera.cellWidth >= AFTERGLOW_FROM * this.camera.ratio;
    this.camera.hexagonal = status.rule.suffix === "H";
    this.picture.update(view, pixels, status, isClose);
  }

  /** @param {string} colouring it shows from the next picture on */
  colourBy(colouring) {
    this.picture.colouring = colouring;
  }

  /** @type {Rgb[] | null} by state, where 0 is the background; it shows from the next picture on */
  get colours() {
    return this.picture.colours;
  }

  set colours(colours) {
    this.picture.colours = colours;
  }

  paint() {
    const [context, camera, picture] = [this.#context, this.camera, this.picture];
    context.imageSmoothingEnabled = false;
    const background = picture.colours?.[0];
    context.fillStyle = background ? `rgb(${background.join()})` : themeColour("board");
    context.fillRect(0, 0, camera.width, camera.height);
    if (!picture.status) return;
    if (camera.hexagonal) drawHexagonGrid(context, camera);
    else drawSquares(context, camera, picture);
    drawEdges(context, camera, picture.status.topology);
    // Hexagons on the edge stick out past it, so they go on top.
    if (camera.hexagonal) drawHexagons(context, camera, picture);
    drawHalos(context, camera, picture);
    const { notes, generation } = picture.status;
    drawMarks(context, this.surface, this.revise(notes?.marks ?? []), Number(generation));
    for (const draw of this.overlays) {
      context.save();
      draw(context);
      context.restore();
    }
  }

  /** @returns {Surface} */
  get surface() {
    const { camera } = this;
    const [text, line, halo] = [
      themeColour("text"),
      themeColour("seam-across"),
      themeColour("board"),
    ];
    const { cellWidth, ratio } = camera;
    return { place: (spot) => camera.place(spot), cellWidth, ratio, colours: { text, line, halo } };
  }

  get isBlank() {
    return !this.picture.dots.some(Boolean);
  }

  /**
   * The part of the canvas that no bar covers.
   * @param {number} spare the margin to leave, as a part of the canvas's shorter side
   */
  freeBox(spare = 0.04) {
    const canvas = this.canvas.getBoundingClientRect();
    const tools = byId("tools").getBoundingClientRect();
    const toolsOnTop = tools.width > tools.height;
    const margin = Math.min(canvas.width, canvas.height) * spare;
    const side =
      (toolsOnTop ? 0 : tools.right - byId("stage").getBoundingClientRect().left) + margin;
    const isZoomBelow = canvas.height > canvas.width && byId("zoom").offsetHeight > 0;
    const covered = byId(isZoomBelow ? "zoom" : "tools");
    const top = (toolsOnTop ? covered.getBoundingClientRect().bottom - canvas.top : 0) + margin;
    const bars = all(".edit-bar, #tour, #difference, #pane-captions, #transport").filter(
      (bar) => bar.offsetHeight,
    );
    const tops = bars.map((bar) => bar.getBoundingClientRect().top);
    const bottom = Math.min(canvas.bottom, ...tops) - canvas.top - margin;
    const { ratio } = this.camera;
    return {
      left: side * ratio,
      top: top * ratio,
      width: Math.max(1, canvas.width - 2 * side) * ratio,
      height: Math.max(1, bottom - top) * ratio,
    };
  }

  /**
   * Show a finite board whole, unless its cells would be lost in it.
   * @param {Pick<Bounds, "cells" | "board"> & Partial<Bounds>} bounds
   */
  fit({ cells, board, marked }) {
    this.#resize(); // The page may have changed since the last frame.
    const box = this.freeBox();
    if (board) this.camera.fit(board, box, true);
    if (!board || (cells && this.camera.shrink > 0))
      this.camera.fit(marked ?? cells ?? EMPTY_PLANE, box, false);
  }
}
