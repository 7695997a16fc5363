// The clipboard, and the ways in which a pattern comes to float.
import { byId } from "../dom.js";
import { LifeError, t } from "../i18n.js";
import { keyName } from "../keys.js";
import { askingIfDoubtful } from "../panels/doubt.js";
import { closePanel } from "../panels/side.js";
import { notify } from "../panels/toasts.js";
import { inTurn } from "../perform.js";
import { dataOf } from "../python/client.js";
import { withRuleFiles } from "../rules/missing.js";
import { followSearchLink } from "../search/link.js";
import { copy } from "../sharing/saving.js";
import { fromWire, middleOfView } from "./boxes.js";
import { Floating } from "./floating.js";

/** @import { App } from "../app.js" */

/** Serves where the browser keeps its clipboard from the page. */
let lastCopied = "";
let isOnlyOurs = false;
let copiesUnderWay = 0;
/**
 * A write to the clipboard that began at a key press, and waits for its text.
 * @type {{fill: (text: Promise<string>) => void, written: Promise<void>} | undefined}
 */
let reserved;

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
  const pasted = await askingIfDoubtful((onlyWhole) =>
    withRuleFiles(app, (rules) =>
      app.call("clipboard.paste", { mayOpen, rules, onlyWhole }, dataOf(source)),
    ),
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

/**
 * @param {App} app
 * @param {string | Uint8Array} source
 */
export async function floatFromPanel(app, source) {
  // Above a sheet, the float's controls would leave no board to put it on.
  if (byId("side").offsetLeft === 0) {
    closePanel(app);
    await app.settle();
  }
  await floatPattern(app, source);
}

/** @param {App} app */
function pickUp(app) {
  const box = app.status?.floating;
  return box ? new Floating(app, fromWire(box)) : undefined;
}

/**
 * @param {App} app
 * @param {boolean} copies or else the cells leave their old place when they land
 */
export async function liftSelection(app, copies = false) {
  await app.call("clipboard.lift", { copies });
  return pickUp(app);
}

/**
 * @param {App} app
 * @param {boolean} cut
 */
export async function copySelection(app, cut) {
  const [text, place] = [app.call("clipboard.copy", { cut }), reserved];
  reserved = undefined;
  place?.fill(text);
  copiesUnderWay++;
  await (place?.written ?? writeClipboard(text)).finally(() => copiesUnderWay--);
  notify(t(isOnlyOurs ? "copy.onlyHere" : "copy.cells"));
}

/**
 * Copy may have to wait its turn, as straight after Select all, and that is too late for Safari.
 * So the write begins during the key press. This listener must come after that of controls.js.
 * @param {App} app
 */
export function reserveClipboardForWaitingKeys(app) {
  const keys = [app.actions.copy, app.actions.cut].flatMap((action) => action?.keys ?? []);
  addEventListener("keydown", (event) => {
    const isWaiting = event.defaultPrevented && !event.repeat && !copiesUnderWay && !reserved;
    if (!isWaiting || !keys.includes(keyName(event))) return;
    /** @type {(text: Promise<string>) => void} */
    let fill = () => {};
    const written = writeClipboard(
      new Promise((resolve) => {
        fill = resolve;
      }),
    );
    written.catch(() => {}); // The copy reports it, if there is one.
    reserved = { fill, written };
    inTurn(app, async () => {
      reserved?.fill(Promise.reject(new Error("There was nothing to copy")));
      reserved = undefined;
    });
  });
}

/** @param {App} app */
export async function pasteFromClipboard(app) {
  const text = await readClipboard();
  if (!text) throw new LifeError("paste.nothing");
  await pasteText(app, text);
}

/**
 * @param {App} app
 * @param {string} text
 */
export async function pasteText(app, text) {
  if (!(await followSearchLink(app, text))) await floatPattern(app, text, true);
}
