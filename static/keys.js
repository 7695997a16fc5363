// Keys: their names, and which of them belong to the control that has the focus.
import { takesText } from "./dom.js";
import { t } from "./i18n.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** @type {Record<string, string>} */
const KEYS_BY_CODE = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: "<",
  Period: ">",
  Space: "Space",
};

/** @type {Record<string, string>} */
const KEY_SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/**
 * The key as the table spells it. Other alphabets go by the key's place, so А is F.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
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
export function keepsKey(target, key) {
  if (document.querySelector("dialog[open]")) return true;
  if (takesText(target)) return key !== "Mod+K";
  if (!(target instanceof Element)) return false;
  if (key === "Escape") return !!document.querySelector(":popover-open");
  if (key === "Mod+C") return !getSelection()?.isCollapsed;
  const isInPanel = !!target.closest("#side");
  if (key.includes("Arrow")) return isInPanel || target.matches("input");
  const activates = key === "Enter" || key === "Space";
  return activates && (isInPanel || target.matches("button, a, summary, input:not([type=range])"));
}

/** @param {string} key */
export function describeKey(key) {
  return key
    .replace("Mod+", IS_APPLE ? "⌘" : "Ctrl+")
    .replace(/Arrow\w+|Escape/, (name) => KEY_SIGNS[name] ?? name)
    .replace("Space", t("key.space"));
}
