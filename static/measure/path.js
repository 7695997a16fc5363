// Where a floating pattern will have gone: its path, and a ghost of it at the end.
import { rgb } from "../board/colours.js";
import { Overlay } from "../board/overlay.js";
import { byId } from "../dom.js";
import { caption, fromWire, isInView, outline } from "../editing/boxes.js";
import { Floating } from "../editing/floating.js";
import { plural, t } from "../i18n.js";
import { Work } from "../inspect/work.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Box } from "../editing/boxes.js" */

const USUAL_TICKS = 100n;

const [path, ghost] = [
  new Overlay(() => rgb("seam-across")),
  new Overlay(() => rgb("seam-across")),
];
let lastTicks = USUAL_TICKS;
/** @type {Work<"measure.ahead"> | undefined} */
let work;
/** What was last asked for. `cells` is the float's box, which is new when they change. */
let asked = { cells: /** @type {Box | undefined} */ (undefined), subject: "", view: "" };
/** @type {{offset: Cell, box: Box | null} | undefined} */
let shown;

/** @param {App} app */
async function keepFresh(app) {
  const [floating, ticks, { camera, status }] = [Floating.current, Floating.ahead, app];
  const subject = JSON.stringify([`${ticks}`, status?.rule.version, status?.topology]);
  if (floating?.box !== asked.cells || subject !== asked.subject) {
    [asked, shown] = [{ cells: floating?.box, subject, view: "" }, undefined];
    work?.cancel();
    app.repaint();
  }
  if (!floating || !ticks || !work || work.isRunning) return;
  const [{ offset }, area, mine] = [floating, camera.area(), asked];
  const wish = {
    ticks: `${ticks}`,
    dx: `${offset.x}`,
    dy: `${offset.y}`,
    area,
    shrink: camera.shrink,
  };
  if (JSON.stringify(wish) === asked.view) return;
  asked.view = JSON.stringify(wish);
  const answer = await work.run(wish);
  if (mine !== asked) return;
  if (answer) {
    path.show(answer.found.path);
    ghost.show(answer.found.ghost);
    shown = { offset, box: answer.found.box && fromWire(answer.found.box) };
  } else if (app.status?.floating) {
    Floating.ahead = 0n; // It failed, or the user cancelled it.
  }
  app.repaint();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {App} app
 */
function draw(context, { camera, screen, status }) {
  const floating = Floating.current;
  if (!shown || !floating || floating.box !== asked.cells) return;
  // On the plane it goes along with the float at once. An edge may change it, so there it waits.
  const { offset } = status?.topology.kind ? shown : floating;
  const by = { x: offset.x - shown.offset.x, y: offset.y - shown.offset.y };
  context.globalAlpha = 0.16;
  path.draw(context, camera, by);
  context.globalAlpha = 0.45;
  ghost.draw(context, camera, by);
  const ticks = plural("ticks", Floating.ahead);
  if (!shown.box)
    return caption(context, screen, floating.place, t("path.gone", { ticks }), "beside");
  const box = { ...shown.box, x: shown.box.x + by.x, y: shown.box.y + by.y };
  context.globalAlpha = 1;
  outline(context, camera, box, { colour: "edge", wash: 0, dashed: true });
  if (isInView(camera, box)) caption(context, screen, box, t("path.ghost", { ticks }), "beside");
}

/**
 * For this float and later ones.
 * @param {App} app
 * @param {bigint} ticks 0 for no path
 */
export function showPath(app, ticks) {
  if (!work) {
    work = new Work(app, "measure.ahead", byId("path-bar"));
    app.screen.overlays.unshift((context) => draw(context, app));
    app.onChange(() => keepFresh(app));
  }
  Floating.ahead = ticks;
  lastTicks = ticks || lastTicks;
  app.repaint();
}

/** @param {App} app */
export function togglePath(app) {
  showPath(app, Floating.ahead ? 0n : lastTicks);
}
