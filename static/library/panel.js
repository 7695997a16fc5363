/** @import { App } from "../app.js" */

/** @param {App} _app */
export function connect(_app) {}

/**
 * @param {App} _app
 * @param {File} _file
 */
export async function openZip(_app, _file) {}
