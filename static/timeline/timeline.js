// The population graph, with a slider over it that goes to any generation.
import { darkScheme, themeColour } from "../board/colours.js";
import { newGesture } from "../board/gestures.js";
import { byId } from "../dom.js";
import { formatCount, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Graph } from "../python/protocol" */

const MOST_NOTCHES = 1000n;
const REDRAW_MILLISECONDS = 120;
/** Filling in the graph takes a second engine, so it waits until the user has stopped. */
const SURVEY_MILLISECONDS = 500;
/** Half the slider's thumb, in CSS pixels. */
const INSET = 3;

const canvas = byId("graph", HTMLCanvasElement);
const slider = byId("timeline-slider", HTMLInputElement);

/** @type {Graph} */
let graph = { first: "0", last: "0", points: [], edits: [], stops: [], hasGaps: false };

const span = () => BigInt(graph.last) - BigInt(graph.first);
const notches = () => (span() < MOST_NOTCHES ? span() : MOST_NOTCHES);

function draw() {
  const context = canvas.getContext("2d");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (!context || !width) return;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);

  const floor = height - 4;
  const highest = Math.max(1, ...graph.points.map(([, population]) => population));
  /** @param {number} along */
  const xAt = (along) => INSET + along * (width - 2 * INSET);
  context.fillStyle = themeColour("line");
  context.fillRect(INSET, floor, width - 2 * INSET, 1);
  for (const [along, population] of graph.points) {
    context.lineTo(xAt(along), floor - (population / highest) * (floor - 6));
  }
  context.strokeStyle = context.fillStyle = themeColour("accent");
  context.lineWidth = 1.25;
  context.lineJoin = "round";
  context.stroke();
  context.lineTo(xAt(graph.points.at(-1)?.[0] ?? 0), floor);
  context.lineTo(xAt(graph.points[0]?.[0] ?? 0), floor);
  context.globalAlpha = 0.12;
  context.fill();
  context.globalAlpha = 1;
  context.fillStyle = themeColour("caution");
  for (const along of graph.edits) context.fillRect(xAt(along) - 1, floor - 2, 2, 6);
  context.fillStyle = themeColour("seam-across");
  for (const along of graph.stops) {
    context.beginPath();
    context.arc(xAt(along), floor, INSET, 0, 2 * Math.PI);
    context.fill();
  }
}

/**
 * Only the latest wish matters, so one request is out at a time.
 * @param {App} app
 * @returns {() => boolean} whether the board is still on its way to the slider
 */
function connectSlider(app) {
  let gesture = newGesture();
  /** @type {{to: string, gesture: number} | undefined} */
  let wish;
  let isBusy = false;
  const pursue = async () => {
    isBusy = true;
    try {
      while (wish) {
        const request = wish;
        wish = undefined;
        await app.interrupt();
        await app.call("time.go", request);
        await app.settle();
      }
    } finally {
      isBusy = false;
      app.refresh();
    }
  };
  slider.addEventListener("input", () => {
    const to = BigInt(graph.first) + (span() * BigInt(slider.value)) / (notches() || 1n);
    wish = { to: `${to}`, gesture };
    if (!isBusy) pursue().catch(reportError);
    else if (app.hasLongWork) app.interrupt().catch(reportError);
  });
  slider.addEventListener("change", () => {
    gesture = newGesture();
  });
  return () => isBusy || slider.matches(":active");
}

/** @param {App} app */
function showPosition({ status, isRunning }) {
  if (!status) return;
  const along = BigInt(status.generation) - BigInt(graph.first);
  slider.max = `${notches()}`;
  // Rounding up undoes the rounding down that turned a notch into a generation.
  slider.value = `${span() ? (along * notches() + span() - 1n) / span() : 0}`;
  // A screen reader would otherwise call out every generation.
  if (isRunning) return;
  slider.ariaValueText = t("timeline.position", {
    generation: formatCount(status.generation),
    population: formatCount(status.population),
  });
}

/** @param {App} app */
export function connectTimeline(app) {
  const isScrubbing = connectSlider(app);
  let drawn = "";
  let surveyed = "";
  let isAsking = false;
  let surveyTimer = 0;

  const survey = async () => {
    const range = `${app.status?.edition} ${graph.first} ${graph.last}`;
    if (app.isRunning || app.job || range === surveyed) return;
    surveyed = range;
    await app.ask("graph.survey");
    drawn = "";
    app.refresh();
  };
  const update = async () => {
    graph = await app.ask("graph.points");
    draw();
    if (!isScrubbing()) showPosition(app);
    clearTimeout(surveyTimer);
    if (!graph.hasGaps) return;
    surveyTimer = setTimeout(() => survey().catch(reportError), SURVEY_MILLISECONDS);
  };
  app.onChange(() => {
    slider.disabled = !app.hasFullPython;
    if (!app.hasFullPython) return;
    if (!isScrubbing()) showPosition(app);
    const moment = `${app.status?.edition} ${app.status?.generation} ${app.playing}`;
    if (isAsking || moment === drawn || app.isStepping) return;
    [drawn, isAsking] = [moment, true];
    update().catch(reportError);
    setTimeout(() => {
      isAsking = false;
      app.repaint();
    }, REDRAW_MILLISECONDS);
  });
  new ResizeObserver(draw).observe(canvas);
  darkScheme.addEventListener("change", draw);
}
