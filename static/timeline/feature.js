// Going back, going to any generation, and the timeline.
import { byId } from "../dom.js";
import { describeError, formatCount, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { reportError } from "../panels/toasts.js";
import { inGroup } from "../perform.js";
import { download } from "../sharing/saving.js";
import { formatStep, speedAt } from "../speed.js";
import { connectTimeline } from "./timeline.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("go");
const field = byId("go-text", HTMLInputElement);

/** @param {App} app */
function generationsBehind({ status }) {
  return status ? BigInt(status.generation) - BigInt(status.firstGeneration) : 0n;
}

/**
 * @param {App} app
 * @param {import("../actions.js").Press} [press]
 */
async function stepBack(app, press) {
  const step = 1n << BigInt(speedAt(app.speedLevel).power);
  await app.call("time.go", { to: `-${step}`, atMost: true, gesture: press?.gesture });
}

/** @param {App} app */
function showGoTo(app) {
  const { generation = 0, firstGeneration = 0 } = app.status ?? {};
  const details = { now: formatCount(generation), first: formatCount(firstGeneration) };
  byId("go-note").textContent = t("go.note", details);
  byId("go-csv").onclick = () => {
    dialog.close();
    saveGraph(app).catch(reportError);
  };
  // The dialog gets out of the way of the progress bar, and comes back on an error.
  dialog.show(() => {
    dialog.close();
    const to = field.value;
    app
      .interrupt()
      .then(() => app.call("time.go", { to }))
      .catch((error) => {
        showGoTo(app);
        dialog.setError(describeError(error));
      });
  });
  field.select();
}

/** @param {App} app */
async function saveGraph(app) {
  await app.interrupt();
  download(await app.call("graph.csv"), `${app.status?.name ?? ""} population`);
}

export const actions = inGroup("time", {
  stepBack: {
    keys: ["B", "Backspace"],
    repeats: true,
    label(app) {
      const { power } = speedAt(app.speedLevel);
      return power ? t("action.stepBackBy", { count: formatStep(power) }) : t("action.stepBack");
    },
    enabled: (app) => generationsBehind(app) > 0n && !(app.job && app.hasLongWork),
    run: stepBack,
  },
  goTo: { keys: ["G"], takesText: true, run: showGoTo },
  saveGraph: { run: saveGraph },
});

export const install = connectTimeline;
