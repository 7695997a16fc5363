// The other board's half of the stage. It can be looked around, and a click brings it to the front.
import { dotsOf } from "../board/bitmap.js";
import { wheelDoublings } from "../board/gestures.js";
import { Screen } from "../board/screen.js";
import { all, byId, make, setText } from "../dom.js";
import { TAP_SLOP } from "../editing/floating.js";
import { formatCount, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { frontIndex, otherIndex, switchTo } from "./layers.js";

/** @import { App } from "../app.js" */
/** @import { Camera } from "../board/camera.js" */
/** @import { Other } from "../python/protocol" */

export class Beside {
  #app;
  #screen;
  /** @type {Other | undefined} */
  #other;
  /** The document whose own view the camera has taken. */
  #viewed = "";

  /** @param {App} app */
  constructor(app) {
    const canvas = make("canvas", { id: "beside", hidden: true });
    app.screen.canvas.after(canvas);
    this.#app = app;
    this.#screen = new Screen(canvas, () => app.refresh());
    this.#listen(canvas);
  }

  get #layer() {
    return this.#app.status?.layers[otherIndex(this.#app)];
  }

  /** What the next frame should bring. */
  wanted() {
    const { camera } = this.#screen;
    this.#aim();
    return { area: camera.area(), shrink: camera.shrink };
  }

  #aim() {
    const [app, { camera }, id = ""] = [this.#app, this.#screen, this.#layer?.document];
    const own = app.linksViews ? undefined : app.views.get(id);
    if (app.linksViews || (id !== this.#viewed && !own)) camera.lookAs(app.camera);
    else if (own && id !== this.#viewed) camera.restore(own);
    this.#viewed = app.linksViews ? "" : id;
  }

  /** @param {Other} other */
  hear(other) {
    this.#other = other;
    if (!other.picture) return;
    const screen = this.#screen;
    const wasHexagonal = screen.camera.hexagonal;
    screen.colourBy(this.#app.screen.picture.colouring);
    screen.show(other.picture, dotsOf(other.picture), { ...other, comparison: null });
    if (wasHexagonal !== screen.camera.hexagonal) this.#app.refresh();
  }

  update() {
    const [app, screen] = [this.#app, this.#screen];
    const isShown = app.status?.comparison?.isDifference === false;
    const isFirst = frontIndex(app) < otherIndex(app);
    const half = isShown ? (isFirst ? "left" : "right") : "";
    if (byId("stage").dataset.front !== half) byId("stage").dataset.front = half;
    screen.canvas.hidden = byId("pane-captions").hidden = !isShown;
    if (!isShown) {
      this.#viewed = "";
      return;
    }
    this.#aim();
    screen.paint();

    const [left, right] = all("#pane-captions p");
    const [mine, theirs] = isFirst ? [left, right] : [right, left];
    const other = this.#other?.document === this.#layer?.document ? this.#other : undefined;
    if (mine && app.status) caption(mine, frontIndex(app), app.status, true);
    if (theirs && other) caption(theirs, otherIndex(app), other, false);
    screen.canvas.title = t("compare.bring");
  }

  /** @param {(camera: Camera) => void} move */
  #move(move) {
    const [app, { camera }] = [this.#app, this.#screen];
    if (app.linksViews) return app.moveCamera(move);
    move(camera);
    if (this.#layer) app.views.set(this.#layer.document, { ...camera.save(), whole: false });
    app.refresh();
  }

  /** @param {HTMLCanvasElement} canvas */
  #listen(canvas) {
    canvas.addEventListener("pointerdown", (start) => {
      if (!start.isPrimary) return;
      canvas.setPointerCapture(start.pointerId);
      let last = start;
      canvas.onpointermove = (now) => {
        const [dx, dy] = [now.clientX - last.clientX, now.clientY - last.clientY];
        if (!now.isPrimary || (last === start && Math.hypot(dx, dy) < TAP_SLOP)) return;
        this.#move((camera) => camera.pan(dx * camera.ratio, dy * camera.ratio));
        last = now;
      };
      canvas.onlostpointercapture = () => {
        canvas.onpointermove = null;
      };
      canvas.onclick = () => {
        if (last !== start) return;
        this.#app.screen.canvas.focus({ preventScroll: true });
        switchTo(this.#app, this.#layer).catch(reportError);
      };
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    /** @param {WheelEvent} event */
    const zoom = (event) => {
      event.preventDefault();
      this.#move((it) =>
        it.zoomBy(wheelDoublings(event), event.offsetX * it.ratio, event.offsetY * it.ratio),
      );
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
  }
}

/**
 * @param {HTMLElement} line
 * @param {number} at
 * @param {{generation: string, population: string}} board
 * @param {boolean} isFront its counts are in the play controls
 */
function caption(line, at, board, isFront) {
  const [generation, population] = [board.generation, board.population].map(formatCount);
  const details = { number: at + 1, generation, population };
  setText(line, t(isFront ? "compare.front" : "compare.other", details));
  line.classList.toggle("front", isFront);
}
