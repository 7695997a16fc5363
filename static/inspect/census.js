// The census: run until settled, list the objects, and find each on the board.
// For a gun or a puffer, which never settles, the list follows what it has sent out.
import { all, byId, make, setText } from "../dom.js";
import { fromWire, outline, toWire } from "../editing/boxes.js";
import { formatCount, onLanguageChange, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { subjectOf } from "./identity.js";
import { drawTallies, sortText, tallyRow } from "./tallies.js";
import { Work } from "./work.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../editing/boxes.js" */
/** @import { Counted, Identified, Row } from "../python/protocol" */

const RECOUNT_MILLISECONDS = 500;
/** In CSS pixels. A found object is brought at least this close, if it fits. */
const FOUND_CELL = 8;

/** @type {App} */
let app;
/** @type {Work<"inspect.census">} */
let work;
/** @type {{census: Counted, subject: string, isLive: boolean} | undefined} */
let listed;
/** @type {{code: string, index: number, box?: Box, at?: string} | undefined} */
let found;
let asked = { subject: "", effort: 0 };
const recount = { at: "", due: 0 };

const moment = () => `${app.status?.edition} ${app.status?.generation}`;

const subject = () => (app.status ? subjectOf(app.status) : "");

/**
 * Whether it is of a generation that the board would not come to by the rule alone.
 * @param {Counted} census
 */
const isAside = ({ generation, until }) => !!until && BigInt(generation) >= BigInt(until);

/** @param {Counted} census */
function holds(census) {
  const now = BigInt(app.status?.generation ?? 0);
  const { settled, generation, since, until } = census;
  if (until && now >= BigInt(until)) return false;
  if (isAside(census)) return now >= BigInt(since);
  return settled ? now >= BigInt(generation) : now === BigInt(generation);
}

/** @param {Counted} census */
function verdict(census) {
  if (!census.settled) return "census.unsettled";
  if (census.alreadySettled) return "census.already";
  return isAside(census) ? "census.settles" : "census.settled";
}

function note() {
  if (!listed) return "";
  const { census } = listed;
  const { generation, until, isSelection, total, unresolved, unlisted } = census;
  if (listed.isLive) return total ? "" : t("census.none");
  const details = { generation: formatCount(generation), total: formatCount(total) };
  const sentences = [
    isSelection && t("census.alone"),
    !isSelection &&
      isAside(census) &&
      t("census.undisturbed", { generation: formatCount(until ?? 0) }),
    t(verdict(census), details),
    unresolved && t("census.unresolved", { count: formatCount(unresolved) }),
    unlisted && t("census.unlisted", { count: formatCount(unlisted) }),
    total && !isAside(census) && t("census.hint"),
  ];
  return sentences.filter(Boolean).join(" ");
}

function showCaptions() {
  const ofSelection = listed ? listed.census.isSelection : !!app.status?.selection;
  const title = listed?.isLive ? "escaped" : ofSelection ? "selection" : "title";
  setText(byId("census-title"), t(`census.${title}`));
  setText(byId("census-run-text"), t(ofSelection ? "census.runSelection" : "action.census"));
}

/** Rows stay in place while the kinds do, so that a recount takes away no click and no focus. */
function show(rebuilds = true) {
  const [list, tallies] = [byId("census-rows"), listed?.census.rows ?? []];
  const tag = listed && isAside(listed.census) ? "div" : "button";
  showCaptions();
  setText(byId("census-note"), note());
  const codes = all("button", list).map((row) => row.title);
  if (rebuilds || codes.join() !== tallies.map(({ code }) => code).join()) {
    list.replaceChildren(...tallies.map((tally) => make("li", {}, tallyRow(tag, tally))));
    drawTallies(list, tallies, app.status?.rule);
  }
  for (const [at, row] of all("button", list).entries()) {
    const tally = /** @type {Row} */ (tallies[at]);
    const [count, index] = [
      formatCount(tally.count),
      found?.code === tally.code && found.index + 1,
    ];
    const nth = index ? ` · ${t("census.nth", { index: formatCount(index), count })}` : "";
    row.onclick = () => find(tally).catch(reportError);
    row.ariaCurrent = String(!!index);
    for (const part of all("b", row)) setText(part, count);
    for (const part of all("small", row)) setText(part, sortText(tally) + nth);
  }
}

/** @param {Row} tally */
async function find({ code, count }) {
  const index = found?.code === code ? (found.index + 1) % count : 0;
  found = { code, index };
  show(false);
  app.repaint();
  await app.setPlaying(false);
  const place = await app.ask("inspect.find", { code, index });
  if (!place) return;
  const { x, y, width, height } = fromWire(place);
  const box = { x: x - 1n, y: y - 1n, width: width + 2n, height: height + 2n };
  app.moveCamera((camera) => {
    camera.zoomBy(Math.max(0, Math.log2((FOUND_CELL * camera.ratio) / camera.cellWidth)));
    camera.keepInView(toWire(box), app.screen.freeBox());
  });
  await app.settle();
  if (found?.code === code && found.index === index) found = { code, index, box, at: moment() };
  app.repaint();
}

export async function takeCensus() {
  await app.setPlaying(false);
  await app.settle();
  const mine = subject();
  const goesOn = asked.subject === mine && listed && !listed.census.settled && !listed.isLive;
  asked = { subject: mine, effort: goesOn ? asked.effort + 1 : 1 };
  byId("census").scrollIntoView({ block: "nearest" });
  const census = (await work.run({ effort: asked.effort }))?.found;
  if (!census || subject() !== mine) return;
  if (!isAside(census) && !holds(census)) {
    await app.call("time.go", { to: census.generation });
    await app.fit();
  }
  await app.settle();
  [listed, found] = [{ census, subject: mine, isLive: false }, undefined];
  show();
  if (census.settled && document.activeElement === byId("census-run")) {
    (byId("census-rows").querySelector("button") ?? app.screen.canvas).focus();
  }
  byId("census").scrollIntoView({ block: "start" });
  app.refresh();
}

async function listEscaped() {
  const mine = subject();
  Object.assign(recount, { at: moment(), due: Number.POSITIVE_INFINITY });
  const began = performance.now();
  const census = await app.ask("inspect.escaped").catch(() => null);
  // While the board plays, counting may take only a small share of the time.
  recount.due = performance.now() + Math.max(RECOUNT_MILLISECONDS, 4 * (performance.now() - began));
  listed = census ? { census, subject: mine, isLive: true } : undefined;
  show(false);
  app.refresh();
}

/** @param {Identified | undefined} identity */
function keepUp(identity) {
  if (!app.status) return;
  if (asked.subject !== subject()) work.cancel();
  const emits = !!identity?.growth && identity.emits.length > 0;
  if (listed && (listed.subject !== subject() || !(listed.isLive ? emits : holds(listed.census)))) {
    // A gun that is identified anew must have its objects counted anew.
    if (listed.isLive) recount.at = "";
    [listed, found] = [undefined, undefined];
    show();
  }
  if (app.panel !== "inspect") return;
  showCaptions();
  byId("census-run").hidden = !!listed && (listed.isLive || listed.census.settled);
  const isDue = app.isRunning ? performance.now() > recount.due : Number.isFinite(recount.due);
  if (emits && isDue && recount.at !== moment() && !work.isRunning) listEscaped();
}

/**
 * @param {App} connected
 * @param {() => Identified | undefined} identity
 */
export function connectCensus(connected, identity) {
  app = connected;
  work = new Work(app, "inspect.census", byId("census-work"));
  app.onChange(() => keepUp(identity()));
  app.screen.overlays.push((context) => {
    if (!found?.box || found.at !== moment()) return;
    outline(context, app.camera, found.box, { colour: "born", wash: 0.12 });
  });
  onLanguageChange(() => show());
}
