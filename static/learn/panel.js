// The Learn tab. It covers the main board, so it keeps keys, pastes and drops away from that.
import { byId, make, takesText } from "../dom.js";
import { closePanel } from "../panels/side.js";
import { reportError } from "../panels/toasts.js";
import { Lesson } from "./lesson.js";
import { connectTours } from "./tours.js";

/** @import { App } from "../app.js" */

const STYLES = ["grid", "pages", "player"];
/** Keys that do not touch the main board, such as the command palette's. */
const SHARED_KEYS = /^(Escape|\?|Mod\+Key[KOS])$/;
const OWN_DIALOGS = "#learn-board-dialog, #drafts-dialog";
const LARGEST_DROP = 1_000_000;

/** @type {Lesson} */
let lesson;

/** @param {string} name */
function loadStyle(name) {
  const link = make("link", {});
  const href = `static/learn/${name}.css`;
  return new Promise((onload) => {
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror: onload }));
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isCommand = event.ctrlKey || event.metaKey;
  if (!SHARED_KEYS.test(isCommand ? `Mod+${event.code}` : event.key)) event.stopPropagation();
  if (isCommand || event.altKey || takesText(event.target) || !lesson.isPlayerShown) return;
  if (lesson.player.press(event)) event.preventDefault();
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  event.stopPropagation();
  const text = event.clipboardData?.getData("text/plain");
  if (takesText(event.target) || !text) return;
  event.preventDefault();
  accept(text, /\bdef gameOfLife\b/.test(text));
}

/** @param {DragEvent} event */
async function onDrop(event) {
  event.stopPropagation();
  const file = event.dataTransfer?.files[0];
  if (event.defaultPrevented || (!file && takesText(event.target))) return;
  event.preventDefault();
  const text = await (file?.slice(0, LARGEST_DROP).text() ?? event.dataTransfer?.getData("text"));
  if (text) accept(text, !!file?.name.endsWith(".py"));
}

/**
 * @param {string} text
 * @param {boolean} isCode
 */
function accept(text, isCode) {
  if (!isCode) return lesson.changeBoard(text);
  lesson.attempt(async () => {
    await lesson.open("solution");
    (await lesson.workbench)?.replace(text);
  });
}

/** @param {App} app */
export async function connect(app) {
  const [basics] = await Promise.all([app.ask("learn.start"), ...STYLES.map(loadStyle)]);
  lesson = new Lesson(app, basics);
  connectTours(app, (work) => lesson.attempt(work));

  /**
   * The page listens on the window, which hears an event after the document does.
   * @template {keyof DocumentEventMap} Type
   * @param {Type} type
   * @param {(event: DocumentEventMap[Type]) => void} listener
   */
  const intercept = (type, listener) =>
    document.addEventListener(type, (event) => {
      const dialog = document.querySelector("dialog[open]");
      if (app.panel === "learn" && (!dialog || dialog.matches(OWN_DIALOGS))) listener(event);
    });
  intercept("keydown", (event) => document.querySelector("dialog[open]") || onKey(event));
  intercept("paste", onPaste);
  intercept("drop", onDrop);
  intercept("dragover", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });

  app.onChange(() => {
    // Not `body:has()`, which has every change to the page restyle all of it.
    document.body.classList.toggle("learning", app.panel === "learn");
    // Nobody can see the board, so it should not run on.
    if (app.panel === "learn" && app.playing) app.setPlaying(false).catch(reportError);
  });
  // Whoever opens a pattern wants to see it.
  byId("open-dialog").addEventListener("focusin", () => app.panel === "learn" && closePanel(app));

  byId("learn").hidden = false;
  await lesson.attempt(() => lesson.open("rule"));
}

/**
 * @param {App} _app
 * @param {string} fragment
 */
export async function follow(_app, fragment) {
  await lesson.attempt(() => lesson.follow(fragment));
}
