// The letters of an isotropic rule, as pictures that switch them on and off.
import { all, byId, make } from "../dom.js";
import { t } from "../i18n.js";

/** @import { Arrangement, Explained, Verdicts } from "../python/protocol" */

const SQUARE = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));

/** The number of neighbours whose letters are shown. */
let shownCount = 3;

/**
 * @param {Arrangement} arrangement
 * @param {boolean} isAlive the cell in the middle
 * @param {boolean} isHexagonal
 */
function picture({ cells }, isAlive, isHexagonal) {
  const places = SQUARE.filter(({ dx, dy }) => !isHexagonal || dx * dy !== -1).map(({ dx, dy }) => {
    const isMiddle = !dx && !dy;
    const lives = isMiddle ? isAlive : cells.some(([x, y]) => x === dx && y === dy);
    const place = make("i", { className: `${lives ? "alive" : ""} ${isMiddle ? "middle" : ""}` });
    place.style.translate = `${112 * (dx - (isHexagonal ? dy / 2 : 0))}% ${112 * dy}%`;
    return place;
  });
  const className = isHexagonal ? "arrangement hexagonal" : "arrangement";
  return make("span", { className, ariaHidden: "true" }, ...places);
}

/**
 * Buttons are kept while they stand for the same, so that the one just pressed keeps the focus.
 * @param {HTMLElement} row
 * @param {string} subject
 * @param {() => HTMLElement[]} makeButtons
 */
function buttonsOf(row, subject, makeButtons) {
  if (row.dataset.subject !== subject) row.replaceChildren(...makeButtons());
  row.dataset.subject = subject;
  return all("button", row);
}

/**
 * @param {Explained} explained
 * @param {(half: keyof Verdicts, count: number, letter: string) => void} onToggle
 */
export function showArrangements(explained, onToggle) {
  const { arrangements = [] } = explained.details;
  const { suffix } = explained.rule;
  const counts = [...new Set(arrangements.map(({ count }) => count))];
  byId("rule-letters").hidden = !counts.length;
  if (!counts.includes(shownCount)) shownCount = 3;

  const tabs = () => counts.map((count) => make("button", { type: "button" }, String(count)));
  buttonsOf(byId("rule-letter-counts"), counts.join(), tabs).forEach((tab, at) => {
    tab.ariaPressed = String(counts[at] === shownCount);
    tab.onclick = () => {
      shownCount = Number(counts[at]);
      showArrangements(explained, onToggle);
    };
  });

  const shown = arrangements.filter(({ count }) => count === shownCount);
  for (const half of /** @type {const} */ (["birth", "survival"])) {
    const toggles = () =>
      shown.map((it) => {
        const drawn = picture(it, half === "survival", suffix === "H");
        return make("button", { type: "button" }, drawn, `${it.count}${it.letter}`);
      });
    const row = byId(`rule-letters-${half}`);
    buttonsOf(row, `${shown.length} ${shownCount}${suffix}`, toggles).forEach((toggle, at) => {
      const { count, letter, [half]: isOn } = /** @type {Arrangement} */ (shown[at]);
      toggle.ariaPressed = String(isOn);
      toggle.title = t(`rule.letter.${half}`, { arrangement: `${count}${letter}` });
      toggle.onclick = () => onToggle(half, count, letter);
    });
  }
}
