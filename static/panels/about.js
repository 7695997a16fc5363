// The pattern's name, size and comments.
import { byId } from "../dom.js";
import { formatCount, t } from "../i18n.js";
import { Dialog } from "./dialog.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("about");
const name = byId("about-name", HTMLInputElement);
const commentBox = byId("about-comments", HTMLTextAreaElement);

/** @param {App} app */
export async function showAbout(app) {
  const [{ comments }, { cells }] = await Promise.all([app.call("comments"), app.call("bounds")]);
  name.value = app.status?.name ?? "";
  commentBox.value = comments.join("\n");
  commentBox.hidden = !comments.length;
  byId("about-size").textContent = cells
    ? t("about.size", { width: formatCount(cells.width), height: formatCount(cells.height) })
    : t("about.empty");
  dialog.show(async () => {
    await app.call("rename", { name: name.value });
    dialog.close();
  });
}
