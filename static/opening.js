// The board of a first visit, which the site's settings choose.
import { t } from "./i18n.js";
import { obtain } from "./python/start.js";

/** @import { Channel } from "./python/channel.js" */

export async function openingLink() {
  return (await obtain("opening.txt")).text();
}

/**
 * @param {Pick<Channel, "call">} python
 * @param {boolean} first
 */
export async function showOpening(python, first) {
  return python.call("files.welcome", { name: t("opening.name"), first }, await openingLink());
}
