// The colour of each state of a rule.
import { darkScheme, mix, rgb } from "../board/colours.js";

/** @import { Rgb } from "../board/colours.js" */
/** @import { RuleFacts } from "../python/protocol" */

/**
 * @param {RuleFacts} rule
 * @param {number} state
 * @returns {Rgb}
 */
export function stateColour(rule, state) {
  const own = rule.colours?.[darkScheme.matches ? 1 : 0]?.slice(6 * state - 6, 6 * state);
  if (own) {
    const value = Number.parseInt(own, 16);
    return [value >> 16, (value >> 8) & 255, value & 255];
  }
  if (rule.family === "history") {
    return rgb(["board", "cell", "trail", "seam-down", "faded", "dying", "wall"][state] ?? "wall");
  }
  if (state === 1) return rgb("cell");
  return mix("dying", "faded", rule.states > 3 ? (state - 2) / (rule.states - 3) : 0.25);
}

/**
 * Rules with the same key have the same colours.
 * @param {RuleFacts} rule
 */
export function coloursKey(rule) {
  return `${rule.family} ${rule.states} ${rule.version}`;
}
