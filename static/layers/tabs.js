// The bar with a tab for each open board.
import { byId, setOptions } from "../dom.js";
import { t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { Beside } from "./beside.js";
import { Difference } from "./difference.js";
import { closeLayer, compare, frontIndex, otherIndex, switchTo } from "./layers.js";

/** @import { App } from "../app.js" */
/** @import { LayerFacts } from "../python/protocol" */

const list = byId("layer-list");
const choice = byId("compare-with", HTMLSelectElement);

/**
 * @param {App} app
 * @param {LayerFacts} layer
 * @param {number} at
 */
function makeTab(app, layer, at) {
  const template = byId("layer-tab", HTMLTemplateElement);
  const tab = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const [open, close] = tab.querySelectorAll("button");
  if (!open || !close) return tab;
  const name = layer.name || t("untitled");
  open.querySelector("b")?.append(`${at + 1}`);
  open.querySelector("span")?.append(name);
  open.title = `${name} · ${layer.rule} (${(at + 1) % 10})`;
  open.ariaCurrent = at === frontIndex(app) ? "true" : null;
  tab.classList.toggle("compared", at === otherIndex(app));
  close.title = close.ariaLabel = t("layers.close", { name });
  open.onclick = ({ detail }) => {
    // After a click, Enter and Space should go on playing and stepping.
    if (detail) app.screen.canvas.focus({ preventScroll: true });
    switchTo(app, layer).catch(reportError);
  };
  // By the second click of a double one, another tab has moved under the pointer.
  close.onclick = ({ detail }) => void (detail > 1 || closeLayer(app, layer).catch(reportError));
  open.onauxclick = ({ button }) =>
    void (button === 1 && closeLayer(app, layer).catch(reportError));
  return tab;
}

function scrollToFront() {
  const tab = list.querySelector("[aria-current]")?.parentElement;
  tab?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {App} app */
function showTabs(app) {
  const { layers = [], comparison } = app.status ?? {};
  const hadFocus = list.contains(document.activeElement);
  byId("layers").hidden = !layers.length;
  list.replaceChildren(...layers.map((layer, at) => makeTab(app, layer, at)));
  const front = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  scrollToFront();
  if (hadFocus) (front ?? app.screen.canvas).focus({ preventScroll: true });

  const names = new Map(
    layers.map((it, at) => [`${it.key}`, `${at + 1}  ${it.name || t("untitled")}`]),
  );
  names.delete(`${layers[frontIndex(app)]?.key}`);
  setOptions(choice, [...names.keys()], (key) => names.get(key) ?? "", `${comparison?.other}`);
  byId("compare-options").hidden = !comparison;
  byId("compare-choice").hidden = names.size < 2;
}

/** @param {App} app */
export function connect(app) {
  choice.onchange = () => compare(app, { other: Number(choice.value) }).catch(reportError);
  new ResizeObserver(scrollToFront).observe(list);
  const [beside, difference] = [new Beside(app), new Difference(app)];
  app.frameQueries["layers.other"] = {
    ask: () => (app.status?.comparison ? beside.wanted() : undefined),
    hear(other) {
      if (other) for (const view of [beside, difference]) view.hear(other);
    },
  };
  let shown = "";
  app.onChange(() => {
    const { layers, comparison } = app.status ?? {};
    const language = document.documentElement.lang;
    const tabs = layers?.map(({ key, name, rule }) => [key, name, rule]);
    const state = JSON.stringify([tabs, frontIndex(app), comparison?.other, language]);
    if (state !== shown) showTabs(app);
    shown = state;
    beside.update();
    difference.update();
    if (comparison?.isBehind) app.refresh();
  });
  app.refresh();
}
