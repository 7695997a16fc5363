// Small things that every page of the lesson says.
import { make } from "../dom.js";
import { plural, t } from "../i18n.js";

/** @import { Story } from "./types" */

/**
 * One of the catalogue's own sentences, in which `backticks` stand round code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

/** @param {number} count */
export function neighbours(count) {
  return plural("learn.neighbours", count);
}

/** @param {Omit<Story, "value">} story */
export function tell(story) {
  return t(`learn.fate.${story.fate}`, { ...story, neighbours: neighbours(story.count) });
}
