// The searches that the browser keeps, and the one that a reload is to go on with.
import { PREFIX } from "../storage/names.js";
import { Shelf } from "../storage/store.js";

/**
 * @typedef {object} Stored
 * @property {string} results as life/soups/results.py writes them
 * @property {number | null} goal the soups at which a link's search stops
 * @property {string} rule
 * @property {string} symmetry
 * @property {number} soups
 * @property {number} savedAt
 */

const MOST_KEPT = 50;
const INTERRUPTED = `${PREFIX}:searching`;

/** @param {Stored} stored */
function isSound({ results, goal, rule, symmetry, soups, savedAt }) {
  const areTexts = [results, rule, symmetry].every((text) => typeof text === "string");
  return areTexts && [goal ?? 0, soups, savedAt].every(Number.isInteger);
}

/** @type {Shelf<Stored>} */
export const searches = new Shelf("searches", 1, isSound);

/** The latest first. The oldest are dropped. */
export async function listSearches() {
  const listed = (await searches.list()).sort(([, one], [, other]) => other.savedAt - one.savedAt);
  await Promise.all(listed.splice(MOST_KEPT).map(([id]) => searches.remove(id)));
  return listed;
}

/**
 * Only a page that closes in good order says so, or a search that crashed it would do so again.
 * @param {string | undefined} id of the search that is running
 */
export function noteInterrupted(id) {
  try {
    sessionStorage.setItem(INTERRUPTED, id ?? "");
  } catch {
    // The store tells of blocked storage.
  }
}

/** The id of the search that this tab was running before it was reloaded. */
export const interrupted = (() => {
  try {
    return sessionStorage.getItem(INTERRUPTED) ?? "";
  } catch {
    return "";
  } finally {
    noteInterrupted(undefined);
  }
})();
