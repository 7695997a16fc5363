// The Patterns tab: one search over the built-in patterns, the site's and the user's zips.
import { all, byId, make } from "../dom.js";
import { floatFromPanel } from "../editing/paste.js";
import { describeError, onLanguageChange, plural, t } from "../i18n.js";
import { notify, reportError } from "../panels/toasts.js";
import { Cards } from "./cards.js";
import { classicGroups, firstPicks } from "./classics.js";
import { Query } from "./search.js";
import { SiteCollection } from "./site.js";
import { Zip } from "./zips.js";

/** @import { App } from "../app.js" */
/** @import { Group, Item } from "./types" */
/** @import { Classics } from "../python/protocol" */

const EVERYTHING = "all";
const WAIT_FOR_COLLECTIONS_MILLISECONDS = 500;
const panel = byId("patterns-panel");
const searchBox = byId("library-search", HTMLInputElement);

/** @type {Classics} */
let classics;
/** @type {Cards} */
let cards;
/** @type {Group[]} */
let kinds = [];
/** @type {Zip[]} */
let zips = [];
/** @type {SiteCollection[]} */
let published = [];
/** Counts the cards chosen, so that a slow download cannot replace a later choice. */
let choices = 0;
let filter = EVERYTHING;
/** Stops the reading of a zip. */
let reading = new AbortController();

/** @param {App} app */
export async function connect(app) {
  byId("library-status").textContent = t("loading.starting");
  await new Promise((ready) => {
    const check = () => app.isReady && ready(true);
    if (!check()) app.onChange(check);
  });
  classics = await app.ask("library.classics");
  cards = new Cards(panel, {
    open: (item) => open(app, item).catch(reportError),
    stamp: (item) => stamp(app, item).catch(reportError),
    showAll: (group) => choose(group.id),
  });
  const relabel = () => {
    kinds = classicGroups(app, classics);
    searchBox.placeholder = t("library.search");
    byId("library-zip").title = t("library.zip.hint");
    showFilters();
  };
  onLanguageChange(relabel);
  listen(app);
  const kept = Zip.kept(app, classics).then((found) => {
    zips.push(...found.filter(({ id }) => !zips.some((open) => open.id === id)));
  });
  const listed = SiteCollection.all().then((found) => {
    published = found;
    return Promise.all(found.map((collection) => collection.load(app, classics)));
  });
  const arrivals = [kept, listed].map((arrival) => arrival.catch(showError));
  // Slow storage or a large download must not hold up the patterns that are already here.
  const patience = new Promise((done) => setTimeout(done, WAIT_FOR_COLLECTIONS_MILLISECONDS));
  for (const arrival of arrivals) arrival.then(() => kinds.length && showArrivals());
  await Promise.race([Promise.all(arrivals), patience]);
  relabel();
}

/** Keeps the reader's place. */
function showArrivals() {
  const { scrollTop } = panel;
  if (zips.length || published.length) showFilters();
  panel.scrollTop = scrollTop;
}

/** @param {App} app */
async function retry(app) {
  const failed = published.filter(({ hasFailed }) => hasFailed);
  const loading = failed.map((collection) => collection.load(app, classics));
  showMissing();
  await Promise.all(loading);
  showArrivals();
}

/** @param {App} app */
function listen(app) {
  searchBox.addEventListener("input", showCards);
  searchBox.addEventListener("keydown", (event) => {
    if (event.key === "Enter") cards.first?.click();
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    cards.first?.focus();
  });
  const picker = byId("library-file", HTMLInputElement);
  byId("library-zip").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) openZip(app, file);
  };
  byId("library-retry").onclick = () => retry(app);
  addEventListener("online", () => retry(app));
  byId("library-cancel").onclick = () => {
    reading.abort();
    app.call("cancel", { only: "library.index" }).catch(reportError);
  };
  app.onChange(() => {
    const progress = app.background["library.index"];
    if (progress) byId("library-progress", HTMLProgressElement).value = progress;
  });
}

/**
 * @param {App} app
 * @param {Item} item
 */
async function open(app, item) {
  const choice = ++choices;
  await app.interrupt();
  const source = await item.source(false);
  if (choice === choices) await app.load(source, { name: item.name });
}

/**
 * @param {App} app
 * @param {Item} item
 */
async function stamp(app, item) {
  const choice = ++choices;
  const source = await item.source(true);
  if (choice === choices) await floatFromPanel(app, source);
}

/**
 * Add a zip to the list, in place of any that has the same name. Trouble is shown in the panel.
 * @param {App} app
 * @param {File} file
 */
export async function openZip(app, file) {
  showError(undefined);
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  panel.scrollTop = 0;
  byId("library-progress").removeAttribute("value");
  byId("library-work").hidden = false;
  const opened = await Zip.open(app, classics, file, signal).catch((error) =>
    showError(signal.aborted ? undefined : error),
  );
  if (signal === reading.signal) byId("library-work").hidden = true;
  if (!opened) return;
  if (!opened.items.length) return notify(opened.group().remarks?.join(" ") ?? "");
  zips = [opened, ...zips.filter(({ id }) => id !== opened.id)];
  searchBox.value = "";
  filter = opened.id;
  showFilters();
  if (opened.items.length === 1) cards.first?.click();
}

/** @param {unknown} error */
function showError(error) {
  const text = error ? describeError(error) : "";
  Object.assign(byId("library-error"), { textContent: text, hidden: !text });
  return undefined;
}

/** @param {Zip} zip */
function forget(zip) {
  zip.forget();
  zips = zips.filter((other) => other !== zip);
  filter = EVERYTHING;
  showFilters();
  notify(t("library.forgotten", { file: zip.name }));
  byId("library-zip").focus();
}

/**
 * The user's zips and the site's own patterns come first, and other people's last.
 * @param {Group[]} builtIn
 * @returns {Group[]}
 */
function withCollections(builtIn) {
  return [
    ...zips.map((zip) => ({ ...zip.group(), remove: () => forget(zip) })),
    ...published.filter(({ isOwn }) => isOwn).map((collection) => collection.group()),
    ...builtIn,
    ...published.filter(({ isOwn }) => !isOwn).map((collection) => collection.group()),
  ].filter(({ items }) => items.length);
}

function showMissing() {
  const excuses = published.map(({ excuse }) => excuse).filter(Boolean);
  byId("library-excuses").textContent = excuses.join("\n");
  byId("library-missing").hidden = !excuses.length;
  byId("library-retry").hidden = !published.some(({ hasFailed }) => hasFailed);
}

function showFilters() {
  showMissing();
  const filters = [{ id: EVERYTHING, title: t("library.all") }, ...withCollections(kinds)];
  const buttons = filters.map(({ id, title }) =>
    make(
      "button",
      { type: "button", value: id, onclick: () => choose(id) },
      make("span", {}, title),
    ),
  );
  byId("library-kinds").replaceChildren(...buttons);
  showCards();
}

/** @param {string} id */
function choose(id) {
  filter = id;
  showCards();
  all("#library-kinds [aria-pressed=true]")[0]?.focus();
}

function showCards() {
  const query = searchBox.value.trim();
  const wish = new Query(query, classics.synonyms);
  for (const button of all("#library-kinds button")) {
    button.ariaPressed = String(button.getAttribute("value") === filter);
  }
  // Found cards go by how well they match, and not by kind.
  const merged = { id: "", title: t("library.classics"), items: kinds.flatMap((it) => it.items) };
  const groups = withCollections(query && filter === EVERYTHING ? [merged] : kinds)
    .filter(({ id }) => filter === EVERYTHING || id === filter)
    .map((group) => ({ ...group, items: wish.find(group.items) }))
    .filter(({ items }) => items.length);
  // A whole name comes first, and the classic of that name before a collection's.
  /** @param {(typeof groups)[number]} group */
  const rank = ({ id, items: [best] }) => (best && wish.names(best) ? (id ? 1 : 0) : 2);
  groups.sort((one, other) => rank(one) - rank(other));
  const isFrontPage = !query && filter === EVERYTHING && !groups[0]?.isCollection;
  cards.show(isFrontPage ? [firstPicks(merged.items), ...groups] : groups);
  panel.scrollTop = 0;

  const count = groups.reduce((sum, { items }) => sum + items.length, 0);
  const nothing = filter === EVERYTHING ? "library.nothing" : "library.nothingHere";
  const status = byId("library-status");
  status.textContent = count ? plural("library.found", count) : t(nothing, { query });
  status.classList.toggle("spoken", count > 0);
}
