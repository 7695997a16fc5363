// What scripts print, and their status line. All of it is a stranger's text.
import { byId, setText } from "../dom.js";

/** @typedef {"out" | "err" | "entry" | "remark"} Tone */

/** More text than this would make each new line slow to lay out. */
const KEPT_CHARACTERS = 60_000;
const KEPT_BLOCKS = 500;
const BLOCK_CHARACTERS = 2000;
const WRITE_MILLISECONDS = 40;

const log = byId("script-output");
/** @type {{tone: Tone, text: string}[]} */
let waiting = [];

/**
 * @param {string} text
 * @param {Tone} tone
 */
export function write(text, tone) {
  const last = waiting.at(-1);
  if (!last) setTimeout(flush, WRITE_MILLISECONDS);
  if (last?.tone === tone) last.text += text;
  else waiting.push({ tone, text });
}

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function writeLine(text, tone = "remark") {
  flush();
  append(block(tone, `${text}\n`));
}

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement) => void} act
 */
export function offer(label, act) {
  flush();
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "outlined", textContent: label });
  button.onclick = () => act(button);
  append(button);
}

/** @param {string} text */
export function showStatus(text) {
  setText(byId("script-status"), text);
}

export function clear() {
  waiting = [];
  log.replaceChildren();
  showStatus("");
}

/** Gives a function that takes away whatever is written from now on. */
export function bookmark() {
  flush();
  const kept = new Set(log.children);
  // Later text must not run on into a block that is kept.
  log.lastElementChild?.toggleAttribute("data-closed", true);
  return () => {
    waiting = [];
    for (const child of [...log.children]) if (!kept.has(child)) child.remove();
  };
}

export function flush() {
  const pieces = waiting.slice(-KEPT_BLOCKS);
  waiting = [];
  append(...pieces.map(({ tone, text }) => block(tone, text)));
}

/**
 * @param {Tone} tone
 * @param {string} text
 */
function block(tone, text) {
  const textContent = text.length > KEPT_CHARACTERS ? `…${text.slice(-KEPT_CHARACTERS)}` : text;
  return Object.assign(document.createElement("span"), { className: tone, textContent });
}

/** @param {HTMLElement[]} elements */
function append(...elements) {
  if (!elements.length) return;
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  for (const element of elements) {
    const last = log.lastElementChild;
    const isOpen = last?.matches(`span.${element.className}:not([data-closed])`);
    const text = last?.textContent ?? "";
    const goesOn = isOpen && (text.length < BLOCK_CHARACTERS || !text.endsWith("\n"));
    if (goesOn)
      last?.replaceWith(block(/** @type {Tone} */ (element.className), text + element.textContent));
    else log.append(element);
  }
  let size = 0;
  for (const [count, child] of [...log.children].reverse().entries()) {
    if (size > KEPT_CHARACTERS || count >= KEPT_BLOCKS) child.remove();
    size += child.textContent.length;
  }
  if (follows) scrollToEnd();
}

export function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}
