// How many generations a second are really made, where the speed that was set does not say.
import { byId, setText } from "../dom.js";
import { formatRoughly, t } from "../i18n.js";
import { speedAt } from "../speed.js";

/** @import { App } from "../app.js" */

const WINDOW_MILLISECONDS = 700;
/** Below this part of the speed that was set, the engine is not keeping up. */
const KEEPING_UP = 0.75;

/** @param {App} app */
export function connectMeter(app) {
  /** @type {{time: number, generation: bigint, document: string} | undefined} */
  let mark;
  let rate = 0;
  let shownGeneration = "";
  return () => {
    const { status } = app;
    if (!status || !app.isReady) return;
    // Measured from one new generation to another, so that a slow pace reads true.
    const now = {
      time: performance.now(),
      generation: BigInt(status.generation),
      document: status.document,
    };
    const isSameRun = mark?.document === now.document && mark.generation <= now.generation;
    if (!app.isRunning || !isSameRun) [mark, rate] = [undefined, 0];
    if (app.isRunning && status.generation !== shownGeneration) {
      if (mark && now.time - mark.time >= WINDOW_MILLISECONDS) {
        rate = (1000 * Number(now.generation - mark.generation)) / (now.time - mark.time);
        mark = now;
      }
      mark ??= now;
    }
    shownGeneration = status.generation;

    const { stepsPerSecond, power } = speedAt(app.shownLevel);
    const isNews = rate > 0 && (power > 0 || rate < KEEPING_UP * (app.pace?.[0] ?? stepsPerSecond));
    setText(byId("meter"), isNews ? t("speed.measured", { count: formatRoughly(rate) }) : "");
  };
}
