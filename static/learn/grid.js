// A small matrix on the page, with its indices in a margin that also stands for "beyond the edge".
import { make, setText } from "../dom.js";

/** @import { Picture, Place } from "./types" */

const LONGEST_DESCRIPTION = 300;

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers
 */
export function setNumbers(element, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

export class Grid {
  /** @type {((place: Place) => void) | undefined} */
  onPick;
  #caption = make("figcaption", {});
  #area = make("div", { className: "cells" });
  #markers = {
    lens: make("b", { className: "lens" }),
    cursor: make("b", { className: "cursor" }),
    probe: make("b", { className: "probe" }),
  };
  /** @type {HTMLElement[][]} Row 0 and column 0 are the margin. */
  #slots = [];
  element = make("figure", { className: "matrix" }, this.#caption, this.#area);

  constructor() {
    this.#area.role = "img";
    this.#area.addEventListener("click", ({ target }) => {
      const row = this.#slots.findIndex((slots) => slots.some((slot) => slot === target));
      const column = this.#slots[row]?.indexOf(/** @type {HTMLElement} */ (target)) ?? 0;
      if (target instanceof Element && target.matches(".cell"))
        this.onPick?.([row - 1, column - 1]);
    });
  }

  /**
   * @param {string} caption
   * @param {Picture} picture
   * @param {Place} [least] the rows and columns to leave room for
   */
  draw(caption, picture, least = [0, 0]) {
    const { cells, origin = 0, rowNames } = picture;
    const height = Math.max(least[0], cells.length + 2 * origin);
    const width = Math.max(least[1], ...cells.map((row) => row.length + 2 * origin));
    this.#resize(height + 2, width + 2);
    this.element.classList.toggle("pickable", !!this.onPick);
    setText(this.#caption, caption);
    const rows = (picture.labels && !origin ? picture.labels : cells).map((row) => row.join(" "));
    this.#area.ariaLabel = `${caption}: ${rows.join("; ")}`.slice(0, LONGEST_DESCRIPTION);

    const marked = new Set(picture.marked?.map(String));
    this.#slots.forEach((slots, down) => {
      slots.forEach((slot, across) => {
        const [row, column] = [down - 1, across - 1];
        const isInside = row >= 0 && row < height && column >= 0 && column < width;
        const value = cells[row - origin]?.[column - origin];
        let [kind, text] = ["", ""];
        if (value !== undefined) {
          kind = `cell ${value === 1 ? "alive" : value === 0 ? "dead" : "odd"}`;
          kind += isInside ? ` ${picture.style?.(row, column) ?? ""}` : " beyond";
          kind += marked.has(`${row},${column}`) ? " wrong" : "";
          text = String(picture.labels?.[row - origin]?.[column - origin] ?? value);
        } else if (isInside) kind = "absent";
        else if (column < 0 && row >= 0 && row < height) {
          [kind, text] = ["index", rowNames?.[row] ?? String(row)];
        } else if (row < 0 && column >= 0 && column < width && !rowNames) {
          [kind, text] = ["index", String(column)];
        }
        if (slot.className !== kind) slot.className = kind;
        setText(slot, text);
      });
    });
    this.#place(this.#markers.lens, picture.hasLens ? picture.cell : null);
    this.#place(this.#markers.cursor, picture.cell);
    this.#place(this.#markers.probe, picture.spot);
    return this;
  }

  /**
   * @param {number} rows
   * @param {number} columns
   */
  #resize(rows, columns) {
    if (this.#slots.length === rows && this.#slots[0]?.length === columns) return;
    this.#slots = Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => make("span", {})),
    );
    this.#area.replaceChildren(...this.#slots.flat(), ...Object.values(this.#markers));
    setNumbers(this.element, { rows, columns });
  }

  /**
   * A place far beyond the edge is shown in the margin.
   * @param {HTMLElement} marker
   * @param {Place | null | undefined} place
   */
  #place(marker, place) {
    marker.style.visibility = place ? "" : "hidden";
    if (!place) return;
    const within = (/** @type {number} */ index, /** @type {unknown[]} */ slots = []) =>
      Math.max(0, Math.min(slots.length - 1, index + 1));
    setNumbers(marker, {
      row: within(place[0], this.#slots),
      column: within(place[1], this.#slots[0]),
    });
  }
}
