// Every action and setting, found by a part or a form of its name, or by another word for it.
import { all, byId, make } from "../dom.js";
import { isKnown, t } from "../i18n.js";
import { describeKey } from "../keys.js";
import { Dialog } from "../panels/dialog.js";
import { isEnabled, labelOf, perform } from "../perform.js";
import { inAnyForm, plain } from "../words.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

const dialog = new Dialog("palette");
const field = byId("palette-text", HTMLInputElement);
const list = byId("palette-list");

/**
 * Each choice of each list in the menu, as an action.
 * @returns {[string, Action][]}
 */
function settings() {
  const lists = /** @type {HTMLSelectElement[]} */ (all("#menu select"));
  return lists.flatMap((list) =>
    [...list.options].map(({ value, text }) => [
      `${list.id}-${value}`,
      {
        enabled: () => !list.disabled,
        label: () => `${t(`menu.${list.id}`)}: ${text}`,
        run() {
          list.value = value;
          list.dispatchEvent(new Event("change"));
        },
      },
    ]),
  );
}

/**
 * What can be done now comes first, and a match at the start of a word before one inside it.
 * The catalogue's `words.<action>` lists other words that people look for it by.
 * @param {App} app
 * @param {string} wish
 */
function search(app, wish) {
  const words = plain(wish).split(" ");
  /** @param {string} text */
  const hasWords = (text) =>
    words.every((word) => plain(text).includes(word) || inAnyForm(word).test(plain(text)));
  /** @param {string} text */
  const startsWords = (text) => words.every((word) => ` ${plain(text)}`.includes(` ${word}`));
  return [...Object.entries(app.actions), ...settings()]
    .flatMap(([name, action]) => {
      const label = labelOf(app, name, action);
      const others = isKnown(`words.${name}`) ? t(`words.${name}`) : "";
      if (action.isKeyOnly || !hasWords(`${label} ${name} ${others}`)) return [];
      const enabled = isEnabled(app, action);
      const starts = plain(label).startsWith(plain(wish));
      const fits = [starts, startsWords(label), startsWords(`${label} ${others}`)];
      const rank = 4 * Number(enabled) + fits.filter(Boolean).length;
      return { name, action, label, enabled, rank };
    })
    .sort((a, b) => b.rank - a.rank);
}

/** @param {App} app */
export function showPalette(app) {
  let found = search(app, "");
  let chosen = 0;

  /** @param {number} index */
  const choose = (index) => {
    chosen = (index + found.length) % found.length;
    for (const [at, row] of [...list.children].entries()) row.ariaSelected = String(at === chosen);
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
    field.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  };
  /** @param {number} index */
  const run = (index) => {
    const entry = found[index];
    if (!entry?.enabled) return;
    dialog.close();
    app.screen.canvas.focus({ preventScroll: true });
    perform(app, entry.action);
  };
  const fill = () => {
    found = search(app, field.value);
    const rows = found.map(({ name, action, label, enabled }, index) => {
      const keys = (action.keys ?? []).slice(0, 1).map((key) => make("kbd", {}, describeKey(key)));
      const state = { id: `palette-${name}`, role: "option", ariaDisabled: String(!enabled) };
      return make("div", { ...state, onclick: () => run(index) }, label, ...keys);
    });
    list.replaceChildren(...rows);
    list.hidden = !rows.length;
    field.ariaExpanded = String(!list.hidden);
    byId("palette-none").hidden = !list.hidden;
    choose(0);
  };

  field.value = "";
  field.oninput = fill;
  field.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    choose(chosen + step);
  };
  dialog.show(() => run(chosen));
  fill();
}
