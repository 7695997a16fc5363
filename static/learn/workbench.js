// The pages with code to edit: the further chapters, the learner's solution, and one of a class's.
// That code runs only in the sandbox, and only from the buttons here.
import { byId, make, setText } from "../dom.js";
import { describeError, t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { showDiscarded } from "../sandbox/discarded.js";
import { Drafts } from "../sandbox/drafts.js";
import { Editor } from "../sandbox/editor.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { Grid } from "./grid.js";
import { JOBS, runJob } from "./jobs.js";
import { boardOf, cause, describe, FUNCTION, headline, notes } from "./report.js";
import { Trace } from "./trace.js";
import { withCode } from "./words.js";

/** @import { Discarded } from "../sandbox/drafts.js" */
/** @import { Job } from "./jobs.js" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Entry } from "./marking.js" */
/** @import { Report } from "./report.js" */
/** @import { Board, Chapter } from "./types" */
/**
 * @typedef {object} Finding A report, and what it is true of.
 * @property {Report} report
 * @property {string} source
 * @property {Board} [board] the page's at the time, unless the checker chose its own
 */

function starter() {
  return `def gameOfLife(board: list[list[int]]) -> None:
    rows, columns = len(board), len(board[0])
    # ${t("learn.starter")}
`;
}

export class Workbench {
  #lesson;
  #sandbox = new Sandbox(JOBS);
  /** Under their pages' names. A page whose code is as it was given has none. */
  #drafts = new Drafts("lessons", () => this.#showDraft());
  /** A class's solutions are somebody else's, so what is tried on them is not stored. */
  #trials = /** @type {WeakMap<Entry, string>} */ (new WeakMap());
  /** @type {Map<string | Entry, Finding>} */
  #findings = new Map();
  #read = this.#drafts.refresh();
  #editor;
  #page = "";
  /** @type {Entry | null} */
  #entry = null;
  #original = "";
  /** Whether the finding was of the editor's text when it was last shown. */
  #wasCurrent = false;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    const run = () => this.#run(this.#entry || this.#page === "solution" ? "check" : "run");
    this.#editor = new Editor(byId("learn-editor"), {
      label: "learn.editor",
      onChange: (text) => this.#edit(text),
      onRun: run,
    });
    byId("learn-run").onclick = run;
    byId("learn-step").onclick = () => this.#run("step");
    byId("learn-stop").onclick = () => this.#sandbox.stop();
    byId("learn-reset").onclick = () => this.#reset();
    byId("learn-earlier").onclick = () =>
      showDiscarded(
        this.#discarded,
        (discarded) => this.#bringBack(discarded),
        (page) => t(`learn.page.${page}`),
      );
  }

  /**
   * @param {string} page
   * @param {Chapter | null} chapter
   * @param {Entry | null} entry
   */
  async show(page, chapter, entry) {
    await this.#read;
    if (this.#lesson.page !== page) return;
    this.#original = entry?.source ?? chapter?.source ?? starter();
    byId("learn-workbench").classList.toggle("solving", !chapter);
    byId("learn-workbench").classList.toggle("reviewing", !!entry);
    showText(page, chapter, entry);
    if (page !== this.#page || entry !== this.#entry) {
      // A stranger's code may have changed anything in its Python.
      if (this.#sandbox.isRunning || entry || this.#entry) this.#sandbox.stop();
      [this.#page, this.#entry] = [page, entry];
      this.#editor.text = this.#text;
    }
    this.#showDraft();
    this.#showReport();
  }

  /** @param {Entry} entry just marked, and perhaps opened before that */
  showMark(entry) {
    if (entry === this.#entry && !this.#sandbox.isRunning) this.#showReport();
  }

  /** @param {string} text takes the place of the draft, which can be brought back */
  replace(text) {
    if (text !== this.#text && !this.#entry) this.#drafts.discard([this.#page]);
    this.#editor.replace(text);
  }

  get #text() {
    const edited = this.#entry ? this.#trials.get(this.#entry) : this.#drafts.texts.get(this.#page);
    return edited ?? this.#original;
  }

  /** A class's solution is shown on the board that it failed on. */
  get #board() {
    const { board, basics } = this.#lesson;
    return (this.#entry?.report && boardOf(this.#entry.report, basics.longestSide)) || board;
  }

  /** @returns {Finding | undefined} */
  get #finding() {
    const finding = this.#findings.get(this.#entry ?? this.#page);
    const report = this.#entry?.report;
    // A class's solution has its mark to fall back on, whatever has been tried on it.
    if (report && (!finding || this.#text === this.#original)) {
      return { report, source: this.#original };
    }
    return !finding?.board || finding.board.join(";") === this.#board.join(";")
      ? finding
      : undefined;
  }

  get #discarded() {
    return this.#drafts.discarded.filter(({ files }) => files.has(this.#page));
  }

  /** @param {string} text */
  #edit(text) {
    if (this.#entry) this.#trials.set(this.#entry, text);
    else this.#drafts.set(this.#page, text === this.#original ? undefined : text);
    this.#showButtons();
    if (this.#wasCurrent || this.#finding?.source === text)
      queueMicrotask(() => this.#showReport());
    this.#sandbox.warm();
  }

  /** With nothing to reset, the same button takes the last Reset back. */
  #reset() {
    const [latest] = this.#discarded;
    if (this.#text !== this.#original) this.replace(this.#original);
    else if (latest) this.#bringBack(latest);
  }

  /** @param {Discarded} discarded */
  #bringBack(discarded) {
    this.#drafts.forget(discarded);
    this.replace(discarded.files.get(this.#page) ?? "");
  }

  #showDraft() {
    this.#showButtons();
    if (this.#editor.text === this.#text) return;
    this.#editor.text = this.#text;
    this.#showReport();
  }

  #showButtons() {
    const [isEdited, { length }] = [this.#text !== this.#original, this.#discarded];
    setText(byId("learn-reset"), t(isEdited ? "learn.reset" : "learn.restore"));
    byId("learn-reset").hidden = !isEdited && !length;
    byId("learn-earlier").hidden = length < (isEdited ? 1 : 2);
  }

  /** @param {string} status the key of what is going on, or "" */
  #showBusy(status) {
    const focused = document.activeElement;
    byId("learn-busy").hidden = !status;
    setText(byId("learn-status"), status && t(status));
    for (const id of ["learn-run", "learn-step"]) byId(id).ariaDisabled = String(!!status);
    if (!status && focused === byId("learn-stop")) byId("learn-run").focus();
  }

  /**
   * @param {Job} job
   * @param {Board} board
   */
  async #run(job, board = this.#board) {
    if (this.#sandbox.isRunning) return;
    const [page, entry, source] = [this.#page, this.#entry, this.#editor.text];
    const isLeft = () => page !== this.#lesson.page || entry !== this.#lesson.entry;
    const about = { source, board: job === "check" ? undefined : this.#board };
    // One board stepped says less than the check that found it.
    const kept = job === "step" && this.#finding?.source === source ? this.#finding : undefined;
    if (!kept) this.#findings.delete(entry ?? page);
    this.#showReport();
    this.#showBusy("learn.starting");
    try {
      const payload = { source, board, name: entry?.name ?? FUNCTION };
      const reply = await runJob(this.#sandbox, job, payload, () =>
        this.#showBusy("learn.running"),
      );
      const [{ report }, trace] = [reply, new Trace(reply.trace, board)];
      if (!kept || trace.last <= 0) this.#findings.set(entry ?? page, { report, ...about });
      if (isLeft()) return;
      this.#showReport();
      if (trace.last > 0) {
        const ending = () => `${headline(report)} ${cause(report)}`;
        this.#lesson.stepThrough({ trace, source, firstLine: 1, ending });
        if (!kept && report.repairs.length) notify(notes(report).join(" "));
      }
    } catch (error) {
      if (isLeft()) return;
      this.#showReport();
      byId("learn-report").prepend(make("h3", { className: "error" }, describeError(error)));
    } finally {
      this.#showBusy("");
    }
    byId("learn-report").scrollIntoView({ block: "nearest" });
  }

  /** Once the code has changed, a pass is void. A failure stays, as a guide to mending it. */
  #showReport() {
    const finding = this.#finding;
    const isCurrent = finding?.source === this.#text;
    this.#wasCurrent = isCurrent;
    const report = isCurrent || !finding?.report.passed ? finding?.report : undefined;
    byId("learn-workbench").classList.toggle("reported", !!report);
    byId("learn-report").classList.toggle("outdated", !!report && !isCurrent);
    this.#editor.markLine((isCurrent && report?.line) || null, "error", report?.hint.found);
    if (!report) return byId("learn-report").replaceChildren();
    const parts = describe(report, !finding?.board);
    if (!isCurrent) parts.unshift(make("p", { className: "warning" }, t("learn.outdated")));
    const board = boardOf(report, this.#lesson.basics.longestSide);
    if (board && !report.passed) {
      const button = make("button", { className: "outlined" }, t("learn.stepFailure"));
      button.id = "learn-step-failure";
      button.onclick = () => this.#run("step", board);
      parts.push(button);
    }
    byId("learn-report").replaceChildren(...parts);
  }
}

/**
 * @param {string} page
 * @param {Chapter | null} chapter
 * @param {Entry | null} entry
 */
function showText(page, chapter, entry) {
  const paragraphs = t(`learn.text.${entry ? "review" : page}`).split("\n");
  setText(byId("learn-title"), entry?.file ?? t(`learn.title.${page}`));
  byId("learn-prose").replaceChildren(
    ...paragraphs.map((text) => make("p", {}, ...withCode(text))),
  );
  byId("learn-figure").hidden = !chapter;
  if (!chapter) return;
  const { pictures, finding } = chapter;
  const grids = pictures.map((it) => new Grid().draw(t(`learn.picture.${it.caption}`), it));
  byId("learn-pictures").dataset.chapter = page;
  byId("learn-pictures").replaceChildren(...grids.map(({ element }) => element));
  byId("learn-finding").replaceChildren(...withCode(t(`learn.finding.${finding.key}`, finding)));
}
