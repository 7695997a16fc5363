// The rule picker. It only writes notation: Python says what any notation means.
import { all, byId } from "../dom.js";
import { t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";

/** @import { App } from "../app.js" */
/** @import { RuleDetails } from "./types" */

/** The catalogue has a name and a description for each. */
const FEATURED = {
  life: "B3/S23",
  highLife: "B36/S23",
  dayAndNight: "B3678/S34678",
  seeds: "B2/S",
  withoutDeath: "B3/S012345678",
  maze: "B3/S12345",
  diamoeba: "B35678/S5678",
  replicator: "B1357/S1357",
  briansBrain: "/2/3",
  starWars: "345/2/4",
  leapLife: "B2n3/S23-q",
  hexagonal: "B2/S34H",
  vonNeumann: "B13/S012V",
  history: "LifeHistory",
  wolfram: "W30",
};
const HALVES = /** @type {const} */ (["birth", "survival"]);

const dialog = new Dialog("rule");
const input = byId("rule-text", HTMLInputElement);

/**
 * The rule's notation with one count switched on or off. Letters on other counts are kept.
 * @param {RuleDetails} rule
 * @param {"birth" | "survival"} half
 * @param {number} count
 */
function toggled(rule, half, count) {
  const name = rule.name.replace(/^Life/, "B3/S23");
  const isFirst = (half === "birth") === (rule.family !== "generations");
  const place = isFirst ? /^(B?)([0-9a-z-]*)/ : /(\/S?)([0-9a-z-]*)/;
  return name.replace(place, (_, prefix, counts) => {
    const others = counts.replace(new RegExp(`${count}[a-z-]*`), "");
    return prefix + others + (rule[half][count] === "all" ? "" : count);
  });
}

/**
 * @param {RuleDetails} rule
 * @param {(half: "birth" | "survival", count: number) => void} onToggle
 */
function showDetails(rule, onToggle) {
  const hasCounts = !/^(MAP|W)/.test(rule.name);
  for (const half of HALVES) {
    const group = byId(`rule-${half}`);
    const row = /** @type {HTMLElement} */ (group.lastElementChild);
    group.hidden = !hasCounts;
    // Buttons are kept where possible, so that the one just pressed keeps the focus.
    if (row.children.length !== rule[half].length) {
      row.replaceChildren(...rule[half].map((_, count) => button(String(count))));
    }
    all("button", row).forEach((toggle, count) => {
      toggle.ariaPressed = { all: "true", some: "mixed", none: "false" }[
        rule[half][count] ?? "none"
      ];
      toggle.onclick = () => onToggle(half, count);
    });
  }
  const notes = [
    rule.suffix && t(`rule.note.${rule.suffix}`),
    rule.family !== "twoState" && t(`rule.note.${rule.family}`, { states: rule.states }),
    hasCounts && HALVES.some((half) => rule[half].includes("some")) && t("rule.note.letters"),
    rule.birth[0] === "all" && t("rule.note.b0"),
  ];
  byId("rule-note").textContent = notes.filter(Boolean).join(" ");
  for (const entry of all("#rule-list button")) {
    entry.ariaPressed = String(entry.dataset.notation === rule.name);
  }
}

/** @param {...(string | Node)} content */
function button(...content) {
  const element = Object.assign(document.createElement("button"), { type: "button" });
  element.append(...content);
  return element;
}

/**
 * @param {string} tag
 * @param {string} textContent
 */
function part(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

/** @param {App} app */
export function showRule(app) {
  /** @type {RuleDetails} */
  let shown;
  // Each toggle builds on Python's answer to the one before, however fast they are pressed.
  let answered = Promise.resolve();

  /** @param {() => string} notation */
  const choose = (notation) => {
    answered = answered.then(() =>
      dialog.attempt(async () => {
        const wish = notation();
        input.value = wish;
        const { name } = await explain(wish);
        if (input.value === wish) input.value = name;
      }),
    );
  };
  /** @param {string} notation */
  const explain = async (notation) => {
    const rule = await app.ask("rules.explain_rule", { notation });
    if (input.value === notation) {
      shown = rule;
      showDetails(rule, (half, count) => choose(() => toggled(shown, half, count)));
    }
    return rule;
  };

  byId("rule-list").replaceChildren(
    ...Object.entries(FEATURED).map(([key, notation]) => {
      const [name, description] = [t(`rules.${key}`), t(`rules.${key}.note`)];
      const entry = button(part("span", name), part("code", notation), part("small", description));
      entry.dataset.notation = notation;
      entry.onclick = () => choose(() => notation);
      return entry;
    }),
  );
  // Half-typed notation is no mistake yet, so its errors wait for Apply.
  input.oninput = () =>
    explain(input.value).then(
      () => dialog.setError(""),
      () => {},
    );
  dialog.show(async () => {
    await answered;
    const outcome = await app.callNow("rules.set_rule", { notation: input.value });
    dialog.close();
    const namesABoard = input.value.includes(":");
    if (namesABoard) await app.present(outcome);
    else app.announce(outcome);
  });
  choose(() => app.status?.rule.name ?? "");
}
