// Saving starts later, with Python: see `protect` in restore.js.

/** @import { Action } from "../actions.js" */

/** @type {Record<string, Action>} */
export const actions = {
  myBoards: { run: async (app) => (await import("./dialog.js")).showBoards(app) },
};
