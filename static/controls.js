// Connects the table of actions to buttons and keys.
import { ACTIONS } from "./actions.js";
import { all } from "./dom.js";
import { describeKey, keepsKey, keyName } from "./keys.js";
import { isEnabled, labelOf, perform } from "./perform.js";

/** @import { App } from "./app.js" */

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

/** @param {App} app */
export function connectControls(app) {
  for (const button of all("[data-action]")) connectButton(app, button);
  addEventListener("keydown", (event) => {
    const key = keyName(event);
    const action = Object.values(ACTIONS).find(
      (it) => it.keys?.includes(key) && isEnabled(app, it),
    );
    if (!action || event.defaultPrevented || keepsKey(event.target, key)) return;
    event.preventDefault();
    if (action.repeats || !event.repeat) perform(app, action, key);
  });
}
