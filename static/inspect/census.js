// The census: run until settled, list the objects, and find each on the board.
// For a gun or a puffer, which never settles, the list follows what it has sent out.
import { all, byId, make, setText } from "../dom.js";
import { fromWire, outline, toWire } from "../editing/boxes.js";
import { formatCount, onLanguageChange, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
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
/** @type {{census: Counted, edition: number, isLive: boolean} | undefined} */
let listed;
/** @type {{code: string, index: number, box?: Box, at?: string} | undefined} */
let found;
let asked = { edition: -1, effort: 0 };
const recount = { at: "", due: 0 };

const moment = () => `${app.status?.edition} ${app.status?.generation}`;

function note() {
  if (!listed) return "";
  const { settled, generation, total, unresolved, unlisted } = listed.census;
  if (listed.isLive) return total ? "" : t("census.none");
  const details = { generation: formatCount(generation), total: formatCount(total) };
  const sentences = [
    t(settled ? "census.settled" : "census.unsettled", details),
    unresolved && t("census.unresolved", { count: formatCount(unresolved) }),
    unlisted && t("census.unlisted", { count: formatCount(unlisted) }),
    total && t("census.hint"),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Rows stay in place while the kinds do, so that a recount takes away no click and no focus. */
function show(rebuilds = true) {
  const [list, tallies] = [byId("census-rows"), listed?.census.rows ?? []];
  setText(byId("census-title"), t(listed?.isLive ? "census.escaped" : "census.title"));
  setText(byId("census-note"), note());
  const codes = all("button", list).map((row) => row.title);
  if (rebuilds || codes.join() !== tallies.map(({ code }) => code).join()) {
    list.replaceChildren(...tallies.map((tally) => make("li", {}, tallyRow("button", tally))));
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
  const { edition = 0 } = app.status ?? {};
  const goesOn = asked.edition === edition && listed && !listed.census.settled && !listed.isLive;
  asked = { edition, effort: goesOn ? asked.effort + 1 : 1 };
  byId("census").scrollIntoView({ block: "nearest" });
  const census = (await work.run({ effort: asked.effort }))?.found;
  if (!census || app.status?.edition !== edition) return;
  if (!census.settled || BigInt(app.status.generation) < BigInt(census.generation)) {
    await app.call("time.go", { to: census.generation });
    await app.fit();
  }
  await app.settle();
  [listed, found] = [{ census, edition, isLive: false }, undefined];
  show();
  if (census.settled && document.activeElement === byId("census-run")) {
    (byId("census-rows").querySelector("button") ?? app.screen.canvas).focus();
  }
  byId("census").scrollIntoView({ block: "start" });
  app.refresh();
}

async function listEscaped() {
  const { edition = 0 } = app.status ?? {};
  Object.assign(recount, { at: moment(), due: Number.POSITIVE_INFINITY });
  const began = performance.now();
  const census = await app.ask("inspect.escaped").catch(() => null);
  // While the board plays, counting may take only a small share of the time.
  recount.due = performance.now() + Math.max(RECOUNT_MILLISECONDS, 4 * (performance.now() - began));
  listed = census ? { census, edition, isLive: true } : undefined;
  show(false);
  app.refresh();
}

/** @param {Identified | undefined} identity */
function keepUp(identity) {
  const { status } = app;
  if (!status) return;
  if (asked.edition !== status.edition) work.cancel();
  if (listed) {
    const since = BigInt(status.generation) - BigInt(listed.census.generation);
    const holds = listed.isLive || (listed.census.settled ? since >= 0n : since === 0n);
    if (listed.edition !== status.edition || !holds) {
      [listed, found] = [undefined, undefined];
      show();
    }
  }
  if (app.panel !== "inspect") return;
  const emits = !!identity?.growth && identity.emits.length > 0;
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
