// One board in the list of My boards.
import { drawThumbnail } from "../board/bitmap.js";
import { byId } from "../dom.js";
import { formatCount, formatRoughly, t, translate } from "../i18n.js";

/** @import { Card } from "./boards.js" */
/**
 * @typedef {object} Deeds a deed that is left out has no button
 * @property {() => void} open
 * @property {() => void} export
 * @property {() => void} [stamp]
 * @property {() => void} [keep]
 * @property {() => void} [delete]
 * @property {(name: string) => void} [rename]
 */

/** @param {Card} card */
export function nameOf(card) {
  return card.name || t("untitled");
}

/** @param {string} count */
function short(count) {
  return count.length > 9 ? formatRoughly(Number(count)) : formatCount(count);
}

/**
 * @param {HTMLElement} row
 * @param {string} name
 * @param {(name: string) => void} rename
 */
function askForName(row, name, rename) {
  const field = /** @type {HTMLInputElement} */ (row.querySelector("input"));
  /** @param {boolean} isWanted */
  const finish = (isWanted) => {
    field.onblur = null;
    field.hidden = true;
    const wish = field.value.trim();
    if (isWanted && wish && wish !== name) rename(wish);
  };
  field.onblur = () => finish(true);
  field.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    finish(event.key === "Enter");
    /** @type {HTMLElement} */ (row.querySelector("[data-do=rename]")).focus();
  };
  field.value = name;
  field.hidden = false;
  field.focus();
  field.select();
}

/**
 * @param {Card} card
 * @param {string | null} place catalogue key for where the board is open, if it is
 * @param {Deeds} deeds
 */
export function makeRow(card, place, deeds) {
  const template = byId("boards-row", HTMLTemplateElement);
  const row = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  translate(row);
  const [title, counts, time] = row.querySelectorAll("strong, .hint");
  const { rule, generation, population, savedAt } = card;
  const when = new Date(savedAt).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  title?.append(nameOf(card));
  counts?.append(
    t("boards.facts", { rule, generation: short(generation), population: short(population) }),
  );
  time?.append(place ? t(place) : when);
  drawThumbnail(/** @type {HTMLCanvasElement} */ (row.querySelector("canvas")), card.thumbnail);

  const { rename } = deeds;
  const clicks = { ...deeds, rename: rename && (() => askForName(row, card.name, rename)) };
  for (const button of row.querySelectorAll("button")) {
    const deed = /** @type {keyof Deeds} */ (button.dataset.do);
    // By the second click of a double one, another row may have moved under the pointer.
    button.onclick = ({ detail }) => void (detail > 1 || clicks[deed]?.());
    if (deed !== "open")
      button.title = button.ariaLabel = t(`boards.do.${deed}`, { name: nameOf(card) });
    if (deed === "delete") button.disabled = !clicks[deed];
    else if (!clicks[deed]) button.remove();
  }
  return row;
}
