import { showExport } from "./export.js";
import { showShare } from "./share.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {Record<string, Action>} */
export const actions = {
  export: { keys: ["Mod+S"], run: showExport },
  share: { run: showShare },
};

/** @param {App} _app */
export function install(_app) {}
