// The lesson's own board, and which of its pages is shown.
import { all, byId, setText } from "../dom.js";
import { describeError, LifeError, onLanguageChange, t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { linkTo } from "../sharing/links.js";
import { copy } from "../sharing/saving.js";
import { Chooser } from "./chooser.js";
import { TracePlayer } from "./player.js";
import { RulePage } from "./rule.js";
import { Trace } from "./trace.js";

/** @import { App } from "../app.js" */
/** @import { Classroom } from "./classroom.js" */
/** @import { Entry } from "./marking.js" */
/** @import { Run } from "./player.js" */
/** @import { Basics } from "./types" */
/** @import { Workbench } from "./workbench.js" */

export class Lesson {
  page = "rule";
  player = new TracePlayer();
  /** @type {Promise<Workbench> | undefined} */
  workbench;
  /** @type {Promise<Classroom> | undefined} */
  classroom;
  /** The one of a class's solutions that is open. @type {Entry | null} */
  entry = null;
  #app;
  #rule;
  #chooser;
  /** The walkthrough of step.py, and how far the learner had got. @type {[Run, number] | undefined} */
  #walk;
  #walkLanguage = "";
  /** Counts requests, so that a slow one does not overrule a later one. */
  #turn = 0;

  /**
   * @param {App} app
   * @param {Basics} basics
   */
  constructor(app, basics) {
    this.#app = app;
    this.basics = basics;
    this.board = basics.example;
    this.#rule = new RulePage(app, basics, (work) => this.attempt(work));
    this.#chooser = new Chooser(app, basics);

    const pages = all("#learn-pages button");
    const pageAfter = () => pages[pages.findIndex(({ ariaCurrent }) => ariaCurrent) + 1];
    for (const button of pages) {
      button.onclick = () => this.attempt(() => this.turnTo(`${button.dataset.page}`));
    }
    for (const button of all("[data-next-page]")) button.onclick = () => pageAfter()?.click();
    for (const button of all("[data-change-board]")) button.onclick = () => this.changeBoard();
    byId("learn-link").onclick = () => this.attempt(() => this.#copyLink());
    byId("learn-to-class").onclick = () => this.attempt(() => this.turnTo("class"));
    byId("learn-back").onclick = async () => {
      await this.attempt(() => this.#open(this.page));
      byId("learn-step").focus();
    };
    onLanguageChange(() => {
      const isSteppingOwnCode = this.isPlayerShown && this.page !== "walkthrough";
      if (!isSteppingOwnCode) this.attempt(() => this.#open(this.page));
    });
  }

  get isPlayerShown() {
    return !byId("learn-player").hidden;
  }

  /** @param {() => unknown} work */
  async attempt(work) {
    setText(byId("learn-error"), "");
    try {
      await work();
    } catch (error) {
      setText(byId("learn-error"), describeError(error));
    }
  }

  /** @param {string} fragment */
  async follow(fragment) {
    const { page, board, at } = await this.#app.ask("learn.read_link", { fragment });
    this.board = board;
    this.#walk = undefined;
    await this.turnTo(page, at);
  }

  /**
   * @param {string} page
   * @param {string} [at] a link's name for a moment of the walkthrough
   */
  async turnTo(page, at) {
    const left = this.entry;
    this.entry = null;
    await this.#open(page, at);
    if (left && page === "class") (await this.classroom)?.focusRow(left);
  }

  /** @param {Entry} entry */
  async review(entry) {
    this.entry = entry;
    await this.#open("class");
  }

  /** Of a link to the page that is shown, with the lesson's board and the walkthrough's moment. */
  async fragment() {
    const { run, index } = this.player;
    const isWalking = this.page === "walkthrough" && run;
    const moment = isWalking ? /** @type {unknown[]} */ (run.trace.raw[index]) : null;
    const request = { board: this.board, page: this.page, moment };
    return (await this.#app.ask("learn.write_link", request)).fragment;
  }

  /** @param {string} [pasted] */
  changeBoard(pasted) {
    /** @param {number[][]} board */
    const choose = (board) => {
      this.board = board;
      this.#walk = undefined;
      this.attempt(() => this.#open(this.page));
    };
    this.player.pause();
    this.#chooser.show(this.board, choose, pasted);
  }

  /**
   * @param {string} page
   * @param {string} [at]
   */
  async #open(page, at = "") {
    const turn = ++this.#turn;
    const isNew = page !== this.page;
    this.page = page;
    if (this.#walk && this.#walk[0] === this.player.run) this.#walk[1] = this.player.index;
    for (const button of all("#learn-pages button")) {
      button.ariaCurrent = button.dataset.page === page ? "page" : null;
      if (button.ariaCurrent) button.scrollIntoView({ block: "nearest", inline: "center" });
    }
    byId("learn-view").ariaBusy = "true";
    try {
      const show = await this.#prepare(page, at);
      if (turn !== this.#turn) return;
      if (isNew) byId("learn-view").scrollTop = 0;
      await show();
    } finally {
      if (turn === this.#turn) byId("learn-view").ariaBusy = null;
    }
  }

  /** @param {Run} run of the learner's own code */
  stepThrough(run) {
    this.#display("player");
    this.player.show(run, 0);
    byId("learn-play").focus();
  }

  /**
   * Fetch what a page needs.
   * @param {string} page
   * @param {string} at
   * @returns {Promise<() => unknown>} shows it
   */
  async #prepare(page, at) {
    const { board } = this;
    const language = document.documentElement.lang;
    if (page === "rule") return () => this.#rule.show(board).then(() => this.#display("rule"));
    if (page === "walkthrough") {
      const walk = this.#walk;
      const isAtHand = walk && language === this.#walkLanguage;
      const [run, index] = isAtHand ? walk : await this.#record(at, language);
      return () => {
        [this.#walk, this.#walkLanguage] = [[run, walk?.[1] ?? index ?? 0], language];
        this.#display("player");
        this.player.show(...this.#walk);
        if (index === null) throw new LifeError("error.learn.link", { field: "at", value: at });
      };
    }
    const { entry } = this;
    if (page === "class" && !entry) {
      this.classroom ??= import("./classroom.js").then((it) => new it.Classroom(this.#app, this));
      await this.classroom;
      return () => this.#display("classroom");
    }
    this.workbench ??= import("./workbench.js").then(({ Workbench }) => new Workbench(this));
    const [workbench, chapter] = await Promise.all([
      this.workbench,
      entry || page === "solution"
        ? null
        : this.#app.ask("learn.chapter", { name: page, board, language }),
    ]);
    return () => workbench.show(page, chapter, entry).then(() => this.#display("workbench"));
  }

  /**
   * @param {string} at
   * @param {string} language of the comments
   * @returns {Promise<[Run, number | null]>}
   */
  async #record(at, language) {
    const { board } = this;
    const walk = await this.#app.ask("learn.walk", { board, at, language });
    const { trace, index, source, firstLine } = walk;
    return [{ trace: new Trace(trace, board), source, firstLine }, index];
  }

  /** @param {"rule" | "player" | "workbench" | "classroom"} name */
  #display(name) {
    this.player.pause();
    const hadFocus = byId("learn-view").contains(document.activeElement);
    const isChange = byId(`learn-${name}`).hidden;
    for (const view of all("#learn-view > *")) view.hidden = view.id !== `learn-${name}`;
    if (isChange) byId("learn-view").scrollTop = 0;
    if (isChange && hadFocus) byId("learn-view").focus();
  }

  async #copyLink() {
    const link = this.fragment().then(linkTo);
    notify((await copy(link)) ? t("learn.copied") : await link);
  }
}
