// The embedded player: a picture at once, and Python only when it is needed. It stores nothing,
// and listens to no wheel, touch or key that the page around it could want.
import { all, byId, setText } from "../dom.js";
import { describeError, formatCount, LANGUAGES, LifeError, t, useLanguage } from "../i18n.js";
import { speedAt, USUAL_LEVEL } from "../speed.js";
import { readPoster, splitFragment } from "./poster.js";
import { Python } from "./python.js";
import { Stage } from "./stage.js";

/** @import { FirstLight as Client } from "../light/light.js" */
/** @import { Bounds, Status } from "../python/protocol" */
/** @import { Poster } from "./poster.js" */

const EMPTY_PLANE = { x: "-10", y: "-7", width: "20", height: "14" };
const calmMotion = matchMedia("(prefers-reduced-motion: reduce)");

const { link, poster: posterLetters } = splitFragment(location.hash.slice(1));
const stage = new Stage(() => queueMicrotask(resize));
const python = new Python(link, {
  onDownload,
  onFailure: fail,
  onLoad: ({ bounds }) => onLoad(bounds),
  onStatus(news) {
    status = news;
  },
});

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
function fit({ cells, board, hexagonal }) {
  stage.camera.hexagonal = hexagonal;
  stage.aimAt(board ?? cells ?? EMPTY_PLANE);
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
  // A rule that inverts the board each generation does not flash when taken two at a time.
  const least = calmMotion.matches && status?.rule.alternates ? 1 : 0;
  return { stepsPerSecond, power: Math.max(least, power) };
}

/** @param {Client} client */
async function draw(client) {
  const area = stage.areaAfter(2 ** speed().power);
  const frame = await client.call("frame", { area, shrink: stage.camera.shrink });
  if (frame.playError) throw new LifeError(frame.playError.key, frame.playError.details);
  if (frame.bytes && status) stage.present(frame.view, frame.bytes, status);
  showCaption();
}

/** @param {Client} client */
async function play(client) {
  await draw(client);
  await client.call("speed", speed());
  while (isPlaying && isInSight) {
    await Promise.all([draw(client), new Promise(requestAnimationFrame)]);
    if (!status?.isPlaying) await client.call("play"); // At first, and after starting again.
  }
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
    client.isShown ? draw(client) : say(t("embed.noPoster"));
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
  byId("zoom-in").onclick = () => zoom(1);
  byId("zoom-out").onclick = () => zoom(-1);
  byId("restart").onclick = async () => {
    say("");
    await python.open(link).catch(fail);
    showPoster();
    showCaption();
    if (python.isRunning) perform(async () => {});
    else if (!poster) preview();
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
  if (!poster) preview();
}

start().catch((error) => say(`Life Lab: ${error}`, true));
