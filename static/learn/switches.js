// A board of buttons, to draw on by mouse, finger or keyboard.
import { make } from "../dom.js";
import { t } from "../i18n.js";
import { setNumbers } from "./grid.js";

/** @import { Board, Place } from "./types" */

/** @type {Record<string, Place>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Switches {
  /** @type {Board} */
  board = [];
  #host;
  #onChange;
  /** @type {HTMLButtonElement[][]} */
  #buttons = [];
  /** What a mouse that is held down paints. @type {number | null} */
  #paint = null;

  /**
   * @param {HTMLElement} host
   * @param {() => void} onChange
   */
  constructor(host, onChange) {
    this.#host = host;
    this.#onChange = onChange;
    addEventListener("pointerup", () => {
      this.#paint = null;
    });
  }

  /** @param {Board} board */
  show(board) {
    this.board = structuredClone(board);
    this.#buttons = board.map((cells, row) => cells.map((_, column) => this.#button(row, column)));
    this.#host.replaceChildren(...this.#buttons.flat());
    setNumbers(this.#host, { rows: board.length, columns: board[0]?.length ?? 0 });
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #button(row, column) {
    const button = make("button", {});
    const cells = this.board[row] ?? [];
    /** @param {number} value */
    const display = (value) => {
      cells[column] = value;
      button.className = `cell ${value ? "alive" : "dead"}`;
      button.ariaChecked = String(!!value);
      button.textContent = String(value);
    };
    /** @param {number} value */
    const set = (value) => {
      display(value);
      this.#onChange();
    };
    display(cells[column] ?? 0);
    Object.assign(button, { type: "button", role: "checkbox", tabIndex: row || column ? -1 : 0 });
    button.ariaLabel = t("learn.cell", { row, column });

    // A finger taps, and drags to scroll. A mouse paints from the moment that it is pressed.
    let wasMouse = false;
    button.onpointerdown = (event) => {
      wasMouse = event.pointerType === "mouse";
      if (!wasMouse || event.button) return;
      this.#paint = cells[column] ? 0 : 1;
      set(this.#paint);
    };
    button.onpointerenter = () => this.#paint !== null && set(this.#paint);
    button.onclick = ({ detail }) => (detail && wasMouse) || set(cells[column] ? 0 : 1);
    button.onkeydown = (event) => {
      const step = ARROWS[event.key];
      const next = step && this.#buttons[row + step[0]]?.[column + step[1]];
      if (!next) return;
      event.preventDefault();
      for (const other of this.#buttons.flat()) other.tabIndex = other === next ? 0 : -1;
      next.focus();
    };
    return button;
  }
}
