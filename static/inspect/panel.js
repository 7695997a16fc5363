/** @import { App } from "../app.js" */

/** @param {App} _app */
export function connect(_app) {}
