// Short messages over the board. A notice fades; an error stays until dismissed or outdated.
import { all, byId } from "../dom.js";
import { describeError, LifeError, translate } from "../i18n.js";

const NOTICE_SECONDS = 8;

/**
 * @param {string} text
 * @param {"status" | "alert"} role
 */
function show(text, role) {
  for (const shown of all(".toast")) if (shown.textContent?.trim() === text) shown.remove();
  const template = byId("toast", HTMLTemplateElement);
  const toast = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  toast.role = role;
  toast.querySelector("span")?.append(text);
  toast.querySelector("button")?.addEventListener("click", () => toast.remove());
  translate(toast);
  byId("toasts").append(toast);
  return toast;
}

/** @param {string} text */
export function notify(text) {
  const toast = show(text, "status");
  setTimeout(() => toast.remove(), NOTICE_SECONDS * 1000);
}

export function clearToasts() {
  byId("toasts").replaceChildren();
}

/** @param {unknown} error */
export function reportError(error) {
  if (!(error instanceof LifeError)) console.error(error);
  else if (error.key === "error.cancelled") return;
  clearToasts();
  show(describeError(error), "alert");
}
