// Drawing: the line tool, and the symmetry that every stroke is repeated in.
import { themeColour } from "../board/colours.js";
import { drawPath, newGesture } from "../board/gestures.js";
import { sketch } from "../board/sketch.js";
import { byId, setOptions } from "../dom.js";
import { onLanguageChange, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { fromWire, middleOf, middleOfView, spanning, toWire } from "./boxes.js";
import { selectionOf } from "./selection.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Point } from "../board/tools.js" */

/** Directions of mirrors, in cells. On a hexagonal grid, upright on the screen is (1, 2). */
const [LEVEL, UPRIGHT, FALLING, RISING] = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];
const [STEEP, SHALLOW] = [
  [1, 2],
  [2, 1],
];

/**
 * The mirrors of each symmetry. A turn has none, and only its centre is marked.
 * @type {Record<string, number[][]>}
 */
const OF_SQUARES = {
  none: [],
  leftRight: [UPRIGHT],
  upDown: [LEVEL],
  mirrors: [UPRIGHT, LEVEL],
  diagonal: [FALLING],
  halfTurn: [],
  quarterTurn: [],
  eightfold: [UPRIGHT, LEVEL, FALLING, RISING],
};
/** @type {Record<string, number[][]>} */
const OF_HEXAGONS = {
  none: [],
  leftRight: [STEEP],
  upDown: [LEVEL],
  mirrors: [STEEP, LEVEL],
  diagonal: [FALLING],
  halfTurn: [],
  thirdTurn: [],
  sixthTurn: [],
  twelvefold: [UPRIGHT, LEVEL, FALLING, RISING, STEEP, SHALLOW],
};

/** @param {App} app */
const symmetriesOf = ({ status }) => (status?.rule.suffix === "H" ? OF_HEXAGONS : OF_SQUARES);

/**
 * @param {App} app
 * @param {HTMLSelectElement} select
 */
export function listSymmetries(app, select) {
  setOptions(select, Object.keys(symmetriesOf(app)), (kind) => t(`symmetry.${kind}`));
}

/**
 * The nearest end that makes the line level, upright or diagonal.
 * @param {Cell} from
 * @param {Cell} to
 */
export function snapped(from, to) {
  const { width, height } = spanning(from, to);
  const length = (width > height ? width : height) - 1n;
  /** @param {bigint} part */
  const whole = (part) => (2n * part > length ? length : -2n * part > length ? -length : 0n);
  return { x: from.x + whole(to.x - from.x), y: from.y + whole(to.y - from.y) };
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
function useSymmetry(app, kind) {
  const sides = app.status?.topology;
  const [width, height] = [BigInt(sides?.width ?? 0), BigInt(sides?.height ?? 0)];
  const board = width && height ? { x: -width / 2n, y: -height / 2n, width, height } : null;
  const middle = middleOfView(app.screen);
  const about = selectionOf(app) ?? board ?? spanning(middle, middle);
  // Only these two can have their centre between hexagons.
  const needsCell = symmetriesOf(app) === OF_HEXAGONS && !["diagonal", "halfTurn"].includes(kind);
  const cell = middleOf(about);
  app.symmetry =
    kind === "none" ? null : { kind, box: toWire(needsCell ? spanning(cell, cell) : about) };
  app.repaint();
}

/**
 * @param {App} app
 * @param {CanvasRenderingContext2D} context
 */
function drawMirrors(app, context) {
  const { camera, symmetry } = app;
  if (!symmetry) return;
  const { x, y, width, height } = fromWire(symmetry.box);
  const [near, far] = [camera.toScreen(x, y), camera.toScreen(x + width, y + height)];
  /** @type {Point} */
  const centre = { x: (near.x + far.x) / 2, y: (near.y + far.y) / 2 };
  const reach = 4 * (camera.width + camera.height);
  context.beginPath();
  context.arc(centre.x, centre.y, 6 * camera.ratio, 0, 2 * Math.PI);
  for (const [dx = 0, dy = 0] of symmetriesOf(app)[symmetry.kind] ?? []) {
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
  listSymmetries(app, select);
  onLanguageChange(() => listSymmetries(app, select));
  select.addEventListener("change", () => useSymmetry(app, select.value));
  // Its centre means nothing on another pattern or board, and may be far out of sight.
  const end = () => {
    [app.symmetry, select.value] = [null, "none"];
  };
  app.onPresent(end);
  let listed = symmetriesOf(app);
  app.onChange(() => {
    if (listed === symmetriesOf(app)) return;
    listed = symmetriesOf(app);
    listSymmetries(app, select);
    end();
    app.repaint();
  });
  app.screen.overlays.push((context) => drawMirrors(app, context));
}
