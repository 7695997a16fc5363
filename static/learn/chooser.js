// The dialog in which the lesson's board is drawn, pasted, or taken from the main one.
import { byId, excerpt, setText } from "../dom.js";
import { t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { Switches } from "./switches.js";

/** @import { App } from "../app.js" */
/** @import { Basics, Board, Taken } from "./types" */

const RANDOM_DENSITY = 0.35;

export class Chooser {
  #app;
  #dialog = new Dialog("learn-board");
  #text = byId("learn-board-text", HTMLTextAreaElement);
  #rows = byId("learn-rows", HTMLSelectElement);
  #columns = byId("learn-columns", HTMLSelectElement);
  #switches = new Switches(byId("learn-switches"), () => this.#write());
  /** Text that has been typed or pasted, and not yet understood. @type {string | null} */
  #unread = null;

  /**
   * @param {App} app
   * @param {Basics} basics
   */
  constructor(app, { example, longestSide }) {
    this.#app = app;
    for (const select of [this.#rows, this.#columns]) {
      select.append(...Array.from({ length: longestSide }, (_, at) => new Option(`${at + 1}`)));
      select.onchange = () => this.#fill((row, column) => this.#switches.board[row]?.[column] ?? 0);
    }
    byId("learn-example").onclick = () => this.#set(example);
    byId("learn-random").onclick = () => this.#fill(() => Number(Math.random() < RANDOM_DENSITY));
    byId("learn-clear").onclick = () => this.#fill(() => 0);
    byId("learn-take").onclick = () =>
      this.#dialog.attempt(async () => {
        const taken = await app.ask("learn.take_board");
        this.#set(taken.board);
        this.#warn(taken.notices);
      });
    this.#text.oninput = () => this.#accept(this.#text.value);
  }

  /**
   * @param {Board} board
   * @param {(board: Board) => void} choose
   * @param {string} [pasted]
   */
  show(board, choose, pasted) {
    this.#set(board);
    this.#dialog.show(async () => {
      await this.#read();
      this.#dialog.close();
      choose(this.#switches.board);
    });
    if (!pasted) return;
    this.#text.value = excerpt(pasted);
    this.#accept(pasted);
  }

  /** @param {string} text */
  #accept(text) {
    this.#unread = text;
    this.#dialog.attempt(() => this.#read());
  }

  async #read() {
    const text = this.#unread;
    if (text === null) return;
    const { board, notices } = await this.#app.ask("learn.read_board", {}, text);
    if (text !== this.#unread) return;
    this.#unread = null;
    this.#draw(board);
    this.#warn(notices);
  }

  /** @param {Taken["notices"]} notices */
  #warn(notices) {
    const sentences = notices.map(({ key, details }) => t(key, details));
    setText(byId("learn-board-notes"), sentences.join(" "));
  }

  /** @param {(row: number, column: number) => number} value */
  #fill(value) {
    const cells = (/** @type {number} */ row) =>
      Array.from({ length: Number(this.#columns.value) }, (_, column) => value(row, column));
    this.#set(Array.from({ length: Number(this.#rows.value) }, (_, row) => cells(row)));
  }

  /** @param {Board} board */
  #set(board) {
    this.#draw(board);
    this.#write();
  }

  /** @param {Board} board */
  #draw(board) {
    this.#switches.show(board);
    this.#rows.value = String(board.length);
    this.#columns.value = String(board[0]?.length);
  }

  #write() {
    this.#unread = null;
    this.#text.value = JSON.stringify(this.#switches.board);
    this.#dialog.setError("");
    this.#warn([]);
  }
}
