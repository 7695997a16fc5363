// The embedded player: a picture at once, and Python only when it is needed. It stores nothing,
// and listens to no wheel, touch or key that the page around it could want.
import { all, byId, setText } from "../dom.js";
import { describeError, formatCount, LANGUAGES, LifeError, t, useLanguage } from "../i18n.js";
import { hurried, TourCard } from "../notes/card.js";
import { paceAt, viewAt } from "../notes/views.js";
import { speedAt, speedToSend, USUAL_LEVEL } from "../speed.js";
import { readPoster, splitFragment } from "./poster.js";
import { Python } from "./python.js";
import { Stage } from "./stage.js";

/** @import { FirstLight as Client } from "../light/light.js" */
/** @import { Bounds, Status, View } from "../python/protocol" */
/** @import { Pace } from "../speed.js" */
/** @import { Poster } from "./poster.js" */

const EMPTY_PLANE = { x: "-10", y: "-7", width: "20", height: "14" };
const calmMotion = matchMedia("(prefers-reduced-motion: reduce)");

const { link, poster: posterLetters } = splitFragment(location.hash.slice(1));
/** A poster has no place for them. */
const hasNotes = /&(?:amp;)?script=1\b/.test(location.hash);
const stage = new Stage(byId("board", HTMLCanvasElement), () => queueMicrotask(resize));
const python = new Python(link, {
  onDownload,
  onFailure: fail,
  onLoad: ({ bounds }) => onLoad(bounds),
  onStatus(news) {
    status = news;
  },
});

const tour = new TourCard({
  isPlaying: () => isPlaying,
  playOn(generations) {
    const { stepsPerSecond, power, times } = speed();
    hurry = hurried([stepsPerSecond, times * 2 ** power], generations);
    setPlaying(true);
  },
  goTo(generation) {
    setPlaying(false);
    return python.use((client) => client.call("time.go", { to: `${generation}` }));
  },
  onStop({ view }) {
    wanted = status?.notes?.views[view ?? -1];
  },
});

/** Until the next stop. @type {Pace | null} */
let hurry = null;
/** The view that the script asks for, until the camera has it. @type {View | undefined} */
let wanted;
let drawnGeneration = "";
/** @type {Poster | undefined} */
let poster;
/** @type {Status | undefined} */
let status;
let [isPlaying, isInSight, isLooping, hasStarted] = [false, true, false, false];

/** @param {string} text */
function say(text, isFailure = false) {
  setText(byId("message"), text);
  byId("message").classList.toggle("failed", isFailure);
}

/** @param {unknown} error */
function fail(error) {
  if (error instanceof LifeError && error.key === "error.cancelled") return;
  setPlaying(false);
  say(describeError(error), true);
}

/**
 * @param {number} loaded
 * @param {number} total
 */
function onDownload(loaded, total) {
  const percent = Math.floor((100 * loaded) / total);
  say(loaded < total ? t("loading.download", { percent }) : t("loading.starting"));
}

/** @param {Bounds} bounds */
function onLoad(bounds) {
  say("");
  if (!poster && !hasStarted) fit(bounds);
  hasStarted = true;
}

/** @param {Bounds} bounds */
function fit({ cells, board, hexagonal, marked }) {
  stage.camera.hexagonal = hexagonal;
  stage.aimAt(board ?? marked ?? cells ?? EMPTY_PLANE);
}

function showCaption() {
  const play = byId("play");
  play.classList.toggle("playing", isPlaying);
  play.title = play.ariaLabel = t(isPlaying ? "action.pause" : "action.play");
  if (!status) return;
  setText(byId("name"), status.name || t("untitled"));
  setText(byId("generation"), t("embed.generation", { count: formatCount(status.generation) }));
}

function showPoster() {
  if (!poster) return;
  status = poster.status;
  stage.drift = poster.drift;
  stage.camera.hexagonal = status.rule.suffix === "H";
  stage.aimAt(poster.area, BigInt(status.generation));
  stage.present(poster.view, poster.dots, status);
}

function speed() {
  const usual = speedAt(USUAL_LEVEL);
  const [stepsPerSecond, power] = poster?.speed ?? [usual.stepsPerSecond, usual.power];
  const pace = (status?.notes && paceAt(status.notes, Number(status.generation))) ?? hurry;
  const isCalm = calmMotion.matches && !!status?.rule.alternates;
  return speedToSend({ stepsPerSecond, power }, pace, isCalm);
}

/**
 * @param {Client} client
 * @returns {Promise<boolean>} whether the camera has moved
 */
async function followScript(client) {
  const { notes, generation } = status ?? {};
  if (!status || !notes) return false;
  if (drawnGeneration && generation !== drawnGeneration) wanted = viewAt(notes, Number(generation));
  drawnGeneration = status.generation;
  tour.show(status);
  byId("tour-back", HTMLButtonElement).disabled = !tour.hasEarlier;
  byId("tour-next", HTMLButtonElement).disabled = !tour.hasNext;
  const view = notes.steers ? wanted : undefined;
  wanted = undefined;
  if (view?.fits) fit(await client.call("board.bounds"));
  else if (view) stage.steer(notes, view);
  return !!view;
}

/** @param {Client} client */
async function draw(client) {
  const area = stage.areaAfter(speed().times * 2 ** speed().power);
  const frame = await client.call("frame", { area, shrink: stage.camera.shrink });
  if (frame.playError) throw new LifeError(frame.playError.key, frame.playError.details);
  if (frame.bytes && status) stage.present(frame.view, frame.bytes, status);
  showCaption();
  if ((await followScript(client)) && !status?.isPlaying) await draw(client);
}

/** @param {Client} client */
async function play(client) {
  let sent = "";
  await draw(client);
  while (isPlaying && isInSight) {
    if (JSON.stringify(speed()) !== sent) await client.call("speed", speed());
    sent = JSON.stringify(speed());
    if (!status?.isPlaying) await client.call("play"); // At first, and after starting again.
    await Promise.all([draw(client), new Promise(requestAnimationFrame)]);
    const isAtStop = status?.notes?.stops.some((it) => `${it.generation}` === status?.generation);
    if (isAtStop && !status?.isPlaying) setPlaying(false);
  }
  hurry = null;
  await client.call("pause");
}

async function keepPlaying() {
  if (isLooping) return;
  isLooping = true;
  while (isPlaying && isInSight) await python.use(play).catch(fail);
  isLooping = false;
}

/** @param {boolean} wish */
function setPlaying(wish) {
  isPlaying = wish;
  showCaption();
  keepPlaying();
}

function resize() {
  stage.redraw();
  if (hasStarted && python.isRunning && !isLooping) python.use(draw).catch(fail);
}

/** @param {(client: Client) => Promise<unknown>} work */
function perform(work) {
  python.use((client) => work(client).then(() => draw(client))).catch(fail);
}

/** Draw the board if first light can, which is no reason to fetch the full Python. */
function preview() {
  const show = async (/** @type {Client} */ client) =>
    client.isShown ? draw(client) : poster || say(t("embed.noPoster"));
  python.use(show).catch(fail);
}

/** @param {number} doublings */
function zoom(doublings) {
  stage.zoomBy(doublings);
  if (!isLooping) perform(async () => {});
}

function connectControls() {
  byId("play").onclick = stage.canvas.onclick = () => setPlaying(!isPlaying);
  byId("step").onclick = () => {
    setPlaying(false);
    perform((client) => client.call("time.advance", { generations: "1" }));
  };
  byId("fit").onclick = () => perform(async (client) => fit(await client.call("board.bounds")));
  byId("tour-back").onclick = () => perform(() => tour.back());
  byId("tour-next").onclick = () => perform(async () => tour.next());
  byId("zoom-in").onclick = () => zoom(1);
  byId("zoom-out").onclick = () => zoom(-1);
  byId("restart").onclick = async () => {
    say("");
    await python.open(link).catch(fail);
    showPoster();
    showCaption();
    if (python.isRunning) perform(async () => {});
    else if (!poster || hasNotes) preview();
  };
  new IntersectionObserver((changes) => {
    isInSight = !!changes.at(-1)?.isIntersecting;
    keepPlaying();
  }).observe(stage.canvas);
}

async function start() {
  byId("open", HTMLAnchorElement).href = `./#${link}`;
  addEventListener("hashchange", () => location.reload());
  const wishes = navigator.languages.map((tag) => tag.split("-")[0] ?? "");
  const text = useLanguage(wishes.find((wish) => Object.hasOwn(LANGUAGES, wish)) ?? "en");
  try {
    poster = posterLetters ? await readPoster(posterLetters) : undefined;
    showPoster();
  } catch {
    // The link has a checksum of its own, and may well still play.
    poster = status = undefined;
  }
  await text;
  showCaption();
  if (!link) {
    for (const button of all("button")) button.toggleAttribute("disabled");
    return say(t("embed.empty"), true);
  }
  connectControls();
  if (!poster || hasNotes) preview();
}

start().catch((error) => say(`Life Lab: ${error}`, true));
