// Opening a pattern: from the dialog, the clipboard, or a drop.
import { all, byId, LONGEST_SHOWN_TEXT, takesText } from "../dom.js";
import { pasteText } from "../editing/paste.js";
import { describeError, LifeError, t } from "../i18n.js";
import { inTurn } from "../perform.js";
import { rememberRuleFiles } from "../rules/files.js";
import { followSearchLink } from "../search/link.js";
import { BACKUP_MARK } from "../storage/names.js";
import { Dialog } from "./dialog.js";
import { showPanel } from "./side.js";
import { notify, reportError } from "./toasts.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("open");
const textBox = byId("open-text", HTMLTextAreaElement);
const picker = byId("open-file", HTMLInputElement);

/**
 * @param {File} file
 * @param {string[]} marks
 */
async function startsWith(file, ...marks) {
  const start = await file.slice(0, 32).text().catch(String);
  return marks.some((mark) => start.startsWith(mark));
}

/**
 * @param {App} app
 * @param {string | File[]} source of several files, the rules are remembered and one other opens
 */
async function open(app, source) {
  if (typeof source === "string" && (await followSearchLink(app, source))) return;
  await app.interrupt();
  if (typeof source === "string") return app.load(source);
  const rules = source.filter(({ name }) => source.length > 1 && /\.rule$/i.test(name));
  const [first = rules[0], ...unopened] = source.filter((file) => !rules.includes(file));
  const errors = await rememberRuleFiles(
    app,
    rules.map((data) => ({ name: data.name, data })),
  );
  if (first) await openFile(app, first);
  if (unopened.length) notify(t("open.onlyOne", { file: first?.name }));
  for (const error of errors) reportError(error);
}

/**
 * @param {App} app
 * @param {File} source
 */
async function openFile(app, source) {
  if (await startsWith(source, "PK\x03\x04", "PK\x05\x06")) {
    return (await showPanel(app, "patterns")).openZip(app, source);
  }
  if (await startsWith(source, BACKUP_MARK)) {
    return (await import("../storage/dialog.js")).openBackup(app, source);
  }
  if (/\.py$/i.test(source.name)) return (await showPanel(app, "python")).openFiles(app, [source]);
  // One byte past the limit is enough for Python to refuse the file.
  const content = await source
    .slice(0, app.facts.largestFile + 1)
    .arrayBuffer()
    .catch(() => {
      throw new LifeError("error.file.unreadable", { file: source.name });
    });
  return app.load(new Uint8Array(content), { name: source.name.replace(/\.\w+(\.gz)?$/, "") });
}

/** @param {App} app */
export function showOpen(app) {
  // The dialog gets out of the way of the progress bar, and comes back, text and all, on an error.
  /** @param {string | File[]} source */
  const submit = (source) => {
    dialog.close();
    open(app, source).catch((error) => {
      if (error.key === "error.cancelled") return;
      showOpen(app);
      dialog.setError(describeError(error));
    });
  };
  byId("open-choose").onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length) submit(files);
  };
  dialog.show(() => submit(textBox.value));
  textBox.select();
}

/**
 * Listens from the start, since a drop that nobody accepts makes the browser leave the page.
 * @param {App} app
 * @param {Promise<void>} started
 */
export function listenForPatterns(app, started) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const accept = (event, data) => {
    const file = data?.files[0];
    const text = data?.getData("text/plain");
    const isForTheBoard =
      (file && (event.type === "drop" || !text)) ||
      (event.target === textBox && text && text.length > LONGEST_SHOWN_TEXT);
    if (takesText(event.target) && !isForTheBoard) return;
    event.preventDefault();
    // Spreadsheets put a picture of the cells on the clipboard beside their text.
    const source = file && !(text && file.type.startsWith("image/")) ? [...data.files] : text;
    if (!source) return;
    for (const shown of all("dialog[open]")) /** @type {HTMLDialogElement} */ (shown).close();
    const joinsBoard = event.type === "paste" && source === text && event.target !== textBox;
    inTurn(app, () => started.then(() => (joinsBoard ? pasteText(app, text) : open(app, source))));
  };
  const overlay = byId("drop");
  addEventListener("paste", (event) => accept(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    overlay.hidden = false;
  });
  addEventListener("dragleave", () => {
    overlay.hidden = true;
  });
  addEventListener("drop", (event) => {
    overlay.hidden = true;
    accept(event, event.dataTransfer);
  });
}
