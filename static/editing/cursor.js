// The cell cursor: drawing and selecting by keyboard, told to screen readers as it goes.

import { drawPath, newGesture } from "../board/gestures.js";
import { placeText, sizeText } from "../board/places.js";
import { sketch } from "../board/sketch.js";
import { byId } from "../dom.js";
import { t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { middleOf, middleOfView, outline, spanning } from "./boxes.js";
import { Floating } from "./floating.js";
import { select } from "./selection.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */

/** In CSS pixels: a cursor on smaller cells could not be seen. */
const SMALLEST_CELL = 8;

/** @type {Cell | undefined} */
let cursor;
/** Where the selection or the line in hand began. @type {Cell | undefined} */
let anchor;
let isOnLine = false;

/**
 * The tools that do something other than draw where the cursor is.
 * @type {Record<string, {press: (cell: Cell) => unknown, move: (cell: Cell) => unknown}>}
 */
export const cursorTools = {};

export const hasCursor = () => !!cursor;

/** @param {string} text */
export function say(text) {
  byId("announcer").textContent = text;
}

/** @param {App} app */
async function sayCell(app) {
  const cell = cursor;
  if (!cell) return;
  const state = await app.ask("edit.state", { x: `${cell.x}`, y: `${cell.y}` });
  const isTwoState = app.status?.rule.states === 2;
  const kind = state === null ? "outside" : state === 0 ? "dead" : isTwoState ? "alive" : "state";
  if (cell === cursor) say(placeText(app.status?.topology, `cursor.${kind}`, cell, { state }));
}

/**
 * @param {App} app
 * @param {Cell} cell
 */
function bringIntoView(app, cell) {
  const { left, top, width, height } = app.screen.freeBox();
  const { x, y } = app.camera.toScreen(cell.x, cell.y);
  const dx = Math.max(left, Math.min(x, left + width - app.camera.cellWidth)) - x;
  const dy = Math.max(top, Math.min(y, top + height - app.camera.cellHeight)) - y;
  if (dx || dy) app.moveCamera((camera) => camera.pan(dx, dy));
}

/** @param {App} app */
export async function toggleCursor(app) {
  const { camera, screen } = app;
  cursor = cursor ? undefined : middleOfView(screen);
  [anchor, isOnLine] = [undefined, false];
  sketch(app);
  if (!cursor) return say(t("cursor.off"));
  const doublings = Math.log2((SMALLEST_CELL * camera.ratio) / camera.cellWidth);
  if (doublings > 0) app.moveCamera(() => camera.zoomBy(doublings + 1));
  cursor = app.pointed = middleOfView(screen);
  screen.canvas.focus({ preventScroll: true });
  notify(t("cursor.help"));
  await sayCell(app);
}

/**
 * @param {App} app
 * @param {Cell} by
 * @param {boolean} selects
 */
export async function moveCursor(app, by, selects) {
  if (!cursor) return;
  if (!isOnLine) anchor = selects ? (anchor ?? cursor) : undefined;
  cursor = app.pointed = { x: cursor.x + by.x, y: cursor.y + by.y };
  bringIntoView(app, cursor);
  cursorTools[app.tool]?.move(cursor);
  sketch(app, isOnLine && anchor ? [anchor, cursor] : undefined);
  if (isOnLine || !anchor) return sayCell(app);
  const box = spanning(anchor, cursor);
  say(sizeText(app.status?.topology, "cursor.selected", box));
  await select(app, box);
}

/**
 * Does what a click does. With the line tool, the first press marks one end of the line.
 * @param {App} app
 */
export async function pressCursor(app) {
  if (!cursor || app.tool === "why") return;
  const tool = cursorTools[app.tool];
  if (tool) return tool.press(cursor);
  if (app.tool === "line" && !isOnLine) {
    [anchor, isOnLine] = [cursor, true];
    return say(t("cursor.line"));
  }
  const path = isOnLine && anchor ? [anchor, cursor] : [cursor];
  const state = app.tool === "erase" ? 0 : app.penState;
  const drawn = drawPath(app, newGesture(), path, state, !isOnLine);
  [anchor, isOnLine] = [undefined, false];
  sketch(app);
  await drawn;
  await sayCell(app);
}

/**
 * @param {App} app
 * @param {Cell} by
 */
export function nudgeFloating(app, by) {
  const floating = Floating.current;
  if (!floating) return;
  floating.nudge(by);
  showFloating(app, floating);
}

/**
 * @param {App} app
 * @param {Floating} floating
 */
export function showFloating(app, floating) {
  const { x, y, width, height } = floating.place;
  const cells = [
    { x, y },
    { x: x + width - 1n, y: y + height - 1n },
  ];
  const { width: room, height: headroom } = app.screen.freeBox();
  const fits =
    Number(width) * app.camera.cellWidth < room &&
    Number(height) * app.camera.cellHeight < headroom;
  for (const cell of fits ? cells : [middleOf(floating.place)]) bringIntoView(app, cell);
  say(placeText(app.status?.topology, "cursor.floating", floating.place));
}

/** @param {App} app */
export function connectCursor(app) {
  const { canvas, overlays } = app.screen;
  overlays.push((context) => {
    if (!cursor) return;
    outline(context, app.camera, spanning(cursor, cursor), { colour: "text", wash: 0.15 });
  });
  // The canvas has the focus most of the time, so it shows that only when Tab has brought it there.
  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && canvas.classList.add("tabbed"));
  canvas.addEventListener("blur", () => canvas.classList.remove("tabbed"));
}
