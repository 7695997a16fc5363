// Saving starts later, with Python: see autosave.js.

/** @import { Action } from "../actions.js" */

/** @type {Record<string, Action>} */
export const actions = {
  myBoards: { run: async (app) => (await import("./dialog.js")).showBoards(app) },
};
