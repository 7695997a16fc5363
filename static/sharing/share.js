import { byId, excerpt, LONGEST_SHOWN_TEXT } from "../dom.js";
import { holdStill } from "../editing/floating.js";
import { describeError, formatCount, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { reportError } from "../panels/toasts.js";
import { drawCode, LONGEST_CODED_LINK } from "./qr.js";
import { copy, download } from "./saving.js";
import { LONGEST_EMBEDDED_LINK, playerAddress, snippetFor } from "./snippet.js";

/** @import { App } from "../app.js" */

const ONLY_THIS_COMPUTER = /^(127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1\]|(.*\.)?localhost)$/;

const dialog = new Dialog("share");
const field = byId("share-link", HTMLInputElement);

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

/** @param {App} app */
export async function showShare(app) {
  await holdStill(app);
  const link = await app.link();
  const copyLink = async () => {
    const copied = await copy(link);
    byId("share-copied").textContent = t(copied ? "share.copied" : "copy.refused");
    if (!copied) field.select();
  };

  field.hidden = link.length > LONGEST_SHOWN_TEXT;
  field.value = field.hidden ? "" : link;
  const isLong = link.length > app.facts.comfortableLink;
  byId("share-copied").textContent = "";
  byId("share-long").textContent = isLong
    ? t("notice.longLink", { length: formatCount(link.length) })
    : "";
  byId("share-local").textContent = ONLY_THIS_COMPUTER.test(location.hostname)
    ? t("share.local")
    : "";
  byId("share-file").onclick = () =>
    dialog.attempt(async () =>
      download(await app.call("files.export", { format: null }), app.status?.name),
    );
  dialog.element.onclose = () => {
    if (!dialog.element.open) app.ask("cancel", { only: "pictures.embed" }).catch(reportError);
  };
  showCode(link);
  dialog.show(copyLink);
  await copyLink();
  await showSnippet(app, link).catch((error) => {
    if (error.key !== "error.cancelled") dialog.setError(describeError(error));
  });
}
