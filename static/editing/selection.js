// The selected rectangle: the tool that makes, resizes and moves it, and its outline.
import { reportError } from "../panels/toasts.js";
import { cornersOf, fromWire, holds, outline, spanning, toWire } from "./boxes.js";
import { liftSelection, reserveClipboardForWaitingKeys } from "./paste.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Gesture, Point } from "../board/tools.js" */
/** @import { Floating } from "./floating.js" */
/** @import { Box } from "./boxes.js" */

/** In CSS pixels: how near a corner a pointer grabs it, and how large its handle is drawn. */
const REACH = { mouse: 8, touch: 18 };
const HANDLE = 8;

/** What is being selected, until Python has it. @type {{box: Box | null} | undefined} */
let draft;

/** @param {App} app */
export function selectionOf({ status }) {
  if (draft) return draft.box;
  return status?.selection ? fromWire(status.selection) : null;
}

/**
 * @param {App} app
 * @param {Box | null} box
 */
export async function select(app, box) {
  const wish = { box };
  draft = wish;
  app.repaint();
  try {
    await app.call("selection.set", { box: box && toWire(box) });
  } finally {
    if (draft === wish) draft = undefined;
    app.repaint();
  }
}

/**
 * A click selects nothing.
 * @param {App} app
 * @param {Cell} anchor
 * @param {Point} start
 * @returns {Gesture}
 */
function stretch(app, anchor, start) {
  /** @type {Box | null} */
  let box = null;
  return {
    move(path) {
      const { x, y } = path.at(-1) ?? start;
      if (!box && Math.hypot(x - start.x, y - start.y) < 3 * app.camera.ratio) return;
      box = spanning(anchor, app.camera.cellAt(x, y));
      draft = { box };
      app.repaint();
    },
    end: () => select(app, box).catch(reportError),
    cancel() {
      draft = undefined;
      app.repaint();
    },
  };
}

/**
 * @param {App} app
 * @param {Cell} from
 * @returns {Gesture}
 */
function carry(app, from) {
  /** @type {Promise<Floating | undefined> | undefined} */
  let lifting;
  /** @param {(floating: Floating) => unknown} act */
  const then = (act) => lifting?.then((floating) => floating && act(floating)).catch(reportError);
  return {
    move(path) {
      const { x, y } = path.at(-1) ?? { x: 0, y: 0 };
      const cell = app.camera.cellAt(x, y);
      if (!lifting && cell.x === from.x && cell.y === from.y) return;
      if (!lifting) {
        lifting = liftSelection(app);
        then((floating) => floating.holdAt(from));
      }
      then((floating) => floating.carryTo(cell));
    },
    end: () => then((floating) => floating.land()),
    cancel: () => then((floating) => floating.drop()),
  };
}

/**
 * The cell opposite the corner that a pointer is on. A small selection is for moving instead.
 * @param {App} app
 * @param {Box} box
 * @param {Point} point
 * @param {number} reach
 */
function oppositeCorner({ camera }, box, point, reach) {
  const distances = cornersOf(camera, box).map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
  const near = distances.filter((distance) => distance < reach * camera.ratio);
  if (near.length !== 1) return undefined;
  const corner = distances.indexOf(near[0] ?? 0);
  return {
    x: corner === 1 || corner === 2 ? box.x : box.x + box.width - 1n,
    y: corner >= 2 ? box.y : box.y + box.height - 1n,
  };
}

/** @param {App} app */
export function connectSelection(app) {
  reserveClipboardForWaitingKeys(app);
  app.tools.select = (start, event) => {
    const [box, cell] = [selectionOf(app), app.camera.cellAt(start.x, start.y)];
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    const anchor = box && oppositeCorner(app, box, start, reach);
    if (!anchor && box && holds(box, cell)) return carry(app, cell);
    return stretch(app, anchor ?? cell, start);
  };

  app.screen.overlays.push((context) => {
    const box = selectionOf(app);
    if (!box || app.status?.lifted) return;
    outline(context, app.camera, box, { colour: "seam-down", wash: 0.12 });
    if (app.tool !== "select") return;
    const side = HANDLE * app.camera.ratio;
    for (const { x, y } of cornersOf(app.camera, box)) {
      context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
    }
  });

  let painted = "";
  app.onChange(() => {
    const box = selectionOf(app);
    const isOver = app.tool === "select" && !!box && !!app.pointed && holds(box, app.pointed);
    app.screen.canvas.classList.toggle("moves", (isOver && !draft) || app.tool === "paste");
    const showing = JSON.stringify([app.status?.selection, app.tool]);
    if (showing !== painted) app.repaint();
    painted = showing;
  });
}
