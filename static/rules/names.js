// What a rule and its states are called.
import { isKnown, t } from "../i18n.js";

/** @import { App } from "../app.js" */

/** @param {import("../python/protocol").RuleFacts} rule */
export function ruleTitle({ key, title, name }) {
  return key ? t(`rules.${key}`) : title || name;
}

/**
 * @param {App} app
 * @returns {Promise<(state: number) => string>} gives "" for a state that has no name
 */
export async function stateNames(app) {
  const rule = app.status?.rule;
  if (rule && isKnown(`state.${rule.family}1`)) {
    return (state) => (state ? t(`state.${rule.family}${state}`) : "");
  }
  if (rule?.family !== "file") {
    return (state) => (state ? t(state === 1 ? "state.alive" : "state.dying") : "");
  }
  const { names, builtIn } = await app.ask("rules.state_names");
  return (state) =>
    builtIn && names[state] ? t(`state.${builtIn}.${state}`) : (names[state] ?? "");
}
