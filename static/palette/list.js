// The list of keys.
import { byId, make } from "../dom.js";
import { t } from "../i18n.js";
import { describeKey } from "../keys.js";
import { Dialog } from "../panels/dialog.js";
import { labelOf } from "../perform.js";

/** @import { App } from "../app.js" */

const GROUPS = [
  "time",
  "draw",
  "select",
  "floating",
  "measure",
  "view",
  "cursor",
  "inspect",
  "notes",
  "layers",
  "other",
];
const MOST_KEYS = 5;
const dialog = new Dialog("keys");

/** @param {App} app */
export function showKeys(app) {
  const sections = GROUPS.map((heading) => {
    const rows = Object.entries(app.actions).flatMap(([name, action]) => {
      const keys = action.keys ?? action.browserKeys;
      if (!keys?.length || (action.group ?? "other") !== heading) return [];
      const listed = keys.length > MOST_KEYS ? [`${keys[0]} … ${keys.at(-1)}`] : keys;
      const signs = listed.map((key) => make("kbd", {}, describeKey(key)));
      return make("div", {}, make("dt", {}, labelOf(app, name, action)), make("dd", {}, ...signs));
    });
    const title = make("h3", { className: "caption" }, t(`keys.${heading}`));
    return make("div", {}, title, make("dl", {}, ...rows));
  });
  byId("keys-list").replaceChildren(...sections);
  dialog.show(() => {});
}
