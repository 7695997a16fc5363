import { showBoard } from "./board.js";
import { connectPen } from "./pen.js";
import { showRule } from "./rule.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */
/** @import { RuleFacts } from "../python/protocol" */

/**
 * @param {RuleFacts["family"]} to
 * @returns {Action}
 */
function convert(to) {
  return {
    enabled: (app) => ![to, "generations", "file"].includes(app.status?.rule.family ?? to),
    run: async (app) => app.announce(await app.call("rules.convert", { to })),
  };
}

/** @type {Record<string, Action>} */
export const actions = {
  rule: { run: showRule },
  toPlain: convert("twoState"),
  toHistory: convert("history"),
  toSuper: convert("super"),
  toInvestigator: convert("investigator"),
  board: { run: showBoard },
};

/** @param {App} app */
export function install(app) {
  app.onChange(connectPen(app));
}
