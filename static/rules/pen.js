// The state to draw with, in rules that have more than two.
import { darkScheme } from "../board/colours.js";
import { byId, setOptions } from "../dom.js";
import { stateColour } from "./colours.js";
import { stateNames } from "./names.js";

/** @import { App } from "../app.js" */
/** @import { RuleFacts } from "../python/protocol" */

/** @param {App} app */
export function connectPen(app) {
  const select = byId("pen-state", HTMLSelectElement);
  let listed = "";
  select.addEventListener("change", () => {
    app.penState = Number(select.value);
    if (app.tool !== "line") app.tool = "draw";
    app.refresh();
  });
  darkScheme.addEventListener("change", () => app.repaint());

  /**
   * @param {RuleFacts} rule
   * @param {string} key
   */
  const list = async (rule, key) => {
    // Without their names, the states still have their numbers.
    const nameOf = await stateNames(app).catch(() => () => "");
    if (key !== listed) return;
    const states = Array.from({ length: rule.states - 1 }, (_, index) => String(index + 1));
    /** @param {string} state */
    const label = (state) => [state, nameOf(Number(state))].filter(Boolean).join(" · ");
    setOptions(select, states, label, String(app.penState));
  };

  return () => {
    const rule = app.status?.rule;
    if (!rule) return;
    const key = [rule.family, rule.states, rule.version, document.documentElement.lang].join();
    if (key !== listed) {
      listed = key;
      if (app.penState >= rule.states) app.penState = 1;
      list(rule, key);
      byId("pen").hidden = rule.states === 2;
    }
    if (select.value !== String(app.penState)) select.value = String(app.penState);
    byId("pen-colour").style.background = `rgb(${stateColour(rule, app.penState).join()})`;
  };
}
