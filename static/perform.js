// What buttons, keys and the palette all need to know about an action.
import { t } from "./i18n.js";
import { reportError } from "./panels/toasts.js";

/** @import { Action } from "./actions.js" */
/** @import { App } from "./app.js" */

/**
 * @param {string} group
 * @param {Record<string, Action>} actions
 * @returns {Record<string, Action>}
 */
export function inGroup(group, actions) {
  return Object.fromEntries(Object.entries(actions).map(([name, it]) => [name, { group, ...it }]));
}

/**
 * @param {App} app
 * @param {string} name
 * @param {Action} action
 */
export function labelOf(app, name, action) {
  return action.label?.(app) ?? t(`action.${name}`);
}

/**
 * @param {App} app
 * @param {Action} action
 */
export function isEnabled(app, action) {
  return app.isReady && (action.enabled?.(app) ?? true);
}

/**
 * @param {App} app
 * @param {Action} action
 * @param {string} [key] the one that was pressed
 */
export async function perform(app, action, key) {
  try {
    await action.run(app, key);
  } catch (error) {
    reportError(error);
  }
}
