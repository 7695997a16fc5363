// What buttons, keys and the palette all need to know about an action, and when it may run.
import { t } from "./i18n.js";
import { reportError } from "./panels/toasts.js";

/** @import { Action, Press } from "./actions.js" */
/** @import { App } from "./app.js" */

const TURN_MILLISECONDS = 400;

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();
let waiting = 0;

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

/**
 * Whether earlier input has yet to take effect.
 * @param {App} app
 */
export function isBehind(app) {
  return waiting > 0 || (app.isBusy && !app.hasLongWork);
}

/**
 * What a key or a paste does can depend on what came before it, as Copy does on Select all. So each
 * waits until earlier ones and earlier calls have had their effect, but never for long work.
 * @param {App} app
 * @param {() => Promise<unknown>} deed
 */
export function inTurn(app, deed) {
  const run = () =>
    Promise.race([
      deed().catch(reportError),
      new Promise((resolve) => setTimeout(resolve, TURN_MILLISECONDS)),
    ]);
  const turn = isBehind(app) ? earlier.then(() => app.caughtUp()).then(run) : run();
  waiting++;
  earlier = turn.finally(() => waiting--);
}
