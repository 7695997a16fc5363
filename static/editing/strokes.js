// Drawing: the line tool, and the symmetry that every stroke is repeated in.
import { themeColour } from "../board/colours.js";
import { drawPath, newGesture } from "../board/gestures.js";
import { sketch } from "../board/sketch.js";
import { byId, setOptions } from "../dom.js";
import { onLanguageChange, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { fromWire, middleOfView, toWire } from "./boxes.js";
import { selectionOf } from "./selection.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Point } from "../board/tools.js" */

/** The directions of each symmetry's mirrors. A turn has none, and only its centre is marked. */
export const SYMMETRIES = /** @type {Record<string, [number, number][]>} */ ({
  none: [],
  leftRight: [[0, 1]],
  upDown: [[1, 0]],
  mirrors: [
    [0, 1],
    [1, 0],
  ],
  diagonal: [[1, 1]],
  halfTurn: [],
  quarterTurn: [],
  eightfold: [
    [0, 1],
    [1, 0],
    [1, 1],
    [1, -1],
  ],
});

/** @param {HTMLSelectElement} select */
export function listSymmetries(select) {
  setOptions(select, Object.keys(SYMMETRIES), (kind) => t(`symmetry.${kind}`));
}

/**
 * The nearest end that makes the line level, upright or diagonal.
 * @param {Cell} from
 * @param {Cell} to
 */
function snapped(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  /** @param {number} part */
  const whole = (part) => BigInt(2 * Math.abs(part) > length ? Math.sign(part) * length : 0);
  return { x: from.x + whole(dx), y: from.y + whole(dy) };
}

/** @param {App} app */
function connectLines(app) {
  app.tools.line = (start, event) => {
    const from = app.camera.cellAt(start.x, start.y);
    let line = [from];
    sketch(app, line);
    return {
      move(path) {
        const { x, y } = path.at(-1) ?? start;
        const to = app.camera.cellAt(x, y);
        line = [from, event.shiftKey ? snapped(from, to) : to];
        sketch(app, line);
      },
      end() {
        const state = app.tool === "erase" ? 0 : app.penState;
        drawPath(app, newGesture(), line, state, false).catch(reportError);
        sketch(app);
      },
      cancel: () => sketch(app),
    };
  };
}

/**
 * The centre is the selection's, or a finite board's, or else the cell in the middle of the view.
 * @param {App} app
 * @param {string} kind
 */
async function useSymmetry(app, kind) {
  const { board } = await app.ask("board.bounds");
  const box = selectionOf(app);
  const middle = toWire({ ...middleOfView(app.screen), width: 1n, height: 1n });
  app.symmetry = kind === "none" ? null : { kind, box: box ? toWire(box) : (board ?? middle) };
  app.repaint();
}

/**
 * @param {App} app
 * @param {CanvasRenderingContext2D} context
 */
function drawMirrors({ camera, symmetry }, context) {
  if (!symmetry) return;
  const { x, y, width, height } = fromWire(symmetry.box);
  const [near, far] = [camera.toScreen(x, y), camera.toScreen(x + width, y + height)];
  /** @type {Point} */
  const centre = { x: (near.x + far.x) / 2, y: (near.y + far.y) / 2 };
  const reach = 4 * (camera.width + camera.height);
  context.beginPath();
  context.arc(centre.x, centre.y, 6 * camera.ratio, 0, 2 * Math.PI);
  for (const [dx, dy] of SYMMETRIES[symmetry.kind] ?? []) {
    const across = (dx - (camera.hexagonal ? dy / 2 : 0)) * reach;
    const down = (dy * reach * camera.cellHeight) / camera.cellWidth;
    context.moveTo(centre.x - across, centre.y - down);
    context.lineTo(centre.x + across, centre.y + down);
  }
  context.strokeStyle = themeColour("seam-across");
  context.globalAlpha = 0.6;
  context.lineWidth = camera.ratio;
  context.stroke();
}

/** @param {App} app */
export function connectStrokes(app) {
  connectLines(app);
  const select = byId("symmetry", HTMLSelectElement);
  listSymmetries(select);
  onLanguageChange(() => listSymmetries(select));
  select.addEventListener("change", () => useSymmetry(app, select.value).catch(reportError));
  // Its centre means nothing on another pattern or board, and may be far out of sight.
  app.onPresent(() => {
    [app.symmetry, select.value] = [null, "none"];
  });
  app.screen.overlays.push((context) => drawMirrors(app, context));
}
