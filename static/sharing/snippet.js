// The HTML that puts a player in someone's page.
import { t } from "../i18n.js";
import { speedAt } from "../speed.js";

/** @import { App } from "../app.js" */

/** Browsers refuse addresses of a megabyte or two. */
export const LONGEST_EMBEDDED_LINK = 1_000_000;

/** @param {App} app */
export async function playerAddress(app) {
  const view = await app.linkView();
  const { stepsPerSecond, power } = speedAt(app.speedLevel);
  const request = {
    view,
    seen: app.camera.area(app.screen.freeBox()),
    speed: /** @type {[number, number]} */ ([stepsPerSecond, power]),
  };
  const { fragment } = await app.ask("pictures.embed", request);
  return new URL(`embed.html#${fragment}`, location.href).href;
}

/** @param {string} text */
function quoted(text) {
  return `"${text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`)}"`;
}

/**
 * @param {string} address
 * @param {string} [name]
 */
export function snippetFor(address, name) {
  const title = quoted(t("embed.title", { name: name || t("untitled") }));
  // "&e1=" is no character reference, so the address reads the same as HTML and as plain text.
  return `<iframe title=${title} width="480" height="360" loading="lazy" style="border:0;max-width:100%" src="${address}"></iframe>`;
}
