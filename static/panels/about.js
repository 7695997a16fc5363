// The pattern's name, size and comments.
import { sizeText } from "../board/places.js";
import { byId, excerpt } from "../dom.js";
import { t } from "../i18n.js";
import { Dialog } from "./dialog.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("about");
const nameField = byId("about-name", HTMLInputElement);
const commentBox = byId("about-comments", HTMLTextAreaElement);

/** @param {App} app */
export async function showAbout(app) {
  const { name, comments, cells } = await app.ask("board.about");
  nameField.value = excerpt(name);
  commentBox.value = excerpt(comments);
  commentBox.hidden = !comments;
  byId("about-size").textContent = cells
    ? sizeText(app.status?.topology, "about.size", cells)
    : t("about.empty");
  dialog.show(async () => {
    await app.call("edit.rename", { name: nameField.value });
    dialog.close();
  });
}
