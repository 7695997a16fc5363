// Starts the page: text first, then the opening picture, then Python.
import { App, calmMotion } from "./app.js";
import { listenToGestures } from "./board/gestures.js";
import { connectControls } from "./controls.js";
import { FEATURES } from "./features.js";
import { onLanguageChange, preferredLanguage, t, useLanguage } from "./i18n.js";
import { followAddress, hasLink } from "./navigation.js";
import { hideLoading, showDownload, showFailure, showStage } from "./panels/loading.js";
import { listenForPatterns } from "./panels/open.js";
import { connectReadouts } from "./panels/readouts.js";
import { connectSide } from "./panels/side.js";
import { Client } from "./python/client.js";
import { fetchFile, startWorker, withinStartLimit } from "./python/start.js";

/** @import { Boot } from "./types" */

/**
 * @param {App} app
 * @param {Boot["opening"]} opening
 */
function showOpeningPicture(app, { cells, view, status, pixels }) {
  app.status = { ...status, name: t("opening.name") };
  app.moveCamera(() => app.screen.fit({ cells, board: null }));
  app.screen.show(view, Uint8Array.from(pixels, Number), status);
}

/** @param {App} app */
async function startPython(app) {
  showDownload(0, 1);
  /** @type {Boot} */
  const boot = await (await fetchFile("boot.json")).json();
  if (!hasLink()) showOpeningPicture(app, boot.opening);
  const worker = await startWorker(boot, showDownload);
  await withinStartLimit(app.connect(new Client(worker, showFailure)));

  showStage("job.files.load");
  await followAddress(app);
  app.isReady = true;
  hideLoading();
  if (!hasLink() && !calmMotion.matches) await app.setPlaying(true);
  await app.settle();
}

export async function start() {
  await useLanguage(preferredLanguage());
  const app = new App();
  connectControls(app);
  connectReadouts(app);
  connectSide(app);
  listenToGestures(app);
  for (const feature of FEATURES) feature.install(app);
  onLanguageChange(() => app.refresh());
  const started = startPython(app);
  listenForPatterns(app, started);
  try {
    await started;
  } catch (error) {
    showFailure(error);
    throw error;
  }
  return app;
}
