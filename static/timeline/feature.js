/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {Record<string, Action>} */
export const actions = {};

/** @param {App} _app */
export function install(_app) {}
