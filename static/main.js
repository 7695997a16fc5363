// Starts the page: text first, then the opening picture, then Python.
import { ACTIONS } from "./actions.js";
import { App, calmMotion } from "./app.js";
import { dotsOf } from "./board/bitmap.js";
import { listenToGestures } from "./board/gestures.js";
import { connectControls } from "./controls.js";
import { FEATURES } from "./features.js";
import { onLanguageChange, preferredLanguage, t, useLanguage } from "./i18n.js";
import { followAddress } from "./navigation.js";
import { hideLoading, showDownload, showFailure, showStage } from "./panels/loading.js";
import { listenForPatterns } from "./panels/open.js";
import { connectReadouts } from "./panels/readouts.js";
import { connectSide } from "./panels/side.js";
import { Client } from "./python/client.js";
import { fetchFile, startWorker, withinStartLimit } from "./python/start.js";
import { supervise } from "./python/supervisor.js";
import { revive, startSaving } from "./storage/autosave.js";
import { hasLink, takeStartBoard } from "./storage/tab.js";
import { goOffline } from "./storage/updates.js";

/** @import { Boot } from "./types" */

/** The tabs of the side panel. Each is loaded when it is first shown. */
export const PANELS = {
  patterns: () => import("./library/panel.js"),
  inspect: () => import("./inspect/panel.js"),
  learn: () => import("./learn/panel.js"),
  python: () => import("./script/panel.js"),
};

/**
 * @param {App} app
 * @param {import("./python/protocol").FirstPicture} opening
 */
function showOpeningPicture(app, { cells, bitmap, status }) {
  app.status = { ...status, name: t("opening.name") };
  app.moveCamera(() => app.screen.fit({ cells, board: null }));
  app.screen.show(bitmap, dotsOf(bitmap), status);
}

/** @param {App} app */
async function startPython(app) {
  showDownload(0, 1);
  const stored = takeStartBoard();
  /** @type {Boot} */
  const boot = await (await fetchFile("boot.json")).json();
  const opening = await (await fetchFile("opening.json")).json();
  stored.then((board) => board || hasLink() || showOpeningPicture(app, opening));
  const client = new Client(await startWorker(boot, showDownload));
  client.listener.onDeath = showFailure;
  await withinStartLimit(Promise.all([app.connect(client), startSaving(app, client)]));
  const restartWorker = () => startWorker(boot, () => {});
  supervise(app, client, restartWorker, (channel, trusts) => revive(app, channel, trusts));

  showStage("job.files.load");
  const isOpening = await followAddress(app, await stored);
  app.isReady = true;
  hideLoading();
  if (isOpening && !calmMotion.matches) await app.setPlaying(true);
  await app.settle();
}

export async function start() {
  await useLanguage(preferredLanguage());
  const app = new App(ACTIONS);
  connectControls(app);
  connectReadouts(app);
  connectSide(app, PANELS);
  listenToGestures(app);
  for (const feature of FEATURES) feature.install?.(app);
  onLanguageChange(() => app.refresh());
  const started = startPython(app);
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
