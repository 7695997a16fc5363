/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {Record<string, Action>} */
export const actions = {
  myBoards: { run: async (app) => (await import("./dialog.js")).showBoards(app) },
};

/**
 * Saving starts later, with Python: see `protect` in restore.js.
 * @param {App} _app
 */
export function install(_app) {}
