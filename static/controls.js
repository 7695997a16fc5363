// Connects the table of actions to buttons and keys.
import { newGesture } from "./board/gestures.js";
import { all } from "./dom.js";
import { describeKey, keepsKey, keyName } from "./keys.js";
import { inTurn, isBehind, isEnabled, labelOf, perform } from "./perform.js";
import { guardTaps } from "./taps.js";

/** @import { Press } from "./actions.js" */
/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @param {HTMLElement} button
 */
function connectButton(app, button) {
  const name = `${button.dataset.action}`;
  const action = app.actions[name];
  if (!action) throw new Error(`No action ${name}`);
  button.addEventListener("click", (event) => {
    for (const popover of all(":popover-open")) popover.hidePopover();
    // After a click, Enter and Space should go on playing and stepping, not press this again.
    if (event.detail) app.screen.canvas.focus({ preventScroll: true });
    perform(app, action);
  });
  const showsValue = button.matches("#name, .chip, .counter");
  let shown = "";
  app.onChange(() => {
    const label = labelOf(app, name, action);
    if (label !== shown) {
      shown = label;
      button.title = action.keys?.[0] ? `${label} (${describeKey(action.keys[0])})` : label;
      if (!showsValue) button.ariaLabel = label;
    }
    button.toggleAttribute("disabled", !isEnabled(app, action));
    const pressed = action.pressed ? String(action.pressed(app)) : null;
    if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
  });
}

/** @param {App} app */
function connectKeys(app) {
  let gesture = newGesture();
  /** That of the last key which went ahead of the others to open a dialog. */
  let overtaker = 0;
  /** @param {string} key */
  const actionsOf = (key) => Object.values(app.actions).filter(({ keys }) => keys?.includes(key));
  /** @param {string} key */
  const find = (key) => actionsOf(key).find((action) => isEnabled(app, action));
  /** @param {Press} press */
  const act = async (press) => {
    const isForDialog = document.querySelector("dialog[open]") && press.gesture > overtaker;
    const action = isForDialog ? undefined : find(press.key);
    if (action) await perform(app, action, press);
  };

  addEventListener("keydown", (event) => {
    if (!event.repeat) gesture = newGesture();
    const [key, mustWait] = [keyName(event), isBehind(app)];
    const action = mustWait ? actionsOf(key)[0] : find(key);
    if (!action || event.defaultPrevented || keepsKey(event.target, key)) return;
    event.preventDefault();
    if (event.repeat && (mustWait || !action.repeats || app.isStepping)) return;
    const opensField = (find(key) ?? action).takesText;
    if (opensField) overtaker = gesture;
    const press = { key, gesture };
    // What is typed next belongs in the field, and Pause must not wait for what it is to stop.
    const isUrgent = opensField || (app.hasLongWork && ["Enter", "Escape"].includes(key));
    if (mustWait && isUrgent) act(press);
    else inTurn(app, () => act(press));
  });
}

/** @param {App} app */
export function connectControls(app) {
  for (const button of all("[data-action]")) connectButton(app, button);
  connectKeys(app);
  guardTaps();
}
