// Connects the table of actions to buttons and keys.
import { ACTIONS } from "./actions.js";
import { all } from "./dom.js";
import { describeKey, keepsKey, keyName } from "./keys.js";
import { reportError } from "./panels/toasts.js";
import { isEnabled, labelOf, perform } from "./perform.js";

/** @import { App } from "./app.js" */

const KEY_WAIT_MILLISECONDS = 400;

/**
 * @param {App} app
 * @param {HTMLElement} button
 */
function connectButton(app, button) {
  const name = `${button.dataset.action}`;
  const action = ACTIONS[name];
  if (!action) throw new Error(`No action ${name}`);
  button.addEventListener("click", (event) => {
    for (const popover of all(":popover-open")) popover.hidePopover();
    // After a click, Enter and Space should go on playing and stepping, not press this again.
    if (event.detail) app.screen.canvas.focus({ preventScroll: true });
    perform(app, action);
  });
  const showsValue = button.matches("#name, .chip, .counter");
  app.onChange(() => {
    const label = labelOf(app, name, action);
    const title = action.keys?.[0] ? `${label} (${describeKey(action.keys[0])})` : label;
    if (button.title !== title) {
      button.title = title;
      if (!showsValue) button.ariaLabel = label;
    }
    button.toggleAttribute("disabled", !isEnabled(app, action));
    const pressed = action.pressed ? String(action.pressed(app)) : null;
    if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
  });
}

/**
 * What a key does can depend on the one before it, as Copy does on Select all. So each waits
 * until the last has had its effect, but never for long work.
 * @param {App} app
 */
function connectKeys(app) {
  /** @type {Promise<unknown>} */
  let earlier = Promise.resolve();
  let waiting = 0;
  /** @param {string} key */
  const actionsOf = (key) => Object.values(ACTIONS).filter(({ keys }) => keys?.includes(key));
  /** @param {string} key */
  const find = (key) => actionsOf(key).find((action) => isEnabled(app, action));
  /** @param {string} key */
  const press = async (key) => {
    const action = document.querySelector("dialog[open]") ? undefined : find(key);
    const effect = action && perform(app, action, key).then(() => app.settle());
    await Promise.race([
      effect,
      new Promise((resolve) => setTimeout(resolve, KEY_WAIT_MILLISECONDS)),
    ]);
  };

  addEventListener("keydown", (event) => {
    const key = keyName(event);
    const action = waiting ? actionsOf(key)[0] : find(key);
    if (!action || event.defaultPrevented || keepsKey(event.target, key)) return;
    event.preventDefault();
    if (event.repeat && (waiting || !action.repeats || app.isStepping)) return;
    // Pause must not wait for the step that it is to stop, nor the palette while its text is typed.
    const isUrgent = key === "Mod+K" || (app.isStepping && ["Enter", "Escape"].includes(key));
    const waits = waiting++ > 0 && !isUrgent;
    const pressed = waits ? earlier.then(() => press(key)) : press(key);
    earlier = pressed.catch(reportError).finally(() => waiting--);
  });
}

/** @param {App} app */
export function connectControls(app) {
  for (const button of all("[data-action]")) connectButton(app, button);
  connectKeys(app);
}
