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

/** @param {Status} status */
const subjectOf = ({ edition, selection }) => JSON.stringify([edition, selection]);

/** What the whole board is, as far as that is known. */
export const currentIdentity = () =>
  (!work.isRunning && !app.status?.selection && answer?.found) || undefined;

/** @param {number} amount */
const decimal = (amount) =>
  amount.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 });

/** @param {Identified} identity */
function lines(identity) {
  const { type, speed, nameKey, emits, looked } = identity;
  const period = formatCount(identity.period ?? 0);
  const generation = formatCount(identity.generation ?? looked);
  const name = nameKey ? t(nameKey) : "";
  const isRake = type === "puffer" && emits.length && emits.every((tally) => tally.speed);
  const title = t(`identify.${isRake ? "rake" : type}`, { period, generation });
  if (type === "empty" || type === "unknown") {
    return [name, title, t(`identify.${type}.about`, { generation })];
  }
  if (type === "settles" && emits.length) {
    const isAlready = identity.generation === identity.since;
    return [name, isAlready ? t("identify.apart") : title, t("identify.leaving")];
  }
  if (emits.length) return [name, title, plural("identify.emits", identity.period ?? 0)];
  const meetsWall = speed && app.status?.topology.kind === "P" && meetsEdge(identity, app.status);
  const warning = meetsWall ? t("identify.wall") : "";
  if (type !== "settles") return [name, title, warning];
  const sort = speed ? "spaceship" : identity.period === "1" ? "still life" : "oscillator";
  const outcome = [identity.becomesKey, `identify.${sort}`].map((key) => key && t(key, { period }));
  const what = outcome.filter(Boolean).join(" · ");
  return [name, title, t("identify.becomes", { what }), warning];
}

/**
 * @param {Identified} identity
 * @param {Status} status
 */
function meetsEdge({ dx, dy }, { topology: board, selection }) {
  return !selection && ((board.width && dx !== "0") || (board.height && dy !== "0"));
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

function show() {
  const identity = answer?.found;
  const unanswered = answer
    ? [t("identify.large"), t("identify.large.about")]
    : [t(answer === null ? "identify.stopped" : "identify.working")];
  const [title = "", ...rest] = (identity ? lines(identity) : unanswered).filter(Boolean);
  const [summary, emits] = [byId("identity-summary"), identity?.emits ?? []];
  summary.replaceChildren(
    make("strong", {}, title),
    ...rest.map((line) => make("p", { className: "hint" }, line)),
    ...emits.map((tally) => tallyRow("div", tally)),
  );
  drawTallies(summary, emits, app.status?.rule);

  const known = Object.entries(identity ? facts(identity) : {});
  byId("identity-facts").replaceChildren(
    ...known.flatMap(([key, fact]) => {
      const title = isKnown(`identify.${key}.about`) ? t(`identify.${key}.about`) : "";
      return fact ? [make("dt", { title }, t(`identify.${key}`)), make("dd", {}, fact)] : [];
    }),
  );
  const more = byId("identity-more");
  const isVague = identity?.type === "linear growth" && !question.effort;
  more.hidden = work.isRunning || (!!identity && identity.type !== "unknown" && !isVague);
  setText(more, t(identity ? "identify.further" : "action.identify"));
}

/**
 * @param {Status} status
 * @param {number} effort
 */
async function ask(status, effort) {
  question = { subject: subjectOf(status), generation: BigInt(status.generation), effort };
  const asking = work.run({ effort });
  // A quick answer replaces the last without a flicker, but a slow one must not leave it standing.
  const forget = setTimeout(() => {
    answer = undefined;
    show();
  }, 250);
  const result = await asking;
  clearTimeout(forget);
  if (result === undefined) return;
  answer = result;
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
  // What a board is does not change as it runs. What lies in a selection does.
  const generation = BigInt(status.generation);
  const isOpen = !work.isRunning && !!answer && !answer.found;
  const hasMoved =
    status.selection || isOpen
      ? generation !== question.generation
      : generation < question.generation;
  if (subjectOf(status) !== question.subject || (hasMoved && !app.isRunning)) ask(status, 0);
}

/** @param {App} connected */
export function connectIdentity(connected) {
  app = connected;
  work = new Work(app, "inspect.identify", byId("identity-work"));
  byId("identity-more").addEventListener("click", identifyFurther);
  app.onChange(keepUp);
  onLanguageChange(show);
}
