// First light stores nothing, and a slow start invites a reload. So what was drawn in it waits in
// the tab's session, and is drawn again if the tab comes back to the same board.
import { newGesture } from "../board/gestures.js";
import { PREFIX } from "../storage/names.js";

/** @import { App } from "../app.js" */
/** @import { Change, FirstLight } from "./light.js" */

const KEY = `${PREFIX}:first-light:1`;

/**
 * @param {App} app
 * @param {FirstLight} light
 * @param {string} board tells this start's board from any other
 * @returns {boolean} whether there was anything to draw again
 */
export function keepStrokes(app, light, board) {
  /** @type {Change[]} */
  let earlier = [];
  try {
    const left = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    sessionStorage.removeItem(KEY);
    if (left.board === board) earlier = left.changes;
    addEventListener("pagehide", () => {
      const changes = light.changes.filter(([op]) => op !== "speed");
      if (changes.length) sessionStorage.setItem(KEY, JSON.stringify({ board, changes }));
    });
  } catch {
    // The store tells of blocked storage.
  }
  if (!earlier.length) return false;
  /** @type {Record<number, number>} */
  const gestures = {};
  for (const [op, parameters] of [...earlier, /** @type {Change} */ (["pause", {}])]) {
    for (const name of ["stroke", "gesture"].filter((name) => parameters[name])) {
      gestures[parameters[name]] ??= newGesture();
      parameters[name] = gestures[parameters[name]];
    }
    app.call(op, parameters).catch(() => {});
  }
  return true;
}
