// Keeping the pattern in view: as it runs, and after a jump in time.
import { reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */

/** In CSS pixels: a pattern that is drawn smaller than this has no shape. */
const SPECK = 4;
const LOOK_MILLISECONDS = 300;

/**
 * Fit the cells if the view shows none of them, or all of them as one speck.
 * @param {App} app
 */
export async function findCells(app) {
  const { camera, screen } = app;
  const bounds = await app.ask("board.bounds");
  if (!bounds.cells) return;
  await app.settle();
  const side = Math.max(Number(bounds.cells.width), Number(bounds.cells.height));
  const isSpeck = camera.shrink > 0 && side * camera.cellWidth < SPECK * camera.ratio;
  if (!isSpeck && !screen.isBlank) return;
  screen.fit(bounds);
  await app.settle();
}

/**
 * What was all in view stays so when something is about to take part of the board's room.
 * @param {App} app
 */
export async function keepWholeInView(app) {
  const { screen, camera } = app;
  const before = { width: camera.width, height: camera.height };
  const opened = app.status?.document;
  const bounds = await app.ask("board.bounds");
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const rect = bounds.board ?? bounds.cells;
  const [left, top] = [(camera.width - before.width) / 2, (camera.height - before.height) / 2];
  const wasWhole = camera.showsAllOf(rect, { left, top, ...before });
  const isSame = opened === app.status?.document;
  if (isSame && wasWhole && !camera.showsAllOf(rect, screen.freeBox())) await app.fit();
}

/**
 * Follow the first board if it plays its way out of view, until the user takes over.
 * @param {App} app
 */
export function followOnceLost(app) {
  /** The view in which its cells were first seen playing. */
  let first = "";
  let hasBegun = false;
  const timer = setInterval(() => {
    if (!app.playing) return;
    const view = JSON.stringify(app.camera.save());
    if (first && view !== first) return clearInterval(timer);
    if (!app.screen.isBlank) first = view;
    else if (first && app.status?.population !== "0") {
      clearInterval(timer);
      hasBegun = !app.follows;
      app.follows = true;
    }
  }, LOOK_MILLISECONDS);
  const stop = () => {
    clearInterval(timer);
    if (hasBegun) app.follows = false; // Or the board would slide under a stroke.
  };
  app.screen.canvas.addEventListener("pointerdown", stop, { once: true });
}

/** @param {App} app */
export function toggleFollowing(app) {
  app.follows = !app.follows;
  app.refresh();
}

/** @param {App} app */
export function connectFollowing(app) {
  let fitted = "";
  let isAsking = false;
  const fit = async () => {
    const bounds = await app.ask("board.bounds");
    if (!app.follows || !bounds.cells) return;
    app.camera.keepInView(bounds.cells, app.screen.freeBox());
    app.repaint();
    app.refresh();
  };
  app.onChange(() => {
    const moment = app.follows ? `${app.status?.edition} ${app.status?.generation}` : "";
    if (isAsking || moment === fitted) return;
    fitted = moment;
    isAsking = true;
    fit()
      .catch(reportError)
      .finally(() => {
        isAsking = false;
      });
  });
}
