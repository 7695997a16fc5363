// Connects the table of actions to buttons and keys.
import { ACTIONS } from "./actions.js";
import { all, byId, takesText } from "./dom.js";
import { t } from "./i18n.js";
import { reportError } from "./panels/toasts.js";

/** @import { Action } from "./actions.js" */
/** @import { App } from "./app.js" */

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** @type {Record<string, string>} */
const KEYS_BY_CODE = { BracketLeft: "[", BracketRight: "]", Space: "Space" };

/**
 * The key as the table spells it. Other alphabets go by the key's place, so А is F.
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  const isLatin = /^[!-~]+$/.test(event.key);
  const key = isLatin ? event.key : (KEYS_BY_CODE[event.code] ?? event.code.replace("Key", ""));
  const isLetter = /^[a-z]$/i.test(key);
  const modifiers = [
    event.ctrlKey || event.metaKey ? "Mod+" : "",
    event.altKey ? "Alt+" : "",
    event.shiftKey && (isLetter || key.length > 1) ? "Shift+" : "",
  ];
  return modifiers.join("") + (isLetter ? key.toUpperCase() : key);
}

/**
 * @param {EventTarget | null} target
 * @param {string} key
 */
function keepsKey(target, key) {
  if (takesText(target) || document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("button, a")) return key === "Enter" || key === "Space";
  return target.matches("input") && key.startsWith("Arrow");
}

/** @param {string} key */
function describeKey(key) {
  return key.replace("Mod+", IS_APPLE ? "⌘" : "Ctrl+").replace("Space", t("key.space"));
}

/** @param {App} app */
export function connectControls(app) {
  /** @param {Action} action */
  const isEnabled = (action) => app.isReady && (action.enabled?.(app) ?? true);

  /** @param {Action} action */
  const perform = async (action) => {
    try {
      await action.run(app);
    } catch (error) {
      reportError(error);
    }
  };

  for (const button of all("[data-action]")) {
    const name = `${button.dataset.action}`;
    const action = ACTIONS[name];
    if (!action) throw new Error(`No action ${name}`);
    button.addEventListener("click", (event) => {
      byId("menu").hidePopover();
      // After a click, Enter and Space should go on playing and stepping, not press this again.
      if (event.detail) app.screen.canvas.focus({ preventScroll: true });
      perform(action);
    });
    const showsValue = button.matches("#name, .chip");
    app.onChange(() => {
      const label = action.label?.(app) ?? t(`action.${name}`);
      const title = action.keys?.[0] ? `${label} (${describeKey(action.keys[0])})` : label;
      if (button.title !== title) {
        button.title = title;
        if (!showsValue) button.ariaLabel = label;
      }
      button.toggleAttribute("disabled", !isEnabled(action));
      const pressed = action.pressed ? String(action.pressed(app)) : null;
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
    });
  }

  addEventListener("keydown", (event) => {
    const key = keyName(event);
    const action = Object.values(ACTIONS).find(({ keys }) => keys?.includes(key));
    if (!action || !isEnabled(action) || keepsKey(event.target, key)) return;
    event.preventDefault();
    if (action.repeats || !event.repeat) perform(action);
  });
}
