// A script's questions, asked in the panel so that the board stays in sight.
import { all, byId } from "../dom.js";
import { readClipboard } from "../editing/paste.js";
import { t } from "../i18n.js";
import { showPanel } from "../panels/side.js";

/** @import { App } from "../app.js" */
/** @import { Question } from "./types" */

const LONGEST_PROMPT = 4000;

const form = byId("script-question", HTMLFormElement);
const field = byId("script-answer", HTMLInputElement);
const pasted = byId("script-pasted", HTMLTextAreaElement);

/** @type {((answer: string | null) => void) | undefined} */
let settle;

/** @param {unknown} text */
const shortened = (text) => String(text ?? "").slice(0, LONGEST_PROMPT);

/**
 * @param {App} app
 * @param {Question} question
 * @param {AbortSignal} signal the run is over
 * @returns {Promise<string | null>} null if the user cancels
 */
export async function ask(app, { kind, prompt, initial, title, mayCancel }, signal) {
  const isClipboard = kind === "clipboard";
  const copied = isClipboard && (await readClipboard());
  if (copied) return copied;
  await showPanel(app, "python");
  if (signal.aborted) return null;
  settle?.(null);

  byId("script-title").textContent = shortened(title);
  byId("script-asked").textContent = isClipboard ? t("script.pasteHere") : shortened(prompt);
  byId("script-cancel").hidden = mayCancel === false;
  field.hidden = kind !== "text";
  field.value = String(initial ?? "");
  pasted.hidden = !isClipboard;
  pasted.value = "";
  const focused = document.activeElement;
  form.hidden = false;
  (isClipboard ? pasted : field.hidden ? byId("script-ok") : field).focus();
  if (!field.hidden) field.select();

  return new Promise((resolve) => {
    const cancel = () => settle?.(null);
    settle = (answer) => {
      settle = undefined;
      signal.removeEventListener("abort", cancel);
      form.hidden = true;
      if (focused instanceof HTMLElement) {
        (all("[contenteditable]", focused.shadowRoot ?? focused)[0] ?? focused).focus();
      }
      resolve(answer);
    };
    signal.addEventListener("abort", cancel);
    byId("script-cancel").onclick = cancel;
    form.onsubmit = (event) => {
      event.preventDefault();
      settle?.(isClipboard ? pasted.value : field.value);
    };
    form.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      cancel();
    };
  });
}
