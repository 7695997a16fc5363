// The menu's choices of theme, colouring and major grid lines.
import { useMajorLines } from "../board/cells.js";
import { useTheme } from "../board/colours.js";
import { COLOURINGS } from "../board/picture.js";
import { byId, setOptions } from "../dom.js";
import { onLanguageChange, t } from "../i18n.js";
import { readPreference, savePreference } from "../preferences.js";
import { reportError } from "./toasts.js";

/** @import { App } from "../app.js" */

/**
 * @param {string} name
 * @param {string[]} values the first is the default
 * @param {(value: string) => void} use
 */
function connectChoice(name, values, use) {
  const select = byId(name, HTMLSelectElement);
  /** @param {string} [chosen] */
  const list = (chosen) => setOptions(select, values, (value) => t(`${name}.${value}`), chosen);
  list(readPreference(name) ?? "");
  onLanguageChange(list);
  use(select.value);
  select.addEventListener("change", () => {
    savePreference(name, select.value);
    use(select.value);
  });
}

/** @param {App} app */
export function connectAppearance(app) {
  connectChoice("theme", ["system", "light", "dark"], useTheme);
  connectChoice("colouring", COLOURINGS, (colouring) => {
    app.screen.colourBy(colouring);
    if (app.isReady) app.call("redraw").catch(reportError);
  });
  connectChoice("major", ["0", "5", "8", "10", "16", "50", "100"], (apart) => {
    useMajorLines(Number(apart));
    app.repaint();
  });
}

/**
 * For the palette: go on to a choice's next value.
 * @param {string} name
 */
export function cycle(name) {
  const select = byId(name, HTMLSelectElement);
  select.selectedIndex = (select.selectedIndex + 1) % select.length;
  select.dispatchEvent(new Event("change"));
}
