/** @import { App } from "../app.js" */

/** @param {App} _app */
export function connect(_app) {}

/**
 * @param {App} _app
 * @param {string} _fragment
 */
export async function follow(_app, _fragment) {}
