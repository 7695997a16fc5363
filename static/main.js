// Starts the page: text first, then the board in first light, then the full Python.
import { ACTIONS } from "./actions.js";
import { App, calmMotion } from "./app.js";
import { listenToGestures } from "./board/gestures.js";
import { connectControls } from "./controls.js";
import { FEATURES } from "./features.js";
import { onLanguageChange, preferredLanguage, t, useLanguage } from "./i18n.js";
import { FirstLight } from "./light/light.js";
import { keepStrokes } from "./light/unsaved.js";
import { followAddress } from "./navigation.js";
import { openingLink } from "./opening.js";
import { hideLoading, showDownload, showFailure, showStage } from "./panels/loading.js";
import { listenForPatterns } from "./panels/open.js";
import { connectReadouts } from "./panels/readouts.js";
import { connectSide } from "./panels/side.js";
import { reportError } from "./panels/toasts.js";
import { Client } from "./python/client.js";
import { loadBoot, startWorker, withinStartLimit } from "./python/start.js";
import { supervise } from "./python/supervisor.js";
import { revive, startSaving } from "./storage/autosave.js";
import { hasLink, takeStartBoard } from "./storage/tab.js";
import { goOffline } from "./storage/updates.js";

/** @import { Taken } from "./storage/tab.js" */

/** The tabs of the side panel. Each is loaded when it is first shown. */
export const PANELS = {
  patterns: () => import("./library/panel.js"),
  inspect: () => import("./inspect/panel.js"),
  learn: () => import("./learn/panel.js"),
  python: () => import("./script/panel.js"),
};

/**
 * Once the first board is on screen. The opening one plays by itself, and so does a link that asks.
 * @param {App} app
 * @param {FirstLight} light
 * @param {Taken | undefined} stored
 * @param {boolean} isOpening
 */
async function begin(app, light, stored, isOpening) {
  const board = stored ? `${stored.id} ${stored.card.savedAt}` : location.hash;
  if (keepStrokes(app, light, board)) return;
  const isAsked = !stored && hasLink() && /[#&;]play=1\b/.test(location.hash);
  if ((isOpening || isAsked) && !calmMotion.matches) await app.setPlaying(true);
}

/**
 * @param {App} app
 * @param {FirstLight} light
 * @param {Taken | undefined} stored
 */
async function showFirstLight(app, light, stored) {
  const isOpening = !stored && !hasLink();
  const source = stored?.bytes ?? (isOpening ? await openingLink() : location.href);
  const opened = await light.show(
    source,
    stored?.card.name ?? (isOpening ? t("opening.name") : ""),
  );
  if (!opened) return;
  // Only the full Python follows the address.
  const wasAtLink = hasLink();
  addEventListener(
    "popstate",
    () => !light.isOver && (wasAtLink || hasLink()) && location.reload(),
  );
  app.isReady = true;
  await app.present({ ...opened, view: stored ? stored.card.view : opened.view });
  await begin(app, light, stored, isOpening);
}

/**
 * @param {App} app
 * @param {FirstLight} light
 */
async function startPython(app, light) {
  showDownload(0, 1);
  const stored = takeStartBoard();
  const showing = stored.then((board) => showFirstLight(app, light, board)).catch(reportError);
  const boot = await loadBoot();
  await light.downloaded; // On a slow line, it must not have to share that.
  const client = new Client(await startWorker(boot, showDownload));
  client.listener.onDeath = showFailure;
  const greeting = Promise.all([client.call("board.hello"), startSaving(app, client)]);
  [{ engines: app.facts.engines }] = await withinStartLimit(greeting);
  const restartWorker = () => startWorker(boot, () => {});
  supervise(app, client, restartWorker, (channel, trusts) => revive(app, channel, trusts));

  showStage("job.files.load");
  if (light.isShown) await showing;
  light.expect(client);
  app.keepsView = () => light.isShown;
  const isOpening = await followAddress(app, await stored);
  app.keepsView = () => false;
  app.isReady = true;
  hideLoading();
  if (!light.isShown) await begin(app, light, await stored, isOpening);
  await app.settle();
}

export async function start() {
  const light = new FirstLight();
  await useLanguage(preferredLanguage());
  const app = new App(ACTIONS, light);
  connectControls(app);
  connectReadouts(app);
  connectSide(app, PANELS);
  listenToGestures(app);
  for (const feature of FEATURES) feature.install?.(app);
  onLanguageChange(() => app.refresh());
  const started = startPython(app, light);
  listenForPatterns(app, started);
  try {
    await started;
  } catch (error) {
    showFailure(error);
    throw error;
  }
  goOffline(app);
  return app;
}
