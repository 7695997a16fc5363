// Keeps the board in step with the address: links, Back and Forward.
import { t } from "./i18n.js";
import { showPanel } from "./panels/side.js";
import { reportError } from "./panels/toasts.js";
import { showNotice } from "./storage/notices.js";
import { autosave, openBoard } from "./storage/restore.js";
import { reportTrouble } from "./storage/store.js";
import { hasLink, takeHomeBoard } from "./storage/tab.js";

/** @import { App } from "./app.js" */
/** @import { Taken } from "./storage/types" */

/**
 * Show a stored board if there is one, or else what the address names.
 * @param {App} app
 * @param {Taken | undefined} stored
 * @param {boolean} first
 * @returns {Promise<boolean>} whether that is the opening board
 */
async function openAddress(app, stored, first) {
  if (stored && (await openStored(app, stored, first))) return false;
  if (hasLink()) {
    await app.load(location.href, { first });
    autosave.current.markLinked(app.status?.document ?? -1);
    return false;
  }
  const opened = await app.call("start.welcome", { name: t("opening.name"), first });
  autosave.current.beginOpening(opened.document);
  await app.present(opened);
  return true;
}

/**
 * @param {App} app
 * @param {Taken} stored
 * @param {boolean} first
 */
async function openStored(app, stored, first) {
  try {
    await openBoard(app, stored, first);
    return true;
  } catch (error) {
    const { key } = /** @type {{key?: string}} */ (error);
    if (key === "error.saved.damaged") reportTrouble("damaged");
    else if (key !== "error.cancelled") showNotice("restart.without");
    return false;
  }
}

/**
 * Show the board that was there before a link was followed.
 * @param {App} app
 */
async function goHome(app) {
  const { home } = await app.call("start.come_home");
  if (home) await app.present(home);
  else await openAddress(app, await takeHomeBoard(), false);
}

function linkedPanel() {
  const { hash } = location;
  return /^#learn\b/.test(hash) ? "learn" : /^#py\d+=/.test(hash) ? "python" : null;
}

/**
 * A link to a lesson or a script opens its panel, and leaves the board alone.
 * @param {App} app
 */
async function openPanelLink(app) {
  const name = linkedPanel();
  const fragment = location.hash.slice(1);
  if (name) await (await showPanel(app, name)).follow(app, fragment);
}

/**
 * Open the board that the address holds, now and whenever the address changes.
 * @param {App} app
 * @param {Taken | undefined} stored what this address last showed
 * @returns {Promise<boolean>} whether the page starts on the opening board
 */
export async function followAddress(app, stored) {
  let atHome = !hasLink();
  // Unlike hashchange, popstate also comes when the same link is entered again.
  addEventListener("popstate", () => {
    openPanelLink(app).catch(reportError);
    if (linkedPanel() || (atHome && !hasLink())) return;
    app.interrupt().catch(reportError);
    if (atHome) app.call("start.leave_home").catch(reportError);
    atHome = !hasLink();
    (atHome ? goHome(app) : openAddress(app, undefined, false)).catch(reportError);
  });
  const isOpening = await openAddress(app, stored, true).catch(async (error) => {
    await app.fit();
    await app.settle();
    reportError(error);
    return false;
  });
  openPanelLink(app).catch(reportError);
  return isOpening;
}
