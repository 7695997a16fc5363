import { all, byId, excerpt, LONGEST_SHOWN_TEXT, make } from "../dom.js";
import { describeError, formatCount, LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { reportError } from "../panels/toasts.js";
import { playing } from "./links.js";
import { drawCode, LONGEST_CODED_LINK } from "./qr.js";
import { copy, download } from "./saving.js";
import { LONGEST_EMBEDDED_LINK, playerAddress, snippetFor } from "./snippet.js";

/** @import { App } from "../app.js" */

/** The longer side of the picture that goes with a link, at most. */
const PICTURE_PIXELS = 1200;
const ONLY_THIS_COMPUTER = /^(127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1\]|(.*\.)?localhost)$/;

const dialog = new Dialog("share");
const field = byId("share-link", HTMLInputElement);
const playsBox = byId("share-plays", HTMLInputElement);
const sendButton = byId("share-send", HTMLButtonElement);

/** @param {string} link */
function showCode(link) {
  const canvas = byId("share-code", HTMLCanvasElement);
  canvas.hidden = link.length > LONGEST_CODED_LINK;
  byId("share-no-code").textContent = canvas.hidden
    ? t("share.noCode", { most: formatCount(LONGEST_CODED_LINK) })
    : "";
  if (!canvas.hidden) drawCode(canvas, link);
}

/**
 * @param {App} app
 * @param {string} link
 */
async function showSnippet(app, link) {
  const box = byId("share-snippet", HTMLTextAreaElement);
  const button = byId("share-copy-snippet", HTMLButtonElement);
  const player = byId("share-player", HTMLAnchorElement);
  const isTooLong = link.length > LONGEST_EMBEDDED_LINK;
  box.value = "";
  box.placeholder = t(isTooLong ? "share.noSnippet" : "job.pictures.embed");
  button.disabled = player.hidden = true;
  if (isTooLong) return;
  player.href = await playerAddress(app);
  const snippet = snippetFor(player.href, app.status?.name);
  box.value = excerpt(snippet);
  button.disabled = player.hidden = false;
  button.onclick = async () => {
    const copied = await copy(snippet);
    byId("share-copied").textContent = t(copied ? "share.snippetCopied" : "copy.refused");
    if (!copied) box.select();
  };
}

/**
 * The board as it is seen between the bars.
 * @param {App} app
 * @returns {Promise<File[]>} none, if the system takes no files
 */
async function pictureOf({ screen }) {
  const { left, top, width, height } = screen.freeBox(0);
  const scale = Math.min(1, PICTURE_PIXELS / Math.max(width, height));
  const canvas = make("canvas", { width: width * scale, height: height * scale });
  screen.paint();
  canvas
    .getContext("2d")
    ?.drawImage(screen.canvas, left, top, width, height, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = png ? [new File([png], "life.png", { type: "image/png" })] : [];
  return navigator.canShare({ files }) ? files : [];
}

/**
 * The system's sheet opens only during the click, so the picture is made beforehand.
 * @param {App} app
 * @param {() => string} chosenLink
 */
async function offerSheet(app, chosenLink) {
  sendButton.hidden = !navigator.share;
  if (sendButton.hidden) return;
  sendButton.disabled = true;
  await app.settle();
  const files = await pictureOf(app);
  const title = app.status?.name || t("untitled");
  sendButton.disabled = false;
  sendButton.onclick = () =>
    dialog.attempt(() =>
      navigator
        .share({ title, url: chosenLink(), ...(files.length && { files }) })
        .catch((error) => {
          // That is the user closing the sheet.
          if (error.name === "AbortError") return;
          throw new LifeError("share.sendFailed", { cause: error.message });
        }),
    );
}

/**
 * @param {App} app
 * @param {string} link
 */
function showLink(app, link) {
  field.hidden = link.length > LONGEST_SHOWN_TEXT;
  field.value = field.hidden ? "" : link;
  const isLong = link.length > app.facts.comfortableLink;
  byId("share-long").textContent = isLong
    ? t("notice.longLink", { length: formatCount(link.length) })
    : "";
  showCode(link);
}

/** @param {Promise<boolean>} copying */
async function showCopied(copying) {
  byId("share-copied").textContent = "";
  const copied = await copying;
  byId("share-copied").textContent = t(copied ? "share.copied" : "copy.refused");
  if (!copied) field.select();
}

/** @param {boolean} isLesson which has no use for the parts that are about a board */
function prepare(isLesson) {
  dialog.element.classList.toggle("of-lesson", isLesson);
  byId("share-hint").textContent = t(isLesson ? "learn.shareHint" : "share.hint");
  for (const fold of all("details", dialog.element)) {
    fold.removeAttribute("open");
    fold.ontoggle = () => fold.hasAttribute("open") && fold.scrollIntoView({ block: "nearest" });
  }
  byId("share-local").textContent = ONLY_THIS_COMPUTER.test(location.hostname)
    ? t("share.local")
    : "";
}

/**
 * @param {App} app
 * @param {string} link
 * @param {Promise<boolean>} copying
 */
export async function showLessonShare(app, link, copying) {
  prepare(true);
  showLink(app, link);
  dialog.show(() => showCopied(copy(link)));
  await showCopied(copying);
}

/**
 * @param {App} app
 * @param {string} link one that opens paused
 * @param {boolean} plays whether to offer it as one that plays
 * @param {Promise<boolean>} copying that offer, on its way to the clipboard
 */
export async function showShare(app, link, plays, copying) {
  const chosenLink = () => (playsBox.checked ? playing(link) : link);
  const copyLink = () => showCopied(copy(chosenLink()));
  playsBox.checked = plays;
  playsBox.onchange = () => {
    showLink(app, chosenLink());
    dialog.attempt(copyLink);
  };
  prepare(false);
  byId("share-file").onclick = () =>
    dialog.attempt(async () =>
      download(await app.call("files.export", { format: null }), app.status?.name),
    );
  dialog.element.onclose = () => {
    if (!dialog.element.open) app.ask("cancel", { only: "pictures.embed" }).catch(reportError);
  };
  showLink(app, chosenLink());
  dialog.show(copyLink);
  const parts = [showCopied(copying), offerSheet(app, chosenLink), showSnippet(app, link)];
  await Promise.all(parts).catch((error) => {
    if (error.key !== "error.cancelled") dialog.setError(describeError(error));
  });
}
