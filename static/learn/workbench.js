// The pages with code to edit: the further chapters, and the learner's solution.
// That code runs only in the sandbox, and only from the buttons here.
import { byId, make, setText } from "../dom.js";
import { describeError, t } from "../i18n.js";
import { Editor } from "../sandbox/editor.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { Shelf } from "../storage/store.js";
import { Grid } from "./grid.js";
import { boardOf, cause, describe, headline, readReport } from "./report.js";
import { Trace } from "./trace.js";
import * as safe from "./untrusted.js";
import { withCode } from "./words.js";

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
  /** @type {Shelf<string>} */
  #shelf = new Shelf("lessons", 1, (value) => typeof value === "string");
  /** Also kept here, for when storage is blocked. @type {Map<string, string>} */
  #drafts = new Map();
  #editor;
  #page = "";
  #original = "";
  /** What Reset took away, until the next edit. @type {string | null} */
  #discarded = null;
  /** @type {Report | null} */
  #report = null;
  #wasCheck = false;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.#lesson = lesson;
    const run = () => this.#run(this.#page === "solution" ? "check" : "run", lesson.board);
    this.#editor = new Editor(byId("learn-editor"), {
      label: "learn.editor",
      onChange: (text) => this.#keep(text),
      onRun: run,
    });
    byId("learn-run").onclick = run;
    byId("learn-step").onclick = () => this.#run("step", lesson.board);
    byId("learn-stop").onclick = () => this.#sandbox.stop();
    byId("learn-reset").onclick = () => this.#reset();
  }

  /**
   * @param {string} page
   * @param {Chapter | null} chapter
   */
  async show(page, chapter) {
    this.#original = chapter?.source ?? starter();
    byId("learn-workbench").classList.toggle("solving", !chapter);
    showText(page, chapter);
    if (page !== this.#page) {
      if (this.#sandbox.isRunning) this.#sandbox.stop();
      const draft = this.#drafts.get(page) ?? (await this.#shelf.get(page));
      if (this.#lesson.page !== page) return;
      [this.#page, this.#report, this.#discarded] = [page, null, null];
      this.#editor.text = draft ?? this.#original;
    }
    this.#showReport();
    this.#showReset();
  }

  /** @param {string} text */
  replace(text) {
    this.#discarded = null;
    this.#editor.replace(text);
  }

  /** @param {string} text */
  #keep(text) {
    this.#drafts.set(this.#page, text);
    if (text === this.#original) this.#shelf.remove(this.#page);
    else this.#shelf.put(this.#page, text);
    this.#discarded = null;
    this.#showReset();
    this.#sandbox.warm();
  }

  #reset() {
    const [back, text] = [this.#discarded, this.#editor.text];
    this.#editor.replace(back ?? this.#original);
    this.#discarded = back === null ? text : null;
    this.#showReset();
  }

  #showReset() {
    const button = byId("learn-reset", HTMLButtonElement);
    setText(button, t(this.#discarded === null ? "learn.reset" : "learn.restore"));
    button.hidden = this.#discarded === null && this.#editor.text === this.#original;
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
