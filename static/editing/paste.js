// The clipboard, and the ways in which a pattern comes to float.
import { LifeError, t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { bytesOf } from "../python/client.js";
import { withRuleFiles } from "../rules/files.js";
import { copy } from "../sharing/saving.js";
import { fromWire, middleOfView } from "./boxes.js";
import { Floating } from "./floating.js";

/** @import { App } from "../app.js" */

/** Serves where the browser keeps its clipboard from the page. */
let lastCopied = "";
let isOnlyOurs = false;

/** @param {string} text */
export async function writeClipboard(text) {
  lastCopied = text;
  isOnlyOurs = !(await copy(text));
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
  await app.interrupt();
  /** @param {object} rules */
  const take = (rules) => app.call("clipboard.take", { may_open: mayOpen, rules }, bytesOf(source));
  const taken = await withRuleFiles(app, take);
  if (!taken.floating) return app.load(source);
  const floating = new Floating(app, fromWire(taken.floating));
  floating.source = source;
  const isPointedAt = app.screen.canvas.matches(":hover") && matchMedia("(hover)").matches;
  floating.centreOn((isPointedAt && app.pointed) || middleOfView(app.screen));
  app.announce(taken);
  app.screen.canvas.focus({ preventScroll: true });
}

/** @param {App} app */
export async function liftSelection(app) {
  const { floating: lifted } = await app.callNow("clipboard.lift");
  if (!lifted) return;
  const floating = new Floating(app, fromWire(lifted));
  floating.origin = floating.box;
  return floating;
}

/**
 * @param {App} app
 * @param {boolean} cut
 */
export async function copySelection(app, cut) {
  await writeClipboard((await app.callNow("clipboard.copy", { cut })).text);
  notify(t(isOnlyOurs ? "copy.onlyHere" : "copy.cells"));
}

/** @param {App} app */
export async function pasteFromClipboard(app) {
  const text = await readClipboard();
  if (!text) throw new LifeError("paste.nothing");
  await floatPattern(app, text, true);
}
