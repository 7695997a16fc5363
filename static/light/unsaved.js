// First light stores nothing, and a slow start invites a reload. So what was done in it waits in
// the tab's session, and is done again if the tab comes back to the same board.
import { newGesture } from "../board/gestures.js";
import { PREFIX } from "../storage/names.js";

/** @import { Change, FirstLight } from "./light.js" */

const KEY = `${PREFIX}:first-light:1`;
/** Without one of these, the board has only been watched. */
const WORK = ["edit.draw", "edit.clear", "time.advance"];

/**
 * An earlier page's gestures must not share their numbers with this one's.
 * @param {Change[]} changes
 */
function renumber(changes) {
  /** @type {Record<number, number>} */
  const numbers = {};
  for (const [, parameters] of changes) {
    for (const name of ["stroke", "gesture"].filter((name) => parameters[name])) {
      numbers[parameters[name]] ??= newGesture();
      parameters[name] = numbers[parameters[name]];
    }
  }
}

/**
 * Give first light the changes that were left for this board, and leave its own in turn.
 * @param {FirstLight} light
 * @param {string} board tells this start's board from any other
 */
export function keepChanges(light, board) {
  try {
    const left = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (left.board === board) {
      sessionStorage.removeItem(KEY);
      renumber(left.changes);
      light.changes = [...left.changes, ["pause", {}]];
    }
    addEventListener("pagehide", () => {
      const { changes } = light;
      if (!changes.some(([op]) => WORK.includes(op))) return;
      sessionStorage.setItem(KEY, JSON.stringify({ board, changes }));
    });
  } catch {
    // The store tells of blocked storage.
  }
}
