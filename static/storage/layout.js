// Which boards were open together. A page that starts on one of them gets the others back.
import { isView } from "./boards.js";
import { newId, PREFIX } from "./names.js";

/** @import { App } from "../app.js" */
/** @import { LinkView } from "../python/protocol" */
/**
 * @typedef {object} Layout
 * @property {string} id of the page that writes it, and then of the next to take over its boards
 * @property {{id: string, view: LinkView | null}[]} boards
 * @property {{ids: string[], isDifference: boolean, linksTime: boolean} | null} compared
 * @property {boolean} linksViews
 */

const KEY = `${PREFIX}:layouts:1`;
const MOST_LAYOUTS = 10;

let ownId = newId();

/** @returns {Layout[]} the latest first */
function readLayouts() {
  try {
    /** @type {Layout[]} */
    const layouts = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return layouts.filter(({ boards }) => boards.every(({ view }) => !view || isView(view)));
  } catch {
    return []; // Blocked or damaged: the boards are still in My boards.
  }
}

/** @param {string} id of a board */
export function layoutWith(id) {
  return readLayouts().find(({ boards }) => boards.some((board) => board.id === id));
}

export function boardsInLayouts() {
  return readLayouts().flatMap(({ boards }) => boards.map(({ id }) => id));
}

/** @param {Layout} layout */
export function takeOver(layout) {
  ownId = layout.id;
}

/**
 * @param {App} app
 * @returns {Layout}
 */
export function layoutOf({ status, documents, views, linksViews }) {
  // The front's view is saved with its board.
  const viewOf = (/** @type {string} */ id) => (id !== status?.document && views.get(id)) || null;
  const other = status?.layers.find(({ key }) => key === status.comparison?.other);
  const { isDifference = false, linksTime = false } = status?.comparison ?? {};
  return {
    id: ownId,
    boards: documents.map((id) => ({ id, view: viewOf(id) })),
    compared:
      status && other ? { ids: [other.document, status.document], isDifference, linksTime } : null,
    linksViews,
  };
}

/**
 * Its boards leave any other layout.
 * @param {Layout} layout
 */
export function saveLayout(layout) {
  const [old, taken] = [readLayouts(), layout.boards.map(({ id }) => id)];
  const others = old
    .filter(({ id }) => id !== layout.id)
    .map((it) => ({ ...it, boards: it.boards.filter(({ id }) => !taken.includes(id)) }));
  const layouts = [layout, ...others].filter(({ boards }) => boards.length > 1);
  try {
    if (old.length || layouts.length)
      localStorage.setItem(KEY, JSON.stringify(layouts.slice(0, MOST_LAYOUTS)));
  } catch {
    // The store tells of full or blocked storage.
  }
}
