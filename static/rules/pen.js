// The state to draw with, in rules that have more than two.
import { byId, setOptions } from "../dom.js";
import { t } from "../i18n.js";
import { stateColour } from "./colours.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function connectPen(app) {
  const select = byId("pen-state", HTMLSelectElement);
  let listed = "";
  select.addEventListener("change", () => {
    app.penState = Number(select.value);
    app.tool = "draw";
    app.refresh();
  });
  return () => {
    const rule = app.status?.rule;
    if (!rule) return;
    const key = [rule.family, rule.states, document.documentElement.lang].join();
    if (key !== listed) {
      listed = key;
      if (app.penState >= rule.states) app.penState = 1;
      const states = Array.from({ length: rule.states - 1 }, (_, index) => String(index + 1));
      /** @param {string} state */
      const meaning = (state) =>
        t(
          rule.family === "history"
            ? `state.history${state}`
            : `state.${state === "1" ? "alive" : "dying"}`,
        );
      setOptions(select, states, (state) => `${state} · ${meaning(state)}`, String(app.penState));
      byId("pen").hidden = rule.states === 2;
    }
    byId("pen-colour").style.background = `rgb(${stateColour(rule, app.penState).join()})`;
  };
}
