// Keeps the board in step with the address: links, Back and Forward.
import { switchToHolder } from "./layers/layers.js";
import { showOpening } from "./opening.js";
import { showNotice } from "./panels/notices.js";
import { showPanel } from "./panels/side.js";
import { clearToasts, reportError } from "./panels/toasts.js";
import { asksToPlay } from "./sharing/links.js";
import { flush, openBoard } from "./storage/autosave.js";
import { reportTrouble } from "./storage/store.js";
import {
  boardAtAddress,
  hasLink,
  setBoardAtAddress,
  takeBoard,
  takeHomeBoard,
} from "./storage/tab.js";

/** @import { App } from "./app.js" */
/** @import { Taken } from "./storage/tab.js" */

const RETRY_MILLISECONDS = 1000;
const PANEL_LINKS = /** @type {const} */ ([
  [/^#learn\b/, "learn"],
  [/^#py\d+=/, "python"],
  [/^#s\d+=/, "inspect"],
]);

/**
 * Show a stored board if there is one, or else what the address names.
 * @param {App} app
 * @param {Taken | undefined} stored
 * @param {boolean} first
 * @returns {Promise<boolean>} whether that board plays by itself
 */
async function openAddress(app, stored, first) {
  if (stored && (await openStored(app, stored, first))) return false;
  if (hasLink()) {
    await app.load(location.href, { first, isAddress: true });
    return asksToPlay(location.hash);
  }
  await app.present(await showOpening(app, first));
  return first;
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
    else if (key === "error.part.download") reportError(error);
    else if (key !== "error.cancelled") showNotice("restart.without");
    return false;
  }
}

/**
 * Each entry of the browser's history shows its board as that was left, edits and all.
 * @param {App} app
 */
async function travel(app) {
  const id = boardAtAddress();
  if (id) await switchToHolder(app, id);
  if (id === app.status?.document) return clearToasts();
  await app.interrupt();
  if (id || !hasLink()) await flush(app);
  const stored = await (id || hasLink() ? takeBoard(id) : takeHomeBoard());
  if (await openAddress(app, stored, false)) await app.playUnasked();
}

function linkedPanel() {
  return PANEL_LINKS.find(([start]) => start.test(location.hash))?.[1];
}

/**
 * A link to a lesson, a script or a search opens its panel, and leaves the board alone.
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
 * @returns {Promise<boolean>} whether the first board plays by itself
 */
export async function followAddress(app, stored) {
  let wasAtLink = hasLink();
  /** Until the board has followed, an entry must keep the id of the one that it is to show. */
  let journeys = 0;
  /** @type {Promise<unknown>} */
  let earlier = Promise.resolve();
  let retry = 0;
  const pin = () => {
    clearTimeout(retry);
    if (journeys || !app.status || setBoardAtAddress(app.status.document)) return;
    retry = setTimeout(pin, RETRY_MILLISECONDS);
  };
  /**
   * @template T
   * @param {() => Promise<T>} go
   */
  const inTurn = (go) => {
    journeys++;
    const arrival = earlier.then(go).finally(() => {
      journeys--;
      pin();
    });
    earlier = arrival.catch(() => {});
    return arrival;
  };

  app.onDocument(pin);
  // Unlike hashchange, popstate also comes when the same link is entered again.
  addEventListener("popstate", () => {
    openPanelLink(app).catch(reportError);
    if (linkedPanel() || (!wasAtLink && !hasLink())) return pin();
    wasAtLink = hasLink();
    inTurn(() => travel(app)).catch(reportError);
  });
  const plays = await inTurn(() => openAddress(app, stored, true)).catch(async (error) => {
    await app.fit();
    await app.settle();
    reportError(error);
    return false;
  });
  openPanelLink(app).catch(reportError);
  return plays;
}
