// Shades every cell that has been alive. Python catches up with the board a slice at a frame.
import { darkScheme, rgb } from "../board/colours.js";
import { Overlay } from "../board/overlay.js";
import { byId, setText } from "../dom.js";
import { formatCount, t } from "../i18n.js";
import { notify } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { EnvelopeView } from "../python/protocol" */

/** It may be behind for this long without a word. */
const QUIET_MILLISECONDS = 400;

const overlay = new Overlay(() => rgb("faded"));
let isOn = false;
/** @type {EnvelopeView | undefined} */
let latest;
let wholeAt = 0;

export const isShown = () => isOn;

function showProgress() {
  const view = isOn && latest && !latest.isWhole ? latest : undefined;
  const isLate = performance.now() - wholeAt > QUIET_MILLISECONDS;
  byId("envelope-bar").hidden = !view || !(isLate || view.hasGivenUp);
  if (!view) return;
  const bar = byId("envelope-progress", HTMLProgressElement);
  bar.hidden = view.hasGivenUp;
  bar.value = view.progress;
  const state = view.hasGivenUp ? (view.generation ? "stopped" : "tooLarge") : "working";
  const generation = formatCount(view.generation ?? 0);
  setText(byId("envelope-text"), t(`envelope.${state}`, { generation }));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {App} app
 */
function draw(context, { camera, screen }) {
  const background = screen.colours?.[0];
  const isDark = background ? Math.max(...background) < 128 : darkScheme.matches;
  // Its colour lies between the board's and a live cell's, so this leaves the live cells alone.
  context.globalCompositeOperation = isDark ? "lighten" : "darken";
  context.globalAlpha = 0.55;
  overlay.draw(context, camera);
}

/** @param {App} app */
function install(app) {
  const { camera } = app;
  app.screen.overlays.unshift((context) => draw(context, app));
  app.frameQueries["measure.envelope"] = {
    ask: () =>
      isOn ? { area: camera.area(), shrink: camera.shrink, known: latest?.stamp } : undefined,
    hear(news) {
      if (!isOn) return;
      if (latest?.isWhole !== false) wholeAt = performance.now();
      if (news) {
        latest = news;
        if (news.picture) overlay.show(news.picture);
        app.repaint();
      }
      if (!latest?.isWhole && !latest?.hasGivenUp) app.refresh();
    },
  };
  app.onChange(showProgress);
}

/** @param {App} app */
export async function toggleEnvelope(app) {
  if (!app.frameQueries["measure.envelope"]) {
    // If Python's part cannot be fetched, this fails once, and not every frame.
    await app.call("measure.forget_envelope");
    if (!app.frameQueries["measure.envelope"]) install(app);
    notify(t("envelope.on", { first: formatCount(app.status?.firstGeneration ?? 0) }));
  }
  [isOn, latest] = [!isOn, undefined];
  overlay.show();
  app.repaint();
  app.refresh();
  if (!isOn) await app.ask("measure.forget_envelope");
}
