// The "This cell" card: what has just become of the cell pointed at, what will next, and why.

import { addHexagon } from "../board/cells.js";
import { darkScheme, themeColour } from "../board/colours.js";
import { placeText } from "../board/places.js";
import { byId, setText } from "../dom.js";
import { outline, spanning } from "../editing/boxes.js";
import { hasCursor } from "../editing/cursor.js";
import { formatCount, isKnown, onLanguageChange, plural, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { coloursKey } from "../rules/colours.js";
import { stateNames } from "../rules/names.js";
import { areShown, shortcoming } from "./marks.js";
import { drawNeighbourhood } from "./neighbourhood.js";

/** @import { App } from "../app.js" */
/** @import { Clause, DrawnReason, LastStep, RuleFacts, Why } from "../python/protocol" */

/** @type {Why | undefined} */
let latest;
/** @type {(state: number) => string} */
let nameOf = () => "";
let recalled = "";

/**
 * @param {Clause} clause
 * @param {boolean} [isPast] changes those that speak of this cell, and not of the rule
 */
function sentence({ key, details }, isPast) {
  const either = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  const { counts } = details;
  // A word joiner keeps a span such as 34–45 on one line.
  const listed = Array.isArray(counts) && either.format(counts).replaceAll("–", "–\u2060");
  const hasPast = isPast && isKnown(`why.past.${key}`);
  return t(hasPast ? `why.past.${key}` : `why.${key}`, { ...details, counts: listed });
}

/**
 * @param {number} state
 * @param {RuleFacts} rule
 */
function stateText(state, rule) {
  if (rule.family !== "file" && state < 2) return t(state ? "why.alive" : "why.dead");
  const name = state ? nameOf(state) : "";
  return t(name ? "why.namedState" : "why.state", { state, name });
}

/** @param {string} text */
const lowered = (text) => text.charAt(0).toLowerCase() + text.slice(1);

/**
 * @param {LastStep} step
 * @param {RuleFacts} rule
 */
function pastWording({ event, reason, overruledBy }, rule) {
  const { state, nextState, fate, count, clauses } = reason;
  const next = lowered(stateText(nextState, rule));
  const isPlain = rule.family !== "file";
  if (overruledBy) {
    const key = isPlain && nextState < 2 ? `why.left.${nextState ? "alive" : "dead"}` : "why.left";
    return { title: t(`why.event.${overruledBy}`), fate: "", text: t(key, { state: next }) };
  }
  const was =
    isPlain && state < 2
      ? t(state ? "why.was.alive" : "why.was.dead")
      : t("why.was", { state: lowered(stateText(state, rule)) });
  const sentences = [
    count === null ? `${was}.` : plural("why.had", count, { state: was }),
    ...clauses.map((clause) => sentence(clause, true)),
    state !== nextState && (!isPlain || nextState > 1) && t("why.became", { state: next }),
  ];
  const tint = event === "changed" ? "changes" : event === "stayed" ? "" : fate;
  return { title: t(`why.event.${event}`), fate: tint, text: sentences.filter(Boolean).join(" ") };
}

/** @param {RuleFacts | undefined} rule */
function showLastStep(rule) {
  const step = latest?.lastStep;
  const words = step && rule && pastWording(step, rule);
  byId("why-past").hidden = !words;
  setText(byId("why-event"), words?.title ?? "");
  byId("why-event").dataset.fate = words?.fate ?? "";
  setText(byId("why-cause"), words?.text ?? "");
  if (!step) return;
  const [from, to] = [step.generation, BigInt(step.generation) + 1n].map(formatCount);
  setText(byId("why-past-step"), step.overruledBy ? "" : t("why.step", { from, to }));
}

/**
 * After a jump, the generation before has to be worked out. That is tried once.
 * @param {App} app
 */
async function recall(app) {
  const moment = `${app.status?.edition} ${app.status?.generation}`;
  if (!latest?.mayRecall || app.playing || app.isStepping || recalled === moment) return;
  recalled = moment;
  await app.ask("why.recall");
  if (latest) latest.stamp = "";
  app.refresh();
}

/**
 * @param {DrawnReason} reason
 * @param {RuleFacts} rule
 */
function wording({ state, nextState, fate, count, clauses, edge }, rule) {
  const now = stateText(state, rule);
  const next = stateText(nextState, rule);
  const saysNext = state !== nextState && (rule.family === "file" || nextState > 1);
  const sentences = [
    count === null ? `${now}.` : plural("why.count", count, { state: now }),
    ...clauses.map((clause) => sentence(clause)),
    saysNext && t("why.next", { state: lowered(next) }),
    edge && t(`why.edge.${edge}`),
  ];
  // Birth and death are not the words for a rule file's states.
  const usual = fate === "stays" && !state ? "staysDead" : fate;
  const key = rule.family !== "file" ? usual : fate === "stays" ? fate : "changes";
  return { key, text: sentences.filter(Boolean).join("\n") };
}

/** @param {App} app */
function show(app) {
  const [reason, rule] = [latest?.reason, app.status?.rule];
  const [picture, quote] = [byId("why-picture", HTMLCanvasElement), byId("why-quote")];
  const words = reason && rule && wording(reason, rule);
  setText(byId("why-place"), latest ? placeText(app.status?.topology, "place", latest) : "");
  showLastStep(rule);
  setText(byId("why-fate"), words ? t(`why.fate.${words.key}`) : "");
  byId("why-fate").dataset.fate = words?.key ?? "";
  setText(byId("why-reason"), words?.text ?? t(latest ? "why.outside" : "why.prompt"));
  setText(quote, reason?.clauses.find((clause) => clause.quote)?.quote ?? "");
  quote.hidden = !quote.textContent;
  picture.hidden = !reason?.neighbours.length;
  if (reason && rule && !picture.hidden) drawNeighbourhood(picture, reason, rule);
  // Read aloud only to someone who is moving the cursor, and not at every generation.
  byId("why-card").ariaLive = hasCursor() && !app.isRunning ? "polite" : "off";
}

/**
 * @param {App} app
 * @param {CanvasRenderingContext2D} context
 */
function drawPointer({ tool, panel, camera }, context) {
  if (tool !== "why" || panel !== "inspect" || !latest?.reason) return;
  const cell = { x: BigInt(latest.x), y: BigInt(latest.y) };
  const { radius, neighbours } = latest.reason;
  const isSquare = !neighbours.length || neighbours.length === 4 * radius * (radius + 1);
  const { cellWidth: width, cellHeight: pitch, hexagonal } = camera;
  const { x, y } = camera.toScreen(cell.x, cell.y);
  /** @type {(dx: number, dy: number) => void} */
  const addCell = (dx, dy) => {
    const [left, top] = [x + dx * width, y + dy * pitch];
    if (hexagonal)
      addHexagon(context, left + (0.25 - dy / 2) * width, top + pitch / 2, width, pitch);
    else context.rect(left, top, width, pitch);
  };
  if (hexagonal || (radius > 1 && !isSquare)) {
    context.strokeStyle = context.fillStyle = themeColour("born");
    context.beginPath();
    for (const [dx, dy] of neighbours) addCell(dx, dy);
    context.globalAlpha = 0.25;
    context.fill();
    context.globalAlpha = 1;
    context.beginPath();
    addCell(0, 0);
    context.lineWidth = 2 * camera.ratio;
    context.stroke();
    return;
  }
  const reach = BigInt(radius);
  /** @param {bigint} by */
  const corner = (by) => ({ x: cell.x + by, y: cell.y + by });
  const around = spanning(corner(-reach), corner(reach));
  outline(context, camera, around, { colour: "born", wash: 0.08, dashed: true });
  outline(context, camera, spanning(cell, cell), { colour: "born", wash: 0 });
}

/** @param {App} app */
export function connectCell(app) {
  let [asked, outlined, named] = [app.pointed, false, ""];
  app.frameQueries["why.cell"] = {
    ask() {
      asked = app.pointed;
      if (app.panel !== "inspect" || !asked) return undefined;
      return { x: `${asked.x}`, y: `${asked.y}`, known: latest?.stamp };
    },
    /** @param {Why | null} news */
    hear(news) {
      if (!news) return;
      latest = news;
      if (!news.mayRecall) recalled = "";
      show(app);
      if (outlined) app.repaint();
    },
  };
  app.screen.overlays.push((context) => drawPointer(app, context));

  app.onChange(() => {
    const isOutlined = app.tool === "why" && app.panel === "inspect";
    if (isOutlined !== outlined) app.repaint();
    outlined = isOutlined;
    const rule = app.status?.rule;
    if (app.panel !== "inspect" || !rule) return;
    if (app.pointed !== asked) app.refresh();
    recall(app).catch(reportError);
    byId("why-legend").hidden = !areShown();
    byId("why-changes").hidden = rule.family !== "file";
    setText(byId("why-zoom"), shortcoming(app));

    const key = `${coloursKey(rule)} ${document.documentElement.lang}`;
    if (key === named) return;
    named = key;
    stateNames(app)
      .then((names) => {
        nameOf = names;
        show(app);
      })
      .catch(reportError);
  });
  darkScheme.addEventListener("change", () => show(app));
  onLanguageChange(() => show(app));
  show(app);
}
