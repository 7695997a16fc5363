// The Notes tool: placing, choosing and moving labels and arrows, and typing on the board.
import { themeColour } from "../board/colours.js";
import { byId } from "../dom.js";
import { say } from "../editing/cursor.js";
import { t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { LINE_HEIGHT, measure, opacityOf, sizeOf, spotsOf } from "./marks.js";

/** @import { App } from "../app.js" */
/** @import { Gesture, Point } from "../board/tools.js" */
/** @import { Mark } from "../python/protocol" */
/** @import { Spot } from "./marks.js" */

/** In CSS pixels. */
const [TAP_SLOP, REACH, NEW_ARROW, HANDLE] = [8, 16, 60, 5];
/** How much of a mark shows, while editing, at a generation outside its range. */
const GHOST = 0.35;
const hasFinger = matchMedia("(pointer: coarse)");

const field = byId("note-text", HTMLTextAreaElement);

/**
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 */
function distanceToLine(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const part = Math.max(0, Math.min(1, along));
  return Math.hypot(from.x + part * dx - point.x, from.y + part * dy - point.y);
}

export class Editor {
  /** The number of the mark in hand. @type {number | undefined} */
  #chosen;
  /** How many marks there were then. After an undo has changed that, its number may be another's. */
  #among = 0;
  /** Where that is being dragged to, or else a new arrow. @type {Spot[] | undefined} */
  #dragged;
  /** Where a label is being typed. It is a new one unless one is chosen. @type {Spot | undefined} */
  #typing;
  #app;
  #context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.tools.note = (start) => this.#press(start);
    app.screen.revise = (marks) => (app.tool === "note" ? this.#revised(marks) : marks);
    app.screen.overlays.push((context) => this.#drawHandles(context));
    app.onDocument(() => {
      // Half a label must not land on another board. The last one may itself have made a document.
      if (!app.isAwaiting("notes.add") && !app.isAwaiting("notes.retype")) this.#typing = undefined;
      this.choose(undefined);
    });
    let selection = "null";
    app.onChange(() => {
      // Delete is then meant for the selection.
      const before = selection;
      selection = JSON.stringify(app.status?.selection ?? null);
      if (app.status?.selection && selection !== before) this.choose(undefined);
      if (this.#chosen !== undefined && (app.tool !== "note" || !this.mark)) this.choose(undefined);
      this.#placeField();
    });
    field.maxLength = app.facts.noteLetters;
    field.addEventListener("input", () => this.#placeField());
    field.addEventListener("blur", () => this.#finishTyping().catch(reportError));
    field.addEventListener("keydown", (event) => {
      // A phone has no Shift+Enter, so there it is a tap outside that ends the text.
      const isDone = event.key === "Enter" && !(event.shiftKey || hasFinger.matches);
      if (event.isComposing || !(isDone || event.key === "Escape")) return;
      event.preventDefault();
      if (!isDone) this.#typing = undefined;
      app.screen.canvas.focus({ preventScroll: true });
      app.repaint();
    });
  }

  get #marks() {
    return this.#app.status?.notes?.marks ?? [];
  }

  get #generation() {
    return Number(this.#app.status?.generation ?? 0);
  }

  get mark() {
    return this.#marks.length === this.#among ? this.#marks[this.#chosen ?? -1] : undefined;
  }

  /** For the ops that change the chosen mark. */
  get number() {
    return this.#chosen ?? 0;
  }

  /** @param {number | undefined} number */
  choose(number) {
    // Enter goes ahead of keys that are waiting, and its text must not pass to another mark.
    if (this.#chosen !== undefined && number !== this.#chosen) this.#typing = undefined;
    [this.#chosen, this.#among] = [number, this.#marks.length];
    if (this.mark) say(this.mark.text || t("notes.arrow"));
    this.#app.repaint();
  }

  chooseNext() {
    const app = this.#app;
    app.tool = "note";
    this.choose(((this.#chosen ?? -1) + 1) % this.#marks.length);
    const { mark } = this;
    if (!mark) return;
    const [x, y] = spotsOf(mark, this.#generation)[0] ?? [0, 0];
    const [box, seen] = [app.screen.freeBox(), app.camera.place([x, y])];
    const [dx, dy] = [seen.x - box.left, seen.y - box.top];
    const [zoom, [furthest, nearest]] = [app.camera.cellWidth / app.camera.ratio, mark.zooms];
    const isHidden = zoom < furthest || zoom > nearest;
    const size = isHidden ? Math.min(4 * furthest, Math.sqrt(furthest * nearest)) : null;
    if (isHidden || dx < 0 || dx > box.width || dy < 0 || dy > box.height)
      app.moveCamera((camera) => camera.centreOn(x, y, size, box));
  }

  // Making and changing

  /**
   * @param {Spot[]} points
   * @param {string | null} text
   */
  async #add(points, text) {
    const { camera, screen } = this.#app;
    await this.#app.call("notes.add", { points, text, zoom: camera.cellWidth / camera.ratio });
    // A press on a button also ends a label, and what that has begun must not be disturbed.
    const isLeft = text !== null && document.activeElement !== screen.canvas;
    if (!isLeft) this.choose(this.#marks.length - 1);
  }

  /** In the middle of the view, for a keyboard or a button. */
  #middle() {
    const { left, top, width, height } = this.#app.screen.freeBox();
    return { x: left + width / 2, y: top + height / 3 };
  }

  addLabel(point = this.#middle()) {
    this.#app.tool = "note";
    this.choose(undefined);
    this.#startTyping(this.#spotAt(point), "");
  }

  async addArrow() {
    const { x, y } = this.#middle();
    const half = (NEW_ARROW * this.#app.camera.ratio) / 2;
    this.#app.tool = "note";
    await this.#add([this.#spotAt({ x: x - half, y }), this.#spotAt({ x: x + half, y })], null);
  }

  retype() {
    const [spot] = this.mark ? spotsOf(this.mark, this.#generation) : [];
    if (spot) this.#startTyping(spot, this.mark?.text ?? "");
  }

  /**
   * By a cell, or from afar by a few pixels.
   * @param {number} dx
   * @param {number} dy
   * @param {boolean} isTipOnly
   */
  async nudge(dx, dy, isTipOnly) {
    if (!this.mark) return;
    const { cellWidth, ratio } = this.#app.camera;
    const cells = Math.ceil((HANDLE * ratio) / cellWidth);
    const spots = spotsOf(this.mark, this.#generation);
    /** @type {Spot[]} */
    const points = spots.map(([x, y], at) =>
      isTipOnly && at < spots.length - 1 ? [x, y] : [x + dx * cells, y + dy * cells],
    );
    await this.#app.call("notes.move", { mark: this.number, points });
  }

  async remove() {
    const mark = this.number;
    this.choose(undefined);
    await this.#app.call("notes.remove", { mark });
  }

  // Typing

  /**
   * @param {Spot} spot
   * @param {string} text
   */
  #startTyping(spot, text) {
    this.#app.setPlaying(false).catch(reportError);
    [this.#typing, field.value, field.placeholder] = [spot, text, t("notes.text")];
    this.#placeField();
    field.focus();
    this.#app.repaint();
  }

  #placeField() {
    field.hidden = !this.#typing;
    if (!this.#typing) return;
    const { camera } = this.#app;
    const { x, y } = camera.place(this.#typing);
    const size = Number.parseFloat(getComputedStyle(field).fontSize);
    const [wide, high] = measure(this.#context, field.value || field.placeholder, size);
    const room = camera.width / camera.ratio;
    const width = Math.min(room, wide + 2 * size);
    field.style.width = `${width}px`;
    field.style.height = `${high + size * LINE_HEIGHT}px`;
    field.style.left = `${Math.max(0, Math.min(room - width, x / camera.ratio - width / 2))}px`;
    field.style.top = `${y / camera.ratio}px`;
  }

  async #finishTyping() {
    const [spot, text, isNew] = [this.#typing, field.value.trim(), !this.mark];
    this.#typing = undefined;
    this.#placeField();
    if (spot && text && isNew) await this.#add([spot], text);
    else if (spot && text) await this.#app.call("notes.retype", { mark: this.number, text });
    else if (spot && !isNew) await this.remove();
    this.#app.repaint();
  }

  // Pointing

  /**
   * To half a cell.
   * @param {Point} point
   * @returns {Spot}
   */
  #spotAt({ x, y }) {
    const [across, down] = this.#app.camera.spotAt(x, y);
    return [Math.round(2 * across) / 2, Math.round(2 * down) / 2];
  }

  /** @param {Mark} mark */
  #pointsOf(mark) {
    return spotsOf(mark, this.#generation).map((spot) => this.#app.camera.place(spot));
  }

  /**
   * @param {Mark} mark
   * @param {Point} point
   */
  #distance(mark, point) {
    const { surface } = this.#app.screen;
    const [first = point, ...rest] = this.#pointsOf(mark);
    if (!opacityOf(mark, surface, mark.first)) return Number.POSITIVE_INFINITY;
    if (mark.kind !== "label")
      return Math.min(...rest.map((to, at) => distanceToLine(point, rest[at - 1] ?? first, to)));
    const [width, height] = measure(this.#context, mark.text, sizeOf(mark, surface));
    const [dx, dy] = [Math.abs(point.x - first.x), Math.abs(point.y - first.y)];
    return Math.max(0, dx - width / 2, dy - height / 2);
  }

  /**
   * A tap places a label or chooses a mark, and a second tap retypes it. A drag moves a mark or
   * one end of it, or draws an arrow.
   * @param {Point} start
   * @returns {Gesture}
   */
  #press(start) {
    const app = this.#app;
    if (this.#typing) return { move() {}, end: () => app.screen.canvas.focus() };
    const reach = REACH * app.camera.ratio;
    const distances = this.#marks.map((mark) => this.#distance(mark, start));
    const hit = distances.lastIndexOf(Math.min(reach, ...distances));
    const [mark, before] = [this.#marks[hit], this.#chosen];
    const ends = mark && mark.kind !== "label" ? this.#pointsOf(mark) : [];
    const end = ends.findLastIndex(({ x, y }) => Math.hypot(x - start.x, y - start.y) < reach);
    const [from, spots] = [this.#spotAt(start), mark && spotsOf(mark, this.#generation)];
    this.choose(mark ? hit : undefined);
    const drop = () => {
      this.#dragged = undefined;
      app.repaint();
    };
    return {
      move: (path) => {
        const point = path.at(-1) ?? start;
        const isTap =
          Math.hypot(point.x - start.x, point.y - start.y) < TAP_SLOP * app.camera.ratio;
        if (isTap && !this.#dragged) return;
        const to = this.#spotAt(point);
        this.#dragged = spots?.map(([x, y], at) =>
          end < 0 || at === end ? [x + to[0] - from[0], y + to[1] - from[1]] : [x, y],
        ) ?? [from, to];
        app.repaint();
      },
      end: () => {
        const points = this.#dragged;
        if (points) {
          const change = mark
            ? app.call("notes.move", { mark: hit, points })
            : this.#add(points, null);
          change.catch(reportError).finally(drop);
        } else if (mark?.kind === "label" && hit === before) this.retype();
        else if (!mark && before === undefined) this.addLabel(start);
      },
      cancel: drop,
    };
  }

  // Drawing

  /**
   * The marks as the work in hand would leave them, with those of other generations faintly.
   * @param {readonly Mark[]} marks
   * @returns {Mark[]}
   */
  #revised(marks) {
    const [now, points] = [this.#generation, this.#dragged];
    return marks.map((mark, at) => {
      const isOff = now < mark.first || now > (mark.last ?? now);
      const shown = isOff ? { ...mark, first: 0, last: null, fade: 0, alpha: GHOST } : mark;
      if (at !== this.#chosen) return shown;
      if (this.#typing) return { ...mark, alpha: 0 };
      return points ? { ...shown, points, speed: [0, 0] } : shown;
    });
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawHandles(context) {
    const { camera, screen } = this.#app;
    const spots = this.#dragged ?? (this.mark && spotsOf(this.mark, this.#generation)) ?? [];
    const points = this.#typing ? [] : spots.map((spot) => camera.place(spot));
    const margin = HANDLE * camera.ratio;
    context.strokeStyle = context.fillStyle = themeColour("accent");
    context.lineWidth = 1.5 * camera.ratio;
    for (const { x, y } of points) {
      context.beginPath();
      if (this.mark?.kind === "label") {
        const [wide, high] = measure(context, this.mark.text, sizeOf(this.mark, screen.surface));
        const [width, height] = [wide + 2 * margin, high + 2 * margin];
        context.roundRect(x - width / 2, y - height / 2, width, height, margin);
        context.stroke();
      } else {
        context.arc(x, y, margin, 0, 2 * Math.PI);
        context.fill();
      }
    }
    context.beginPath();
    for (const { x, y } of this.mark ? [] : points) context.lineTo(x, y);
    context.stroke();
  }
}
