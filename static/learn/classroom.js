// The page on which a class's solutions are marked: a row for each, and a tally of the mistakes.
import { byId, make, setText } from "../dom.js";
import { formatCount, LifeError, onLanguageChange, t } from "../i18n.js";
import { picked } from "../script/opening.js";
import { saveAs } from "../sharing/saving.js";
import { mark, readEntries, reportOf } from "./marking.js";
import { FUNCTION, headline, message, reason } from "./report.js";

/** @import { App } from "../app.js" */
/** @import { Picked } from "../script/opening.js" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Entry } from "./marking.js" */
/** @import { Report } from "./report.js" */

const MOST_NAMED = 5;

/**
 * Its mistakes, or else its problem.
 * @param {Report} report
 */
function findings(report) {
  const mistakes = report.mistakes.map((name) => t(`learn.mistake.${name}`));
  return mistakes.length || report.passed ? mistakes : [headline(report).replace(/\.$/, "")];
}

export class Classroom {
  #app;
  #lesson;
  #name = byId("learn-function", HTMLInputElement);
  /** @type {Map<Entry, HTMLButtonElement>} */
  #rows = new Map();
  /** @type {string[]} */
  #skipped = [];
  /** @type {Picked} */
  #files = [];
  /** Counts readings, so that a slow one does not overrule a later one. */
  #turn = 0;
  /** @type {AbortController | null} */
  #marking = null;

  /**
   * @param {App} app
   * @param {Lesson} lesson
   */
  constructor(app, lesson) {
    this.#app = app;
    this.#lesson = lesson;
    for (const kind of ["folder", "files"]) {
      const input = byId(`learn-${kind}-input`, HTMLInputElement);
      byId(`learn-${kind}`).onclick = () => input.click();
      input.onchange = () => {
        const files = picked(input.files ?? []);
        input.value = "";
        if (files.length) lesson.attempt(() => this.take(files));
      };
    }
    this.#name.placeholder = FUNCTION;
    this.#name.onchange = () => this.#files.length && lesson.attempt(() => this.take(this.#files));
    byId("learn-class-stop").onclick = () => this.#marking?.abort();
    byId("learn-class-resume").onclick = () => lesson.attempt(() => this.#mark());
    byId("learn-csv").onclick = () => lesson.attempt(() => this.#saveTable());
    onLanguageChange(() => this.#showAll());
  }

  /**
   * The marks that there are stay, unless these files hold a solution.
   * @param {Picked} files
   */
  async take(files) {
    const turn = ++this.#turn;
    const name = this.#name.value.trim() || FUNCTION;
    const { entries, skipped } = await readEntries(this.#app, files, name);
    if (turn !== this.#turn) return;
    if (!entries.length) throw new LifeError("error.learn.noSolutions");
    this.#rows = new Map(entries.map((entry) => [entry, this.#makeRow(entry)]));
    [this.#files, this.#skipped] = [files, skipped];
    byId("learn-marks").replaceChildren(
      ...[...this.#rows.values()].map((row) => make("li", {}, row)),
    );
    await this.#mark();
  }

  /** @param {Entry} entry */
  focusRow(entry) {
    this.#rows.get(entry)?.focus();
  }

  async #mark() {
    this.#marking?.abort();
    const marking = new AbortController();
    this.#marking = marking;
    this.#showAll();
    /** @param {Entry} entry */
    const show = (entry) => {
      this.#showRow(entry);
      this.#showSummary();
      this.#lesson.workbench?.then((workbench) => workbench.showMark(entry));
    };
    try {
      await mark([...this.#rows.keys()], show, marking.signal);
    } finally {
      if (this.#marking === marking) this.#marking = null;
      this.#showSummary();
    }
  }

  /** @param {Entry} entry */
  #makeRow(entry) {
    const onclick = () =>
      entry.source !== null && this.#lesson.attempt(() => this.#lesson.review(entry));
    return make("button", { type: "button", onclick });
  }

  #showAll() {
    for (const entry of this.#rows.keys()) this.#showRow(entry);
    this.#showSummary();
    const named = this.#skipped.slice(0, MOST_NAMED).join(", ");
    const files = this.#skipped.length > MOST_NAMED ? `${named}…` : named;
    setText(byId("learn-skipped"), files && t("learn.class.skipped", { files }));
  }

  /** @param {Entry} entry */
  #showRow(entry) {
    const [row, report] = [this.#rows.get(entry), reportOf(entry)];
    if (!row) return;
    const state = report ? (report.passed ? "pass" : "fail") : "waiting";
    const words = report ? [findings(report).join(". "), reason(report)] : [];
    row.dataset.state = state;
    row.ariaDisabled = entry.source === null ? "true" : null;
    row.replaceChildren(
      make("b", {}, t(`learn.class.${state}`)),
      make("span", { className: "file" }, entry.file),
      make("span", { className: "hint" }, words.filter(Boolean).join(". ")),
    );
  }

  #showSummary() {
    const reports = [...this.#rows.keys()].flatMap((entry) => reportOf(entry) ?? []);
    const [count, marked] = [this.#rows.size, reports.length];
    const passed = reports.filter((report) => report.passed).length;
    const numbers = Object.entries({ passed, marked, count }).map(([it, n]) => [
      it,
      formatCount(n),
    ]);
    const key = marked < count ? "learn.class.progress" : "learn.class.summary";
    const hadFocus = byId("learn-class-actions").contains(document.activeElement);
    byId("learn-results").hidden = !count;
    setText(byId("learn-summary"), t(key, Object.fromEntries(numbers)));
    Object.assign(byId("learn-class-progress"), { max: count || 1, value: marked });
    byId("learn-class-progress").hidden = byId("learn-class-stop").hidden = !this.#marking;
    byId("learn-class-resume").hidden = !!this.#marking || marked === count;
    byId("learn-csv").hidden = !!this.#marking || marked < count;
    if (hadFocus) byId(this.#marking ? "learn-class-stop" : "learn-summary").focus();

    const tally = /** @type {Map<string, number>} */ (new Map());
    for (const words of reports.flatMap(findings)) tally.set(words, (tally.get(words) ?? 0) + 1);
    const commonestFirst = [...tally].sort(([, some], [, others]) => others - some);
    byId("learn-tally").replaceChildren(
      ...commonestFirst.map(([words, times]) => make("li", {}, make("b", {}, `${times}`), words)),
    );
  }

  async #saveTable() {
    const rows = [...this.#rows.keys()].flatMap((entry) => {
      const report = reportOf(entry);
      if (!report) return [];
      const { passed, problem, mistakes } = report;
      const mistake = mistakes[0] ?? "";
      return { file: entry.file, passed, problem, mistake, message: message(report) };
    });
    saveAs(new Blob(["\ufeff", await this.#app.ask("classroom.csv", { rows })]), "marks.csv");
  }
}
