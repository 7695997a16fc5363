/** @import { App } from "../app.js" */

/**
 * Let a pattern float over the board until the user puts it down.
 * @param {App} app
 * @param {string | Uint8Array} source in any format
 */
export async function floatPattern(app, source) {
  await app.load(source);
}
