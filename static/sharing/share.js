import { byId, LONGEST_SHOWN_TEXT } from "../dom.js";
import { formatCount, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { copy, download } from "./saving.js";

/** @import { App } from "../app.js" */

const ONLY_THIS_COMPUTER = /^(127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1\]|(.*\.)?localhost)$/;

const dialog = new Dialog("share");
const field = byId("share-link", HTMLInputElement);

/** @param {App} app */
export async function showShare(app) {
  await app.interrupt();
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
  dialog.show(copyLink);
  await copyLink();
}
