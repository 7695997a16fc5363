// The ruler: how far one cell is from another, in cells and in a spaceship's ticks.

import { themeColour } from "../board/colours.js";
import { sizeText } from "../board/places.js";
import { byId, setText } from "../dom.js";
import { caption, outline, signed, spanning } from "../editing/boxes.js";
import { cursorTools } from "../editing/cursor.js";
import { snapped } from "../editing/strokes.js";
import { formatCount, plural, t } from "../i18n.js";
import { clearToasts, notify, reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Camera, Cell } from "../board/camera.js" */
/** @import { Point, Tool } from "../board/tools.js" */
/** @import { Distance, Status } from "../python/protocol" */
/** @typedef {{from: Cell, to: Cell, isOpen: boolean}} Ruler open until its far end is chosen */

/** In CSS pixels: how near an end a pointer grabs it, and how far it may move and still tap. */
const REACH = { mouse: 6, touch: 18 };

/** @type {Ruler | undefined} */
let ruler;
/** @type {Distance | undefined} */
let distance;
let measured = "";

/**
 * @param {Ruler} ruler
 * @param {Status | undefined} status
 */
function describe({ from, to }, status) {
  const box = sizeText(status?.topology, "ruler.box", spanning(from, to));
  const lines = [`dx ${signed(to.x - from.x)}   dy ${signed(to.y - from.y)}`];
  if (!distance) return lines;
  const { cells, gliderTicks, lanes, lwssTicks } = distance;
  lines.push(`${t("ruler.cells", { cells: formatCount(cells) })}   ${box}`);
  if (lwssTicks) lines.push(t("ruler.lwss", { ticks: plural("ticks", lwssTicks) }));
  if (gliderTicks) {
    const aside = lanes === "0" ? "" : `, ${plural("ruler.lanes", lanes)}`;
    lines.push(t("ruler.glider", { ticks: plural("ticks", gliderTicks) }) + aside);
  }
  return lines;
}

/**
 * @param {App} app
 * @param {Ruler | undefined} next
 */
function lay(app, next) {
  if (next && !ruler) clearToasts(); // The help could cover its caption.
  ruler = next;
  app.repaint();
}

/** @param {App} app */
async function measure(app) {
  const span = ruler && { dx: `${ruler.to.x - ruler.from.x}`, dy: `${ruler.to.y - ruler.from.y}` };
  const wish = JSON.stringify([span, app.status?.rule.version]);
  if (wish === measured) return;
  measured = wish;
  const answer = span && (await app.ask("measure.distance", span));
  if (wish !== measured) return;
  distance = answer;
  setText(byId("ruler-reading"), ruler ? describe(ruler, app.status).join("; ") : "");
  app.repaint();
}

/**
 * @param {Camera} camera
 * @param {Cell} cell
 */
function centreOf(camera, { x, y }) {
  const [near, far] = [camera.toScreen(x, y), camera.toScreen(x + 1n, y + 1n)];
  return { x: (near.x + far.x) / 2, y: (near.y + far.y) / 2 };
}

/**
 * A drag measures, or moves the end that it starts on. Two taps measure too, with a pan between.
 * @param {App} app
 * @returns {Tool}
 */
function rulerTool(app) {
  return (start, event) => {
    const [{ camera }, before] = [app, ruler];
    const reach = (event.pointerType === "touch" ? REACH.touch : REACH.mouse) * camera.ratio;
    /** @param {Point} point */
    const isNear = ({ x, y }) => Math.hypot(x - start.x, y - start.y) < reach;
    const cell = camera.cellAt(start.x, start.y);
    /** @param {Cell} end */
    const holds = (end) => (end.x === cell.x && end.y === cell.y) || isNear(centreOf(camera, end));
    const movesStart = before && !before.isOpen && !holds(before.to) && holds(before.from);
    const goesOn = before && (before.isOpen || holds(before.to));
    const fixed = movesStart ? before.to : goesOn ? before.from : cell;
    let hasMoved = false;
    /** @param {Point} point */
    const stretch = (point) => {
      hasMoved ||= !isNear(point);
      const pointed = camera.cellAt(point.x, point.y);
      const end = event.shiftKey ? snapped(fixed, pointed) : pointed;
      const isOpen = fixed === cell && !hasMoved && end.x === cell.x && end.y === cell.y;
      lay(app, movesStart ? { from: end, to: fixed, isOpen } : { from: fixed, to: end, isOpen });
    };
    stretch(start);
    return { move: (path) => stretch(path.at(-1) ?? start), cancel: () => lay(app, before) };
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {App} app
 */
function draw(context, { camera, screen, status }) {
  if (!ruler) return;
  const { from, to } = ruler;
  context.beginPath();
  for (const { x, y } of [centreOf(camera, from), centreOf(camera, to)]) context.lineTo(x, y);
  context.strokeStyle = themeColour("text");
  context.lineWidth = 1.5 * camera.ratio;
  context.stroke();
  for (const end of [from, to])
    outline(context, camera, spanning(end, end), { colour: "text", wash: 0.15 });
  // Beyond the far end, where it covers neither the line nor what is measured.
  caption(
    context,
    screen,
    spanning(to, to),
    describe(ruler, status).join("\n"),
    to.y > from.y ? "below" : "above",
  );
}

/** @param {App} app */
function install(app) {
  app.tools.ruler = rulerTool(app);
  /** @param {Cell} to */
  const follow = (to) => ruler?.isOpen && lay(app, { ...ruler, to });
  cursorTools.ruler = {
    move: follow,
    press: (to) => lay(app, { from: ruler?.isOpen ? ruler.from : to, to, isOpen: !ruler?.isOpen }),
  };
  app.screen.canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch" || event.buttons || !ruler || !app.pointed) return;
    follow(event.shiftKey ? snapped(ruler.from, app.pointed) : app.pointed);
  });
  app.screen.overlays.push((context) => draw(context, app));
  app.onDocument(() => lay(app, undefined));
  app.onChange(() => {
    // It stays while a pattern is placed by it.
    if (ruler && !["ruler", "paste"].includes(app.tool)) lay(app, undefined);
    measure(app).catch(reportError);
  });
}

/** @param {App} app */
export function takeRuler(app) {
  if (app.tools.ruler) return;
  install(app);
  notify(t("ruler.help"));
}
