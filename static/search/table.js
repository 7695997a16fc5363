// A search's finds: the table of objects, and the soups worth a look.
import { all, byId, make, setText } from "../dom.js";
import { floatFromPanel } from "../editing/paste.js";
import { formatCount, formatRoughly, t } from "../i18n.js";
import { drawTallies, sortText, tallyRow } from "../inspect/tallies.js";
import { notify, reportError } from "../panels/toasts.js";
import { toStore } from "../storage/autosave.js";

/** @import { App } from "../app.js" */
/** @import { Row, Standing } from "../python/protocol" */

/** For so long after the last touch, nothing moves from under a finger or the pointer. */
const STILL_MILLISECONDS = 3000;
/** New kinds are described this many at a time, so that the first rows come at once. */
const ROWS_AT_A_TIME = 25;

/** @param {Row} row */
const nameOf = ({ nameKey, code }) => (nameKey ? t(nameKey) : code);

/**
 * @param {number} count
 * @param {number} soups
 */
function frequency(count, soups) {
  return count < soups / 2
    ? t("search.rare", { soups: formatRoughly(soups / count) })
    : t("search.common", { count: formatRoughly(count / soups) });
}

export class Table {
  #app;
  #list = byId("search-rows");
  #choices = byId("search-choices");
  /** @type {Standing | undefined} */
  #standing;
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  /** With the number of its samples that have been opened. @type {{row: Row, soups: number} | undefined} */
  #chosen;
  #soupsShown = "";
  #isDescribing = false;
  #touchedAt = Number.NEGATIVE_INFINITY;
  #timer = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const type of ["pointermove", "pointerdown", "keydown"]) {
      for (const part of [this.#list, byId("search-soups")]) {
        part.addEventListener(type, () => {
          this.#touchedAt = performance.now();
        });
      }
    }
    for (const button of all("button", this.#choices)) {
      button.onclick = () => this.#choose(`${button.dataset.choice}`).catch(reportError);
    }
  }

  /** For another search, or another language. */
  clear() {
    this.#choices.remove();
    this.#list.replaceChildren();
    [this.#rows, this.#items, this.#chosen] = [new Map(), new Map(), undefined];
    [this.#soupsShown, this.#touchedAt] = ["", Number.NEGATIVE_INFINITY];
  }

  /** @param {Standing | undefined} standing */
  show(standing = this.#standing) {
    this.#standing = standing;
    // A hidden canvas has no size to draw at.
    if (!standing || this.#app.panel !== "inspect") return;
    const wait = this.#touchedAt + STILL_MILLISECONDS - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.show(), wait);
    else {
      this.#showSoups(standing);
      this.#arrange(standing);
    }
    for (const [code, count] of standing.counts) {
      const item = this.#items.get(code);
      const [total, share] = item ? all("b > *", item) : [];
      if (total) setText(total, formatCount(count));
      if (share) setText(share, frequency(count, standing.soups));
    }
    byId("search-objects").hidden = !standing.counts.length;
    const unlisted = formatCount(standing.unlisted);
    setText(byId("search-unlisted"), standing.unlisted ? t("search.unlisted", { unlisted }) : "");
    this.#describe(standing).catch(reportError);
  }

  /** @param {Standing} standing */
  async #describe({ counts }) {
    const rows = this.#rows;
    const codes = counts.map(([code]) => code).filter((code) => !rows.has(code));
    if (this.#isDescribing || !codes.length) return;
    this.#isDescribing = true;
    const asking = this.#app.ask("search.rows", { codes: codes.slice(0, ROWS_AT_A_TIME) });
    try {
      for (const row of await asking) rows.set(row.code, row);
    } catch (error) {
      if (rows === this.#rows) throw error; // Or else they were asked of the wrong search.
    } finally {
      this.#isDescribing = false;
    }
    this.show();
  }

  /** @param {Standing} standing */
  #arrange({ counts, rule }) {
    const focused = /** @type {HTMLElement | null} */ (this.#list.querySelector(":focus"));
    const listed = new Set(counts.map(([code]) => code));
    for (const [code, item] of this.#items) {
      if (listed.has(code)) continue;
      item.remove();
      this.#items.delete(code);
    }
    let next = this.#list.firstElementChild;
    for (const row of counts.flatMap(([code]) => this.#rows.get(code) ?? [])) {
      const known = this.#items.get(row.code);
      const item = known ?? this.#item(row);
      if (item === next) next = item.nextElementSibling;
      else this.#list.insertBefore(item, next);
      if (!known) drawTallies(item, [row], rule);
    }
    focused?.focus({ preventScroll: true });
  }

  /** @param {Row} row */
  #item(row) {
    const button = tallyRow("button", row);
    const period = formatCount(row.period);
    const sort = row.speed ? t("search.ship", { speed: sortText(row), period }) : sortText(row);
    for (const part of all("small", button)) part.textContent = sort;
    button.lastElementChild?.replaceChildren(make("span", {}), make("small", {}));
    button.ariaExpanded = "false";
    button.onclick = () => {
      const isOpening = this.#chosen?.row !== row;
      for (const other of all("[aria-expanded=true]", this.#list)) other.ariaExpanded = "false";
      [this.#chosen, button.ariaExpanded] = [
        isOpening ? { row, soups: 0 } : undefined,
        String(isOpening),
      ];
      this.#choices.hidden = !isOpening;
      button.after(this.#choices);
      this.#translateChoices();
      button.parentElement?.scrollIntoView({ block: "nearest" });
    };
    const item = make("li", {}, button);
    this.#items.set(row.code, item);
    return item;
  }

  /** They may have been out of the page when the language changed. */
  #translateChoices() {
    for (const it of all("button", this.#choices)) it.textContent = t(`${it.dataset.text}`);
  }

  /** @param {string} choice */
  async #choose(choice) {
    if (!this.#chosen) return;
    const [app, chosen] = [this.#app, this.#chosen];
    const object = { code: chosen.row.code, name: nameOf(chosen.row) };
    if (choice === "soup") {
      const seeds = await app.ask("search.samples", { code: object.code });
      await this.#openSoup(`${seeds[chosen.soups++ % seeds.length]}`);
    } else if (choice === "keep") {
      const { keep } = await import("../storage/dialog.js");
      notify(await keep(toStore(app, await app.ask("search.object_packed", object)), object.name));
    } else {
      const text = await app.ask("search.object_text", object);
      await (choice === "stamp" ? floatFromPanel(app, text) : app.load(text));
    }
  }

  /** @param {string} seed */
  async #openSoup(seed) {
    const name = t("search.soupName", { seed });
    await this.#app.load(await this.#app.ask("search.soup_text", { seed, name }));
  }

  /** @param {Standing} standing */
  #showSoups({ longest, unsettled }) {
    const shown = JSON.stringify([longest, unsettled]);
    const place = byId("search-soups");
    if (shown === this.#soupsShown) return;
    this.#soupsShown = shown;
    /** @type {(title: string, soups: [string, string][]) => HTMLElement[]} */
    const group = (title, soups) => {
      const buttons = soups.map(([seed, label]) => {
        const onclick = () => this.#openSoup(seed).catch(reportError);
        const title = t("search.soupName", { seed });
        return make("button", { type: "button", className: "outlined", title, onclick }, label);
      });
      const row = make("div", { className: "search-buttons" }, ...buttons);
      return soups.length ? [make("h3", {}, title), row] : [];
    };
    const focused = place.querySelector(":focus")?.getAttribute("title");
    place.replaceChildren(
      ...group(
        t("search.longest"),
        longest.map(({ seed, generations }) => [seed, formatCount(generations)]),
      ),
      ...unsettled.flatMap(({ kind, soups, seeds }) =>
        group(
          t(`search.${kind}`, { count: formatCount(soups) }),
          seeds.map((seed) => [seed, seed]),
        ),
      ),
    );
    all("button", place)
      .find(({ title }) => title === focused)
      ?.focus({ preventScroll: true });
  }
}
