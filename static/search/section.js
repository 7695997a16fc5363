// The soup search's part of the Inspect tab: its controls, and how far it has come.
import { byId, setOptions, setText } from "../dom.js";
import { describeError, formatCount, formatRoughly, onLanguageChange, t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { ruleTitle } from "../rules/names.js";
import { linkTo } from "../sharing/links.js";
import { copy, downloadFile } from "../sharing/saving.js";
import { Search } from "./search.js";
import { interrupted, listSearches, searches } from "./stored.js";
import { Table } from "./table.js";

/** @import { App } from "../app.js" */
/** @import { Begun } from "../python/protocol" */

const card = byId("search-card");
const symmetries = byId("search-symmetry", HTMLSelectElement);
const seedField = byId("search-seed", HTMLInputElement);
const earlier = byId("search-earlier", HTMLSelectElement);
const address = byId("search-address", HTMLInputElement);

/** @type {App} */
let app;
/** @type {Search} */
let search;
/** @type {Table} */
let table;
/** The id of the search that the table is of. */
let listed = "";
/** Settles when the last stored search is shown, so that this comes before any that is asked for. */
let restored = Promise.resolve();

/** @param {unknown} error */
function showError(error) {
  if (/** @type {{key?: string}} */ (error).key === "error.cancelled") return;
  setText(byId("search-error"), describeError(error));
  byId("search-error").scrollIntoView({ block: "nearest" });
}

/** @param {() => Promise<unknown>} work */
async function attempt(work) {
  setText(byId("search-error"), "");
  await work().catch(showError);
}

function progress() {
  const { standing, goal, isRunning, rate } = search;
  const [soups, kinds] = [standing?.soups ?? 0, standing?.counts.length ?? 0];
  if (isRunning && !soups) return t("search.starting");
  return [
    t(goal ? "search.soupsOf" : "search.soups", {
      soups: formatCount(soups),
      goal: formatCount(goal ?? 0),
    }),
    t("search.kinds", { kinds: formatCount(kinds + (standing?.unlisted ?? 0)) }),
    rate && t("search.rate", { rate: formatRoughly(rate) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

function show() {
  const { standing, id, isRunning } = search;
  if (!standing) return;
  if (listed !== id) {
    listed = id;
    address.hidden = true;
    table.clear();
  }
  const { symmetry, seed } = standing.search;
  [card.hidden, byId("search-about").hidden] = [false, true];
  setText(byId("search-rule"), ruleTitle(standing.rule));
  setText(byId("search-kind"), t("search.kind", { symmetry, seed }));
  setText(byId("search-progress"), progress());
  setText(byId("search-pause"), t(isRunning ? "search.pause" : "search.continue"));
  table.show(standing);
}

async function showOptions() {
  seedField.placeholder = t("search.random");
  const names = await app.ask("search.symmetries");
  setOptions(symmetries, names, (name) => `${name} · ${t(`search.${name.slice(0, 2)}`)}`);
  const stored = new Map(await listSearches());
  /** @param {string} id */
  const label = (id) => {
    const { rule, symmetry, soups = 0 } = stored.get(id) ?? {};
    return `${rule} · ${symmetry} · ${t("search.soups", { soups: formatCount(soups) })}`;
  };
  setOptions(earlier, [...stored.keys()], label, search.id);
  /** @type {HTMLElement} */ (earlier.parentElement).hidden = stored.size < 2;
}

async function refreshOptions() {
  if (byId("search-options", HTMLDetailsElement).open) await showOptions().catch(showError);
}

/** @param {() => Promise<Begun>} ask */
async function start(ask) {
  byId("search-begin").scrollIntoView({ block: "nearest" });
  await restored;
  await attempt(async () => {
    await search.open(await ask(), { runs: true });
    if (search.isRunning) card.scrollIntoView({ block: "start" });
  });
  await refreshOptions();
}

/** Search the board's rule. */
export function beginSearch() {
  const wishes = { symmetry: symmetries.value || "C1", seed: seedField.value.trim() || null };
  return start(() => app.ask("search.begin", wishes));
}

/**
 * @param {App} _app
 * @param {string} fragment of a search's link
 */
export function follow(_app, fragment) {
  // From here on it is a stored search like any other, which a reload must not begin again.
  if (location.hash === `#${fragment}`)
    history.replaceState(history.state, "", location.pathname + location.search);
  return start(() => app.ask("search.follow", {}, fragment));
}

async function copyLink() {
  const link = app.ask("search.link").then(linkTo);
  address.hidden = await copy(link);
  address.value = await link;
  address.select();
  notify(t(address.hidden ? "search.copied" : "copy.refused"));
}

async function saveTable() {
  const { rule, symmetry, seed } = search.standing?.search ?? {};
  // The mark tells a spreadsheet that this is UTF-8.
  const file = new Blob(["\ufeff", await app.ask("search.csv")]);
  downloadFile(file, "csv", `${rule} ${symmetry} ${seed}`);
}

async function restore() {
  const stored = await listSearches();
  const [id, last] = stored.find(([id]) => id === interrupted) ?? stored[0] ?? [];
  if (!last) return;
  await search.open(last, { id, runs: id === interrupted });
  if (id === interrupted) card.scrollIntoView({ block: "start" });
}

/** @param {App} connected */
export function connectSearch(connected) {
  app = connected;
  [search, table] = [new Search(app, show, showError), new Table(app)];
  byId("search-pause").onclick = () => attempt(() => search.toggle());
  byId("search-csv").onclick = () => attempt(saveTable);
  byId("search-link").onclick = () => attempt(copyLink);
  byId("search-options").ontoggle = refreshOptions;
  seedField.onkeydown = ({ key, isComposing }) => key === "Enter" && !isComposing && beginSearch();
  earlier.onchange = () =>
    attempt(async () => {
      const [id, stored] = [earlier.value, await searches.get(earlier.value)];
      if (stored && id !== search.id) await search.open(stored, { id, runs: false });
      await refreshOptions();
    });
  let wasShown = true;
  app.onChange(() => {
    if (wasShown === (app.panel === "inspect")) return;
    wasShown = !wasShown;
    show();
  });
  onLanguageChange(() => {
    table.clear();
    show();
    refreshOptions();
  });
  restored = restore().catch(showError);
}
