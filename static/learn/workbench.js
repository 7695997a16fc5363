// The pages with code to edit: the further chapters, and the learner's solution.
// That code runs only in the sandbox, and only from the buttons here.
import { byId, make, setText } from "../dom.js";
import { describeError, t } from "../i18n.js";
import { showDiscarded } from "../sandbox/discarded.js";
import { Drafts } from "../sandbox/drafts.js";
import { Editor } from "../sandbox/editor.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { Grid } from "./grid.js";
import { boardOf, cause, describe, headline, readReport } from "./report.js";
import { Trace } from "./trace.js";
import * as safe from "./untrusted.js";
import { withCode } from "./words.js";

/** @import { Discarded } from "../sandbox/drafts.js" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Report } from "./report.js" */
/** @import { Board, Chapter } from "./types" */

const SECONDS = { check: 10, run: 10, step: 40 };
const OUTPUT_CHARACTERS = 20_000;

function starter() {
  return `def gameOfLife(board: list[list[int]]) -> None:
    rows, columns = len(board), len(board[0])
    # ${t("learn.starter")}
`;
}

export class Workbench {
  #lesson;
  #sandbox = new Sandbox();
  /** Under their pages' names. A page whose code is as it was given has none. */
  #drafts = new Drafts("lessons", () => this.#showDraft());
  #read = this.#drafts.refresh();
  #editor;
  #page = "";
  #original = "";
  /** @type {Report | null} */
  #report = null;
  #wasCheck = false;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    const run = () => this.#run(this.#page === "solution" ? "check" : "run", lesson.board);
    this.#editor = new Editor(byId("learn-editor"), {
      label: "learn.editor",
      onChange: (text) => this.#edit(text),
      onRun: run,
    });
    byId("learn-run").onclick = run;
    byId("learn-step").onclick = () => this.#run("step", lesson.board);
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
   */
  async show(page, chapter) {
    await this.#read;
    if (this.#lesson.page !== page) return;
    this.#original = chapter?.source ?? starter();
    byId("learn-workbench").classList.toggle("solving", !chapter);
    showText(page, chapter);
    if (page !== this.#page) {
      if (this.#sandbox.isRunning) this.#sandbox.stop();
      [this.#page, this.#report] = [page, null];
      this.#editor.text = this.#text;
    }
    this.#showDraft();
    this.#showReport();
  }

  /** @param {string} text takes the place of the draft, which can be brought back */
  replace(text) {
    if (text !== this.#text) this.#drafts.discard([this.#page]);
    this.#editor.replace(text);
  }

  get #text() {
    return this.#drafts.texts.get(this.#page) ?? this.#original;
  }

  get #discarded() {
    return this.#drafts.discarded.filter(({ files }) => files.has(this.#page));
  }

  /** @param {string} text */
  #edit(text) {
    this.#drafts.set(this.#page, text === this.#original ? undefined : text);
    this.#showButtons();
    this.#sandbox.warm();
  }

  /** With nothing to reset, the same button takes the last Reset back. */
  #reset() {
    const [latest] = this.#discarded;
    if (this.#drafts.texts.has(this.#page)) this.replace(this.#original);
    else if (latest) this.#bringBack(latest);
  }

  /** @param {Discarded} discarded */
  #bringBack(discarded) {
    this.#drafts.forget(discarded);
    this.replace(discarded.files.get(this.#page) ?? "");
  }

  #showDraft() {
    if (this.#editor.text !== this.#text) this.#editor.text = this.#text;
    this.#showButtons();
  }

  #showButtons() {
    const [isEdited, { length }] = [this.#drafts.texts.has(this.#page), this.#discarded];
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
   * @param {keyof typeof SECONDS} job
   * @param {Board} board
   */
  async #run(job, board) {
    if (this.#sandbox.isRunning) return;
    const [page, source] = [this.#page, this.#editor.text];
    this.#report = null;
    this.#showReport();
    this.#showBusy("learn.starting");
    const options = {
      seconds: SECONDS[job],
      outputLimit: OUTPUT_CHARACTERS,
      onStart: () => this.#showBusy("learn.running"),
    };
    try {
      const reply = await this.#sandbox.run(`life.lesson.jobs:${job}`, { source, board }, options);
      const { report: data, trace: recorded } = safe.fields(reply);
      if (page !== this.#lesson.page) return;
      const report = readReport(data);
      const trace = new Trace(recorded, board);
      [this.#report, this.#wasCheck] = [report, job === "check"];
      this.#showReport();
      if (source === this.#editor.text) this.#editor.markLine(report.line);
      if (trace.last > 0) {
        const ending = () => `${headline(report)} ${cause(report)}`;
        this.#lesson.stepThrough({ trace, source, firstLine: 1, ending });
      }
    } catch (error) {
      if (page !== this.#lesson.page) return;
      byId("learn-report").replaceChildren(
        make("h3", { className: "error" }, describeError(error)),
      );
    } finally {
      this.#showBusy("");
    }
    byId("learn-report").scrollIntoView({ block: "nearest" });
  }

  #showReport() {
    const report = this.#report;
    byId("learn-workbench").classList.toggle("reported", !!report);
    if (!report) {
      this.#editor.markLine(null);
      return byId("learn-report").replaceChildren();
    }
    const parts = describe(report, this.#wasCheck);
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
 */
function showText(page, chapter) {
  const paragraphs = t(`learn.text.${page}`).split("\n");
  setText(byId("learn-title"), t(`learn.title.${page}`));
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
