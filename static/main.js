// Starts the page: text first, then the board in first light, then the full Python.
import { ACTIONS } from "./actions.js";
import { App } from "./app.js";
import { listenToGestures } from "./board/gestures.js";
import { connectControls } from "./controls.js";
import { FEATURES } from "./features.js";
import { onLanguageChange, preferredLanguage, t, useLanguage } from "./i18n.js";
import { FirstLight } from "./light/light.js";
import { keepChanges } from "./light/unsaved.js";
import { followAddress } from "./navigation.js";
import { openingLink } from "./opening.js";
import { hideLoading, showDownload, showFailure, showNeed, showStage } from "./panels/loading.js";
import { listenForPatterns } from "./panels/open.js";
import { connectReadouts } from "./panels/readouts.js";
import { connectSide } from "./panels/side.js";
import { reportError } from "./panels/toasts.js";
import { Client } from "./python/client.js";
import { loadBoot, startWorker, withinStartLimit } from "./python/start.js";
import { supervise } from "./python/supervisor.js";
import { asksToPlay } from "./sharing/links.js";
import { resumeLayout, revive, startSaving } from "./storage/autosave.js";
import { hasLink, takeStartBoard } from "./storage/tab.js";
import { goOffline } from "./storage/updates.js";

/** @import { Taken } from "./storage/tab.js" */

const HEAD_START_MILLISECONDS = 700;

/** The tabs of the side panel. Each is loaded when it is first shown. */
export const PANELS = {
  patterns: () => import("./library/panel.js"),
  inspect: () => import("./inspect/panel.js"),
  learn: () => import("./learn/panel.js"),
  python: () => import("./script/panel.js"),
};

/**
 * @param {App} app
 * @param {FirstLight} light
 * @param {Taken | undefined} stored
 */
async function showFirstLight(app, light, stored) {
  keepChanges(light, stored ? `${stored.id} ${stored.card.savedAt}` : location.hash);
  const [isAtLink, isOpening] = [hasLink(), !stored && !hasLink()];
  const plays = !stored && !light.changes.length && (isOpening || asksToPlay(location.hash));
  // Only the full Python follows the address.
  addEventListener("popstate", () => !light.isOver && (isAtLink || hasLink()) && location.reload());
  const source = stored?.bytes ?? (isOpening ? await openingLink() : location.href);
  const name = stored?.card.name ?? (isOpening ? t("opening.name") : "");
  const opened = await light.show(source, name);
  if (!opened) return;
  app.isReady = true;
  await app.present({ ...opened, view: stored ? stored.card.view : opened.view });
  if (plays) await app.playUnasked();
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
  // First light has the line to itself, and for a moment the processor too.
  await light.downloaded;
  await Promise.race([showing, new Promise((go) => setTimeout(go, HEAD_START_MILLISECONDS))]);
  const client = new Client(await startWorker(boot, showDownload));
  client.listener.onDeath = showFailure;
  const greeting = Promise.all([client.call("board.hello"), startSaving(app, client)]);
  [{ engines: app.facts.engines }] = await withinStartLimit(greeting);
  const restartWorker = () => startWorker(boot, () => {});
  supervise(app, client, restartWorker, (channel, trusts) => revive(app, channel, trusts));

  showStage("job.files.load");
  const board = await stored;
  if (light.isShown) await showing;
  light.expect(client);
  const isFresh = !light.isShown && !light.changes.length;
  const plays = await followAddress(app, board);
  app.isReady = true;
  await resumeLayout(app, board).catch(reportError);
  hideLoading();
  if (plays && isFresh) await app.playUnasked();
  await app.settle();
}

export async function start() {
  const light = new FirstLight();
  light.onNeed = showNeed;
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
