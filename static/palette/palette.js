// Every action, found by typing a part of its name.
import { byId, make } from "../dom.js";
import { describeKey } from "../keys.js";
import { Dialog } from "../panels/dialog.js";
import { isEnabled, labelOf, perform } from "../perform.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("palette");
const field = byId("palette-text", HTMLInputElement);
const list = byId("palette-list");

/** @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll("\u0451", "\u0435");

/**
 * What can be done now comes first, and then what starts with the words.
 * @param {App} app
 * @param {string} wish
 */
function search(app, wish) {
  const words = plain(wish).split(/\s+/);
  return Object.entries(app.actions)
    .map(([name, action]) => {
      const label = labelOf(app, name, action);
      const enabled = isEnabled(app, action);
      const rank = 2 * Number(enabled) + Number(plain(label).startsWith(plain(wish.trim())));
      return { name, action, label, enabled, rank };
    })
    .filter(({ name, action, label }) => {
      return !action.isKeyOnly && words.every((word) => plain(`${label} ${name}`).includes(word));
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
