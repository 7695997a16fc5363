import { showBoard } from "./board.js";
import { connectPen } from "./pen.js";
import { showRule } from "./rule.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {Record<string, Action>} */
export const actions = {
  rule: { run: showRule },
  board: { run: showBoard },
};

/** @param {App} app */
export function install(app) {
  app.onChange(connectPen(app));
}
