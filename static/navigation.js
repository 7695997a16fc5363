// Keeps the board in step with the address: links, Back and Forward.
import { t } from "./i18n.js";
import { showPanel } from "./panels/side.js";
import { reportError } from "./panels/toasts.js";

/** @import { App } from "./app.js" */

export function hasLink() {
  return /^#(b\d|rle\b|rule=|name=)/.test(location.hash);
}

/**
 * @param {App} app
 * @param {boolean} first
 */
async function openAddress(app, first) {
  if (hasLink()) await app.load(location.href, { first });
  else await app.present(await app.call("start.welcome", { name: t("opening.name"), first }));
}

/**
 * A link to a lesson or a script opens its panel.
 * @param {App} app
 */
async function openPanelLink(app) {
  const fragment = location.hash.slice(1);
  const name = /^learn\b/.test(fragment) ? "learn" : /^py\d+=/.test(fragment) ? "python" : null;
  if (name) await (await showPanel(app, name)).follow(app, fragment);
}

/**
 * Open the board that the address holds, now and whenever the address changes.
 * @param {App} app
 */
export async function followAddress(app) {
  let atHome = !hasLink();
  // Unlike hashchange, popstate also comes when the same link is entered again.
  addEventListener("popstate", () => {
    openPanelLink(app).catch(reportError);
    if (atHome && !hasLink()) return;
    app.interrupt().catch(reportError);
    if (atHome) app.call("start.leave_home").catch(reportError);
    atHome = !hasLink();
    openAddress(app, false).catch(reportError);
  });
  await openAddress(app, true).catch(async (error) => {
    await app.fit();
    await app.settle();
    reportError(error);
  });
  openPanelLink(app).catch(reportError);
}
