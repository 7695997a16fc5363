// The clipboard, and the ways in which a pattern comes to float.
import { LifeError, t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { dataOf } from "../python/client.js";
import { withRuleFiles } from "../rules/missing.js";
import { copy } from "../sharing/saving.js";
import { fromWire, middleOfView } from "./boxes.js";
import { Floating } from "./floating.js";

/** @import { App } from "../app.js" */

/** Serves where the browser keeps its clipboard from the page. */
let lastCopied = "";
let isOnlyOurs = false;

/** @param {string | Promise<string>} text */
export async function writeClipboard(text) {
  const kept = Promise.resolve(text).then((ready) => {
    lastCopied = ready;
    return ready;
  });
  isOnlyOurs = !(await copy(kept));
}

export async function readClipboard() {
  const read = async () => navigator.clipboard.readText();
  return (!isOnlyOurs && (await read().catch(() => ""))) || lastCopied;
}

/**
 * Let a pattern float over the board until the user puts it down.
 * @param {App} app
 * @param {string | Uint8Array} source in any format
 * @param {boolean} mayOpen open it as a board instead, if it has nothing here to join
 */
export async function floatPattern(app, source, mayOpen = false) {
  const pasted = await withRuleFiles(app, (rules) =>
    app.call("clipboard.paste", { mayOpen, rules }, dataOf(source)),
  );
  if (pasted.opened) return app.present(pasted.opened);
  const floating = pickUp(app);
  if (!floating) return;
  floating.source = source;
  const isPointedAt = app.screen.canvas.matches(":hover") && matchMedia("(hover)").matches;
  floating.centreOn((isPointedAt && app.pointed) || middleOfView(app.screen));
  app.announce(pasted);
  app.screen.canvas.focus({ preventScroll: true });
}

/** @param {App} app */
function pickUp(app) {
  const box = app.status?.floating;
  return box ? new Floating(app, fromWire(box)) : undefined;
}

/** @param {App} app */
export async function liftSelection(app) {
  await app.call("clipboard.lift");
  return pickUp(app);
}

/**
 * @param {App} app
 * @param {boolean} cut
 */
export async function copySelection(app, cut) {
  await writeClipboard(app.call("clipboard.copy", { cut }));
  notify(t(isOnlyOurs ? "copy.onlyHere" : "copy.cells"));
}

/** @param {App} app */
export async function pasteFromClipboard(app) {
  const text = await readClipboard();
  if (!text) throw new LifeError("paste.nothing");
  await floatPattern(app, text, true);
}
