// The colour of each state of a rule.
import { mix, rgb } from "../board/colours.js";

/** @import { Rule } from "./types" */

/**
 * @param {Rule} rule
 * @param {number} state
 */
export function stateColour(rule, state) {
  if (rule.family === "history") {
    return rgb(["board", "cell", "trail", "seam-down", "faded", "dying", "wall"][state] ?? "wall");
  }
  if (state === 1) return rgb("cell");
  return mix("dying", "faded", rule.states > 3 ? (state - 2) / (rule.states - 3) : 0.25);
}

/**
 * Rules with the same key have the same colours.
 * @param {Rule} rule
 */
export function coloursKey(rule) {
  return `${rule.family} ${rule.states}`;
}
