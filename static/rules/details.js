// What the rule picker says about the rule that is typed or chosen.
import { all, byId } from "../dom.js";
import { formatCount, t } from "../i18n.js";

/** @import { Counts, Larger, RuleDetails } from "./types" */

const HALVES = /** @type {const} */ (["birth", "survival"]);

/** @param {...(string | Node)} content */
export function button(...content) {
  const element = Object.assign(document.createElement("button"), { type: "button" });
  element.append(...content);
  return element;
}

/**
 * The rule's notation with one count switched on or off. Letters on other counts are kept.
 * @param {RuleDetails} rule
 * @param {keyof Counts} half
 * @param {number} count
 */
export function toggled(rule, half, count) {
  const name = rule.name.replace(/^Life/, "B3/S23");
  const isFirst = (half === "birth") === (rule.family !== "generations");
  const place = isFirst ? /^(B?)([0-9a-z-]*)/ : /(\/S?)([0-9a-z-]*)/;
  return name.replace(place, (_, prefix, counts) => {
    const others = counts.replace(new RegExp(`${count}[a-z-]*`), "");
    return prefix + others + (rule.counts?.[half][count] === "all" ? "" : count);
  });
}

/** @param {Larger} rule */
function describeLarger({ radius, shape, middle, size, birth, survival }) {
  /** @param {Larger["birth"]} spans */
  const listed = (spans) =>
    spans
      .map((ends) => [...new Set(ends)].map((end) => formatCount(end)).join("–\u2060"))
      .join(", ") || t("rule.note.never");
  return [
    t(`rule.note.shape${shape}`, { radius }),
    t(middle ? "rule.note.withMiddle" : "rule.note.withoutMiddle", { size: formatCount(size) }),
    t("rule.note.spans", { birth: listed(birth), survival: listed(survival) }),
  ].join(" ");
}

/**
 * @param {RuleDetails} rule
 * @param {(half: keyof Counts, count: number) => void} onToggle
 */
export function showDetails(rule, onToggle) {
  const counts = /^(MAP|W)/.test(rule.name) ? undefined : rule.counts;
  for (const half of HALVES) {
    const group = byId(`rule-${half}`);
    const row = /** @type {HTMLElement} */ (group.lastElementChild);
    const verdicts = counts?.[half] ?? [];
    group.hidden = !counts;
    // Buttons are kept where possible, so that the one just pressed keeps the focus.
    if (row.children.length !== verdicts.length) {
      row.replaceChildren(...verdicts.map((_, count) => button(String(count))));
    }
    all("button", row).forEach((toggle, count) => {
      toggle.ariaPressed = { all: "true", some: "mixed", none: "false" }[verdicts[count] ?? "none"];
      toggle.onclick = () => onToggle(half, count);
    });
  }
  const { states, neighbours = 0 } = rule;
  const notes = [
    rule.larger && describeLarger(rule.larger),
    rule.family !== "twoState" && t(`rule.note.${rule.family}`, { states, neighbours }),
    rule.family !== "file" && rule.suffix && t(`rule.note.${rule.suffix}`),
    counts && HALVES.some((half) => counts[half].includes("some")) && t("rule.note.letters"),
    rule.counts?.birth[0] === "all" && t("rule.note.b0"),
  ];
  byId("rule-note").textContent = notes.filter(Boolean).join(" ");
}
