// What buttons, keys and the palette all need to know about an action.
import { t } from "./i18n.js";
import { reportError } from "./panels/toasts.js";

/** @import { Action, Press } from "./actions.js" */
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
 * @param {Press} [press] if it was by a key
 */
export async function perform(app, action, press) {
  try {
    await action.run(app, press);
  } catch (error) {
    reportError(error);
  }
}
