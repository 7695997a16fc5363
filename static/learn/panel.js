// The Learn tab. It covers the main board, so it keeps keys, pastes and drops away from that.
import { byId, make, takesText } from "../dom.js";
import { LifeError } from "../i18n.js";
import { closePanel } from "../panels/side.js";
import { reportError } from "../panels/toasts.js";
import { dropped } from "../script/opening.js";
import { Lesson } from "./lesson.js";
import { connectTours } from "./tours.js";

/** @import { App } from "../app.js" */

const STYLES = ["grid", "pages", "player", "classroom"];
/** Keys that do not touch the main board, such as the command palette's. */
const SHARED_KEYS = /^(Escape|\?|Mod\+Key[KOS])$/;
const OWN_DIALOGS = "#learn-board-dialog, #drafts-dialog";
const LARGEST_DROP = 1_000_000;
/** As in life/lesson/submissions.py. One learner's would be too many files for the whole class. */
const ENVIRONMENTS = /\/(venv|site-packages)$/;
const DEFINITION = /\bdef\s+[^\s(]+\s*\(/;

/** @type {Lesson} */
let lesson;

/** @param {string} name */
function loadStyle(name) {
  const sheet = make("link", {});
  const href = `static/learn/${name}.css`;
  return new Promise((onload) => {
    document.head.append(
      Object.assign(sheet, { rel: "stylesheet", href, onload, onerror: onload }),
    );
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
  acceptText(event, event.clipboardData);
}

/** @param {DragEvent} event */
function onDrop(event) {
  event.stopPropagation();
  if (!event.defaultPrevented) acceptText(event, event.dataTransfer);
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function acceptText(event, data) {
  const text = data?.getData("text/plain");
  if (takesText(event.target) || !text) return;
  event.preventDefault();
  if (DEFINITION.test(text)) lesson.attempt(() => acceptSolution(text));
  else lesson.changeBoard(text);
}

/** @param {string} source */
async function acceptSolution(source) {
  await lesson.turnTo("solution");
  (await lesson.workbench)?.replace(source);
}

/**
 * One solution goes to the editor, and several are a class. Any other file is a board.
 * @param {App} app
 * @param {DataTransfer} data
 */
async function acceptFiles(app, data) {
  const files = await dropped(data, ENVIRONMENTS);
  const [path = "", file] = files[0] ?? [];
  const isClass = files.length !== 1 || /\/|\.zip$/i.test(path) || lesson.page === "class";
  if (isClass || !file) {
    await lesson.turnTo("class");
    return (await lesson.classroom)?.take(files);
  }
  const [found] = await app.ask("classroom.read", { file: path }, await file.arrayBuffer());
  if (found?.fault) throw new LifeError(found.fault.key, found.fault.details);
  if (typeof found?.source === "string") return acceptSolution(found.source);
  lesson.changeBoard(await file.slice(0, LARGEST_DROP).text());
}

/** Of the link that Share gives while the lesson covers the board. */
export const fragment = () => lesson?.fragment() ?? "learn";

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
   * @param {AddEventListenerOptions} [options]
   */
  const intercept = (type, listener, options) =>
    document.addEventListener(
      type,
      (event) => {
        const dialog = document.querySelector("dialog[open]");
        if (app.panel === "learn" && (!dialog || dialog.matches(OWN_DIALOGS))) listener(event);
      },
      options,
    );
  /** Ahead of the editor, which would pour them all into its text. @param {DragEvent} event */
  const onDroppedFiles = (event) => {
    const data = event.dataTransfer;
    if (!data?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    lesson.attempt(() => acceptFiles(app, data));
  };
  intercept("drop", onDroppedFiles, { capture: true });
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
  await lesson.attempt(() => lesson.turnTo("rule"));
}

/**
 * @param {App} _app
 * @param {string} fragment
 */
export async function follow(_app, fragment) {
  await lesson.attempt(() => lesson.follow(fragment));
}
