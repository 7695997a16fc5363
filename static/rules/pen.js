// The state to draw with, in rules that have more than two.
import { byId, setOptions } from "../dom.js";
import { t } from "../i18n.js";
import { stateColour } from "./colours.js";

/** @import { App } from "../app.js" */
/** @import { Rule } from "./types" */

/**
 * @param {Rule} rule
 * @param {string} state
 */
function usualName({ family }, state) {
  if (family === "file") return "";
  if (family === "history") return t(`state.history${state}`);
  return t(state === "1" ? "state.alive" : "state.dying");
}

/** @param {App} app */
export function connectPen(app) {
  const select = byId("pen-state", HTMLSelectElement);
  let listed = "";
  select.addEventListener("change", () => {
    app.penState = Number(select.value);
    app.tool = "draw";
    app.refresh();
  });

  /**
   * @param {Rule} rule
   * @param {(state: string) => string | undefined} nameOf
   */
  const list = (rule, nameOf) => {
    const states = Array.from({ length: rule.states - 1 }, (_, index) => String(index + 1));
    /** @param {string} state */
    const label = (state) => [state, nameOf(state)].filter(Boolean).join(" · ");
    setOptions(select, states, label, String(app.penState));
  };

  /**
   * @param {Rule} rule
   * @param {string} key
   */
  const listFromFile = async (rule, key) => {
    const { names, builtIn } = await app.ask("rules.state_names");
    if (key !== listed) return;
    list(rule, (state) => (builtIn ? t(`state.${rule.name}.${state}`) : names[state]));
  };

  return () => {
    const rule = app.status?.rule;
    if (!rule) return;
    const key = [rule.family, rule.states, rule.version, document.documentElement.lang].join();
    if (key !== listed) {
      listed = key;
      if (app.penState >= rule.states) app.penState = 1;
      list(rule, (state) => usualName(rule, state));
      // Without their names, the states still have their numbers.
      if (rule.family === "file") listFromFile(rule, key).catch(() => {});
      byId("pen").hidden = rule.states === 2;
    }
    if (select.value !== String(app.penState)) select.value = String(app.penState);
    byId("pen-colour").style.background = `rgb(${stateColour(rule, app.penState).join()})`;
  };
}
