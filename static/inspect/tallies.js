// Rows of objects: a picture, a name and a count.
import { drawThumbnail } from "../board/bitmap.js";
import { make } from "../dom.js";
import { formatCount, t } from "../i18n.js";

/** @import { Row, RuleFacts } from "../python/protocol" */

/** @param {string} speed such as "c/4 diagonal" */
export function speedText(speed) {
  const [rate = "", direction] = speed.split(" ");
  return direction ? t(`identify.${direction}`, { speed: rate }) : rate;
}

/** @param {Row} tally */
export function sortText({ type, period, speed }) {
  return speed ? speedText(speed) : t(`identify.${type}`, { period: formatCount(period) });
}

/**
 * @template {"div" | "button"} Tag
 * @param {Tag} tag
 * @param {Row} tally
 */
export function tallyRow(tag, tally) {
  const name = tally.nameKey ? make("span", {}, t(tally.nameKey)) : make("code", {}, tally.code);
  const row = make(tag, {});
  Object.assign(row, { className: "tally", title: tally.code }).append(
    make("canvas", { ariaHidden: "true" }),
    make("span", {}, name, make("small", {}, sortText(tally))),
    make("b", {}, formatCount(tally.count)),
  );
  return row;
}

/**
 * @param {HTMLElement} list in the page, with a row for each tally
 * @param {Row[]} tallies
 * @param {RuleFacts | undefined} rule
 */
export function drawTallies(list, tallies, rule) {
  const canvases = list.querySelectorAll("canvas");
  for (const [at, { picture }] of tallies.entries()) {
    if (canvases[at]) drawThumbnail(canvases[at], picture, rule);
  }
}
