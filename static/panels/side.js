// The panel beside the board. Each of its tabs is loaded when it is first shown.
import { keepWholeInView } from "../board/following.js";
import { all, byId } from "../dom.js";
import { reportError } from "./toasts.js";

/** @import { App } from "../app.js" */
/** @typedef {typeof import("../main.js").PANELS} Panels */
/** @typedef {keyof Panels} PanelName */

/** @type {Panels} */
let panels;
/** @type {Map<PanelName, Promise<unknown>>} */
const connected = new Map();

/**
 * @param {App} app
 * @param {PanelName | null} name
 */
function display(app, name) {
  if (name && name !== app.panel && app.isReady) keepWholeInView(app).catch(reportError);
  app.panel = name;
  byId("side").hidden = !name;
  byId("side").dataset.showing = name ?? "";
  for (const tab of all("[data-panel]")) {
    const isShown = tab.dataset.panel === name;
    tab.ariaSelected = String(isShown);
    tab.tabIndex = isShown ? 0 : -1;
    byId(`${tab.dataset.panel}-panel`).hidden = !isShown;
  }
  app.refresh();
}

/**
 * @template {PanelName} Name
 * @param {App} app
 * @param {Name} name
 * @returns {Promise<Awaited<ReturnType<Panels[Name]>>>} the tab's module
 */
export async function showPanel(app, name) {
  display(app, name);
  const module = await panels[name]();
  if (!connected.has(name)) connected.set(name, Promise.resolve(module.connect(app)));
  await connected.get(name);
  app.refresh();
  return /** @type {Awaited<ReturnType<Panels[Name]>>} */ (module);
}

/** @param {App} app */
export function closePanel(app) {
  if (byId("side").contains(document.activeElement)) app.screen.canvas.focus();
  display(app, null);
}

/**
 * @param {App} app
 * @param {Panels} loaders
 */
export function connectSide(app, loaders) {
  panels = loaders;
  const tabs = all("[data-panel]");
  for (const [index, tab] of tabs.entries()) {
    const name = /** @type {PanelName} */ (tab.dataset.panel);
    tab.addEventListener("click", () => showPanel(app, name).catch(reportError));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (!next) return;
      event.stopPropagation();
      next.focus();
      next.click();
    });
  }
}
