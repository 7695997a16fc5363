// The built-in patterns as cards, in the current language.
import { formatCount, plural, t } from "../i18n.js";
import { plain } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Group, Item } from "./types" */
/** @import { Classic, Classics } from "../python/protocol" */

const FIRST_PICKS = ["gosperGun", "pulsar", "rPentomino", "copperhead", "spacefiller", "diodes"];

/**
 * A taste of several kinds, for the top of the list.
 * @param {Item[]} items
 * @returns {Group}
 */
export function firstPicks(items) {
  const picks = FIRST_PICKS.flatMap((pick) => items.filter(({ id }) => id === pick));
  return { id: "picks", title: t("library.picks"), items: picks };
}

/**
 * @param {App} app
 * @param {Classics} classics
 * @returns {Group[]}
 */
export function classicGroups(app, { kinds, entries }) {
  return kinds.map((kind) => ({
    id: kind,
    title: t(`library.kind.${kind}`),
    items: entries.filter((entry) => entry.kind === kind).map((entry) => itemOf(app, entry)),
  }));
}

/**
 * @param {App} app
 * @param {Classic} entry
 * @returns {Item}
 */
function itemOf(app, entry) {
  const { id, facts, speed } = entry;
  const numbers = Object.entries(facts).map(([key, value]) => [key, formatCount(Math.abs(value))]);
  const name = t(`library.${id}.name`);
  const about = t(`library.${id}.about`, { ...Object.fromEntries(numbers), speed });
  const fact = factOf(entry);
  const period = facts.period && `p${facts.period} period ${facts.period} период ${facts.period}`;
  const tags = [fact, period, speed, entry.apgcode, entry.rule, entry.ruleName];
  return {
    id,
    name,
    fact,
    about: entry.hasSignal ? `${about}\n${t("library.bare")}` : about,
    terms: {
      names: [id, ...entry.names].map(plain),
      kinds: entry.kindNames.map(plain),
      tags: plain(tags.filter(Boolean).join(" ")),
      text: plain([about, ...entry.descriptions].join(" ").replace(/\{\w+\}/g, "")),
    },
    isLive: entry.kind !== "still",
    illustrate: (moving) => app.ask("library.thumbnail", { entry: id, moving }),
    source: (bare) => {
      const language = document.documentElement.lang;
      return app.ask("library.text", { entry: id, name, about, language, bare });
    },
  };
}

/**
 * The line under the name.
 * @param {Classic} entry
 */
function factOf({ kind, ruleName, speed, facts: { cells = 0, period, lifespan, ...facts } }) {
  if (kind === "other") return ruleName;
  if (kind === "synthesis") return plural("library.gliders", facts.gliders ?? 0);
  if (facts.delay) return plural("library.generations", facts.delay);
  if (facts.recovery) return t("library.recovery", { recovery: facts.recovery });
  if (lifespan) return plural("library.generations", lifespan);
  if (speed) return t("library.speed", { speed });
  return period ? t("library.period", { period }) : plural("library.cells", cells);
}
