// The parts of the page that show the app's state: counters, chips, speed, pen and menu.

import { connectFollowing } from "../board/following.js";
import { byId, setOptions, setText } from "../dom.js";
import { chooseLanguage, formatCount, formatPower, isKnown, LANGUAGES, t } from "../i18n.js";
import { describeBoard } from "../rules/board.js";
import { ruleTitle } from "../rules/names.js";
import { SITE } from "../site/settings.js";
import { describePace, describeSpeed, SLIDER_LEVELS } from "../speed.js";
import { connectAppearance } from "./appearance.js";
import { connectMeter } from "./meter.js";
import { reportError } from "./toasts.js";

/** @import { App } from "../app.js" */

/** A counter's caption is as wide as this many digits. */
const CAPTION_DIGITS = 6;

/** @param {App} app */
export function connectReadouts(app) {
  connectAppearance(app);
  connectFollowing(app);
  for (const connect of [connectCounters, connectSpeed, connectMeter, connectJob, connectMenu]) {
    app.onChange(connect(app));
  }
}

/**
 * A count that is too long for a line breaks between groups of digits.
 * @param {HTMLElement} element
 * @param {string} count
 */
function showCount(element, count) {
  const text = formatCount(count);
  if (element.textContent === text) return;
  const groups = text.split(/(?<=\D)/);
  // New nodes at every frame would pile up until the browser's next full collection.
  if (element.childNodes.length !== 2 * groups.length)
    element.replaceChildren(...groups.flatMap(() => ["", document.createElement("wbr")]));
  element.childNodes.forEach((node, at) => {
    if (node instanceof Text) node.data = groups[at / 2] ?? "";
  });
}

/** @param {App} app */
function connectCounters(app) {
  return () => {
    const { status, camera } = app;
    byId("play").classList.toggle("playing", app.isRunning);
    setText(byId("play-text"), t(app.isRunning ? "action.pause" : "action.play"));
    const isTooFar = camera.shrink > 0 && !app.tools[app.tool];
    app.screen.canvas.classList.toggle("pans", app.tool === "pan" || isTooFar);
    const size = camera.cellWidth / camera.ratio;
    const power = Math.round(-Math.log2(size));
    const far = `1:${power > 10 ? formatPower(power) : 2 ** power}`;
    setText(byId("scale"), camera.shrink ? far : t("scale", { size: Math.round(size) }));
    if (!status) return;

    showCount(byId("generation"), status.generation);
    showCount(byId("population"), status.population);
    byId("live-line").hidden = status.live === null;
    if (status.live) showCount(byId("live"), status.live);
    const digits = [status.generation, status.population]
      .map((count) => Math.max(count.length, CAPTION_DIGITS))
      .reduce((sum, length) => sum + length);
    byId("transport").classList.toggle(
      "long-counts",
      digits > (camera.width / camera.ratio < 560 ? 13 : 20),
    );
    setText(byId("name"), status.name || t("untitled"));
    const rule = ruleTitle(status.rule);
    setText(byId("rule"), rule);
    // A phone has room for one button, which shows the rule under the name.
    if (byId("name").dataset.rule !== rule) byId("name").dataset.rule = rule;
    setText(byId("shape"), describeBoard(status.topology));
    const title = status.name ? `${status.name} – ${SITE.title}` : SITE.title;
    if (document.title !== title) document.title = title;
  };
}

/** @param {App} app */
function connectSpeed(app) {
  const slider = byId("speed", HTMLInputElement);
  slider.max = String(SLIDER_LEVELS.length - 1);
  slider.addEventListener("input", () => app.setSpeed(SLIDER_LEVELS[slider.valueAsNumber] ?? 0));
  return () => {
    const text = app.pace ? describePace(app.pace) : describeSpeed(app.speedLevel);
    if (slider.ariaValueText === text) return;
    slider.valueAsNumber = SLIDER_LEVELS.findLastIndex((level) => level <= app.shownLevel);
    slider.ariaValueText = byId("speed-text").textContent = text;
  };
}

/** @param {App} app */
function connectJob(app) {
  return () => {
    const { job } = app;
    byId("job").hidden = !job || !app.hasLongWork;
    if (!job) return;
    setText(byId("job-text"), t(isKnown(`job.${job.op}`) ? `job.${job.op}` : "job"));
    // A huge jump may never get past its first percent, and an empty bar would look stuck.
    const bar = byId("job-progress", HTMLProgressElement);
    if (job.progress >= 0.01) bar.value = job.progress;
    else bar.removeAttribute("value");
  };
}

/** @param {App} app */
function connectMenu(app) {
  const language = byId("language", HTMLSelectElement);
  const current = () => document.documentElement.lang;
  setOptions(language, Object.keys(LANGUAGES), (code) => LANGUAGES[code] ?? code, current());
  language.addEventListener("change", () => chooseLanguage(language.value).catch(reportError));

  const engine = byId("engine", HTMLSelectElement);
  engine.addEventListener("change", () => {
    app.call("board.set_engine", { name: engine.value }).catch(reportError);
  });
  let listed = "";
  return () => {
    const choice = app.status?.engineChoice ?? "";
    const hasEngines = app.hasFullPython;
    const atWork = hasEngines && choice === "auto" && app.status?.engine;
    setText(
      byId("engine-at-work"),
      atWork ? t("engine.atWork", { engine: t(`engine.${atWork}`) }) : "",
    );
    const key = [hasEngines, choice, current()].join();
    if (key === listed) return;
    listed = key;
    engine.disabled = !hasEngines;
    const names = hasEngines ? app.facts.engines : [choice].filter(Boolean);
    setOptions(engine, names, (name) => t(`engine.${name}`), choice);
    setText(byId("engine-note"), choice ? t(`engine.${choice}.note`) : "");
  };
}
