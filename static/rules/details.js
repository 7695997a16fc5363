// What the rule picker says about the rule that is typed or chosen.
import { all, byId } from "../dom.js";
import { formatCount, t } from "../i18n.js";

/** @import { Explained, Ranges, Verdicts } from "../python/protocol" */

const HALVES = /** @type {const} */ (["birth", "survival"]);

/** @param {...(string | Node)} content */
export function button(...content) {
  const element = Object.assign(document.createElement("button"), { type: "button" });
  element.append(...content);
  return element;
}

/** @param {Ranges} rule */
function describeLarger({ radius, shape, middle, size, birth, survival }) {
  /** @param {Ranges["birth"]} spans */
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
 * @param {Explained} explained
 * @param {(half: keyof Verdicts, count: number) => void} onToggle
 */
export function showDetails({ rule, details }, onToggle) {
  const { counts, larger, hasB0, neighbours = 0 } = details;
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
  const { states } = rule;
  const notes = [
    larger && describeLarger(larger),
    rule.family !== "twoState" && t(`rule.note.${rule.family}`, { states, neighbours }),
    rule.family !== "file" && !larger && rule.suffix && t(`rule.note.${rule.suffix}`),
    counts && HALVES.some((half) => counts[half].includes("some")) && t("rule.note.letters"),
    hasB0 && t("rule.note.b0"),
  ];
  byId("rule-note").textContent = notes.filter(Boolean).join(" ");
}

/**
 * The same births and survivals, plain or with the states of History and the like.
 * @param {Explained} explained
 * @param {(scheme: string) => void} onChoose
 */
export function showVariants({ rule, variants }, onChoose) {
  const group = byId("rule-variants");
  const row = /** @type {HTMLElement} */ (group.lastElementChild);
  group.hidden = !variants.twoState;
  Object.keys(variants).forEach((scheme, at) => {
    const choice = all("button", row)[at] ?? row.appendChild(button());
    choice.textContent = t(`rule.variant.${scheme}`);
    choice.ariaPressed = String(scheme === rule.family);
    choice.onclick = () => onChoose(scheme);
  });
}
