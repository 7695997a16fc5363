// The "This pattern" card. It looks at small patterns by itself, and further when asked.
import { byId, make, setText } from "../dom.js";
import { formatCount, isKnown, onLanguageChange, plural, t } from "../i18n.js";
import { drawTallies, speedText, tallyRow } from "./tallies.js";
import { Work } from "./work.js";

/** @import { App } from "../app.js" */
/** @import { Identified, Status } from "../python/protocol" */

/** @type {App} */
let app;
/** @type {Work<"inspect.identify">} */
let work;
/** Null when the search was stopped. @type {{found: Identified | null} | null | undefined} */
let answer;
let question = { subject: "", generation: 0n, effort: 0 };
/** The answer is no longer true, and the next must wait for a pause. */
let awaitsPause = false;
/** While the board plays, looking again may take only a small share of the time. */
let nextLook = 0;
let shownEra = "";

/** @param {Status} status */
export const subjectOf = ({ edition, selection }) => JSON.stringify([edition, selection]);

const now = () => BigInt(app.status?.generation ?? 0);

/** @param {Identified} identity */
const holds = ({ since, until }) => now() >= BigInt(since) && (!until || now() < BigInt(until));

/**
 * To ask again at the same generation would only bring the same answer.
 * @param {Identified} identity
 */
const isOutdated = (identity) => !holds(identity) && now() !== question.generation;

/** What the whole board is, as far as that is known. */
export function currentIdentity() {
  const found = !work.isRunning && answer?.found;
  return found && !found.isSelection && holds(found) ? found : undefined;
}

/**
 * Where the board is in the story of a pattern that settles or dies.
 * @param {Identified | null | undefined} identity
 */
function eraOf(identity) {
  if (!identity?.generation) return "start";
  const isOver = now() > BigInt(identity.generation);
  return isOver ? "over" : now() === BigInt(identity.since) ? "start" : "midway";
}

/** @param {Identified} identity */
const becomesOne = ({ type, emits }) => type === "settles" && !emits.length;

/** @param {number} amount */
const decimal = (amount) =>
  amount.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });

/** @param {Identified} identity */
function lines(identity) {
  const { type, nameKey, emits, looked } = identity;
  const period = formatCount(identity.period ?? 0);
  const generation = formatCount(identity.generation ?? looked);
  const era = eraOf(identity);
  const given = nameKey ? t(nameKey) : "";
  // The name of a pattern that settles or dies is that of one generation.
  const name = era === "start" ? given : "";
  const origin =
    given && !name
      ? t("identify.began", { name: given, generation: formatCount(identity.since) })
      : "";
  const isRake = type === "puffer" && emits.length && emits.every((tally) => tally.speed);
  const key = `identify.${isRake ? "rake" : type}${era === "over" ? ".past" : ""}`;
  const title = t(key, { period, generation });
  if (type === "empty" || type === "unknown") {
    return [name, title, t(`identify.${type}.about`, { generation })];
  }
  if (type === "settles" && emits.length) {
    const isAlready = identity.alreadySettled || identity.generation === "0";
    return [name, isAlready ? t("identify.apart") : title, origin, t("identify.leaving")];
  }
  if (emits.length) return [name, title, plural("identify.emits", identity.period ?? 0)];
  return [name, title, origin, type === "spaceship" ? wallWarning(identity) : ""];
}

/** @param {Identified} identity */
function outcomeLines(identity) {
  const { speed, becomesKey } = identity;
  const [period, generation] = [identity.period ?? 0, identity.generation ?? 0].map(formatCount);
  const sort = speed ? "spaceship" : identity.period === "1" ? "still life" : "oscillator";
  const outcome = [becomesKey, `identify.${sort}`].map((key) => key && t(key, { period }));
  const what = outcome.filter(Boolean).join(" · ");
  return [
    t("identify.becomes", { what }),
    t("identify.from", { generation }),
    wallWarning(identity),
  ];
}

/** @param {Identified} identity */
function wallWarning({ dx, dy, isSelection }) {
  const board = app.status?.topology;
  if (isSelection || board?.kind !== "P") return "";
  return (board.width && dx !== "0") || (board.height && dy !== "0") ? t("identify.wall") : "";
}

/**
 * @param {Identified} identity
 * @returns {Record<string, string | Node | null | false | 0>}
 */
function facts(identity) {
  const { type, period, speed, dx, dy, lap, population, heat, volatility, growth } = identity;
  const { mod, strictVolatility, rules, apgcode, catagolue } = identity;
  return {
    period: type === "settles" && identity.emits.length && period && formatCount(period),
    speed: speed && speedText(speed),
    displacement: speed && `(${dx}, ${dy})`.replaceAll("-", "−"),
    mod: mod && String(mod) !== period && formatCount(mod),
    lap: lap && formatCount(lap),
    population: population && [...new Set(population)].map(formatCount).join("–"),
    heat: heat && decimal(heat),
    volatility: volatility && decimal(volatility),
    strict: strictVolatility !== null && decimal(strictVolatility),
    least: rules && make("code", {}, rules[0]),
    most: rules && make("code", {}, rules[1]),
    apgcode: apgcode && make("code", {}, apgcode),
    catagolue:
      catagolue &&
      make("a", { href: catagolue, target: "_blank", rel: "noreferrer" }, t("identify.page")),
    growth: growth && decimal(growth),
    looked: growth && formatCount(identity.looked),
  };
}

/**
 * @param {"identity" | "outcome"} card
 * @param {string[]} said a title, and lines under it
 * @param {Identified | null | undefined} measured
 */
function fill(card, said, measured) {
  const [title = "", ...rest] = said.filter(Boolean);
  const [summary, emits] = [byId(`${card}-summary`), measured?.emits ?? []];
  summary.replaceChildren(
    make("strong", {}, title),
    ...rest.map((line) => make("p", { className: "hint" }, line)),
    ...emits.map((tally) => tallyRow("div", tally)),
  );
  drawTallies(summary, emits, app.status?.rule);
  byId(`${card}-facts`).replaceChildren(
    ...Object.entries(measured ? facts(measured) : {}).flatMap(([key, fact]) => {
      const title = isKnown(`identify.${key}.about`) ? t(`identify.${key}.about`) : "";
      return fact ? [make("dt", { title }, t(`identify.${key}`)), make("dd", {}, fact)] : [];
    }),
  );
}

function unanswered() {
  if (awaitsPause) return [t("identify.running"), t("identify.running.about")];
  if (answer) return [t("identify.large"), t("identify.large.about")];
  return [t(answer === null ? "identify.stopped" : "identify.working")];
}

function show() {
  const identity = answer?.found;
  // What it will be has a card of its own, so that its figures stand under no other name.
  const outcome = identity && becomesOne(identity) ? identity : undefined;
  shownEra = eraOf(identity);
  fill("identity", identity ? lines(identity) : unanswered(), outcome ? null : identity);
  fill("outcome", outcome ? outcomeLines(outcome) : [], outcome);
  byId("outcome").hidden = !outcome;
  const more = byId("identity-more");
  const isVague = identity?.type === "linear growth" && !question.effort;
  more.hidden =
    work.isRunning || awaitsPause || (!!identity && identity.type !== "unknown" && !isVague);
  setText(more, t(identity ? "identify.further" : "action.identify"));
}

/**
 * @param {Status} status
 * @param {number} effort
 */
async function ask(status, effort) {
  question = { subject: subjectOf(status), generation: BigInt(status.generation), effort };
  awaitsPause = false;
  const [began, asking] = [performance.now(), work.run({ effort })];
  // A quick answer replaces the last without a flicker, but a slow one must not leave it standing.
  const forget = setTimeout(() => {
    answer = undefined;
    show();
  }, 250);
  const result = await asking;
  clearTimeout(forget);
  if (result === undefined) return;
  nextLook = performance.now() + 4 * (performance.now() - began);
  answer = result;
  if (result?.found && isOutdated(result.found)) drop(result.found);
  else show();
}

/** @param {Identified} outdated */
function drop({ isSelection, type }) {
  // Only a ship that has met an edge, or a pattern that has settled, is worth a look in play.
  awaitsPause = app.playing && (isSelection || !["spaceship", "settles"].includes(type));
  answer = undefined;
  show();
}

export async function identifyFurther() {
  if (!app.status) return;
  const isSame = question.subject === subjectOf(app.status);
  const ranOut = isSame && answer?.found?.type === "unknown";
  byId("identity").scrollIntoView({ block: "nearest" });
  await ask(app.status, ranOut ? question.effort + 1 : 1);
}

function keepUp() {
  const { status } = app;
  if (!status || !app.isReady) return;
  if (app.panel !== "inspect") {
    if (work.isRunning && !question.effort && question.subject) {
      question.subject = "";
      work.cancel();
    }
    return;
  }
  const title = status.selection ? "identify.selection" : "identify.board";
  setText(byId("identity-title"), t(title));
  if (subjectOf(status) !== question.subject) return void ask(status, 0);
  const found = answer?.found;
  if (found && holds(found) && eraOf(found) !== shownEra) show();
  if (found && isOutdated(found) && app.isRunning) drop(found);
  if (wantsAnotherLook(status)) ask(status, 0);
}

/** @param {Status} status */
function wantsAnotherLook({ selection }) {
  const hasMoved = now() !== question.generation;
  // A search goes on as the board runs, since what it finds may well last.
  if (work.isRunning)
    return !app.isRunning && hasMoved && (!!selection || now() < question.generation);
  if (answer === undefined) {
    return !app.isRunning || (app.playing && !awaitsPause && performance.now() > nextLook);
  }
  if (app.isRunning) return false;
  if (answer?.found) return isOutdated(answer.found);
  return answer || selection ? hasMoved : now() < question.generation;
}

/** @param {App} connected */
export function connectIdentity(connected) {
  app = connected;
  work = new Work(app, "inspect.identify", byId("identity-work"));
  byId("identity-more").addEventListener("click", identifyFurther);
  app.onChange(keepUp);
  onLanguageChange(show);
}
