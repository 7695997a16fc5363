// One action for the four arrow keys.

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */
/** @import { Cell } from "../board/camera.js" */

const DIRECTIONS = { Left: [-1n, 0n], Right: [1n, 0n], Up: [0n, -1n], Down: [0n, 1n] };

/**
 * @param {string} modifier
 * @param {Action["enabled"]} enabled
 * @param {(app: App, by: Cell) => unknown} move
 * @returns {Action}
 */
export function arrows(modifier, enabled, move) {
  return {
    keys: Object.keys(DIRECTIONS).map((direction) => `${modifier}Arrow${direction}`),
    repeats: true,
    isKeyOnly: true,
    enabled,
    run(app, press) {
      const [, [x = 0n, y = 0n] = []] =
        Object.entries(DIRECTIONS).find(([direction]) => press?.key.endsWith(direction)) ?? [];
      return move(app, { x, y });
    },
  };
}
