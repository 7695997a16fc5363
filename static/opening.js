// The board of a first visit, which the site's settings choose.
import { t } from "./i18n.js";
import { fetchFile } from "./python/start.js";

/** @import { Channel } from "./python/channel.js" */

/** @type {Promise<string> | undefined} */
let link;

export function openingLink() {
  link ??= fetchFile("opening.txt").then((response) => response.text());
  return link;
}

/**
 * @param {Pick<Channel, "call">} python
 * @param {boolean} first
 */
export async function showOpening(python, first) {
  return python.call("files.welcome", { name: t("opening.name"), first }, await openingLink());
}
