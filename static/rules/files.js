/** @import { App } from "../app.js" */

/**
 * @template T
 * @param {App} _app
 * @param {() => Promise<T>} read a request that reads a pattern, which may be made again
 */
export function withRuleFiles(_app, read) {
  return read();
}
