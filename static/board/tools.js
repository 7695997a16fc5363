// What a pointer does on the canvas. A feature adds its tool to `app.tools`, and its action here.

/** @import { Action } from "../actions.js" */
/** @typedef {{x: number, y: number}} Point in device pixels from the canvas's top-left */
/**
 * @typedef {object} Gesture
 * @property {(path: Point[]) => void} move
 * @property {(lift: PointerEvent) => void} [end]
 * @property {() => void} [cancel] by Esc, by the system, or by a second finger that makes it a pinch
 */
/** @typedef {(start: Point, event: PointerEvent) => Gesture} Tool */

/**
 * @param {string} name
 * @param {string[]} keys
 * @returns {Action}
 */
export function toolAction(name, keys) {
  return {
    keys,
    pressed: (app) => app.tool === name,
    run(app) {
      app.tool = name;
      app.refresh();
    },
  };
}
