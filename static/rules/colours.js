// The colour of each dot of a picture, as life/pictures/colours.py gives it.
import { darkScheme, fromHex, rgb } from "../board/colours.js";
import FAR_COLOURS from "../board/far-colours.json";

/** @import { Rgb } from "../board/colours.js" */
/** @import { RuleFacts } from "../python/protocol" */

/**
 * @param {string[] | null | undefined} colours for each theme, six hex digits a dot from 1
 * @param {number} dot
 * @returns {Rgb}
 */
function lookUp(colours, dot) {
  const digits = colours?.[darkScheme.matches ? 1 : 0]?.slice(6 * dot - 6, 6 * dot);
  return digits ? fromHex(digits) : rgb("cell");
}

/**
 * @param {RuleFacts | null | undefined} rule
 * @param {number} state
 */
export function stateColour(rule, state) {
  return lookUp(rule?.colours, state);
}

/** @param {number} fullness */
export function densityColour(fullness) {
  return lookUp(FAR_COLOURS, fullness);
}

/**
 * Rules with the same key have the same states and colours.
 * @param {RuleFacts} rule
 */
export function coloursKey(rule) {
  return `${rule.states} ${rule.version}`;
}
