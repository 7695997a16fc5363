// The last frame that Python sent, as an image with a pixel for each dot.
import { coloursKey, densityColour, stateColour } from "../rules/colours.js";
import { paintDots } from "./bitmap.js";
import {
  ageColour,
  darkScheme,
  differenceColour,
  glowColour,
  NEWBORN,
  OLDEST,
  paletteOf,
  SURVIVOR,
  TRAIL,
} from "./colours.js";

/** @import { Rgb } from "./colours.js" */
/** @import { Status, Viewport } from "../python/protocol" */

/** @typedef {Pick<Status, "document" | "generation" | "rule" | "topology" | "notes" | "comparison">} Shown */

/** Steps longer than this leave no trail: it would be a ghost of some other time. */
const LONGEST_TRAILED_STEP = 4n;

/** @typedef {(old: number, isAlive: boolean, wasSeen: boolean) => number} NextDot */

/**
 * @param {bigint} step
 * @returns {NextDot}
 */
function glowing(step) {
  if (step === 0n)
    return (old, isAlive) => (isAlive ? Math.max(old, SURVIVOR) : old > TRAIL ? 0 : old);
  return (old, isAlive, wasSeen) => {
    if (isAlive) return wasSeen && old <= TRAIL ? NEWBORN : SURVIVOR;
    return old > TRAIL ? TRAIL : old - 1;
  };
}

/**
 * @param {bigint} step
 * @returns {NextDot}
 */
function aged(step) {
  const years = Math.min(OLDEST, Number(step));
  return (old, isAlive) => (isAlive ? Math.min(OLDEST, old ? old + years : 1) : 0);
}

export const COLOURINGS = ["trail", "age", "plain"];

export class Picture {
  /** How two-state cells are coloured, as far as the zoom allows. */
  colouring = "trail";
  /** A script's own colours by state, in place of all others. @type {Rgb[] | null} */
  colours = null;
  image = document.createElement("canvas");
  /** @type {Viewport} */
  view = { x: "0", y: "0", columns: 0, rows: 0, shrink: 0 };
  /** @type {Shown | undefined} */
  status;
  /** An index into the palette for each dot. */
  dots = new Uint8Array();
  palette = new Uint32Array(256);
  #spareDots = new Uint8Array();
  #paletteKey = "";
  #shown = "plain";

  /**
   * @param {Viewport} view
   * @param {Uint8Array} pixels
   * @param {Shown} status
   * @param {boolean} isClose whether cells are large enough for an afterglow to be seen
   */
  update(view, pixels, status, isClose) {
    const isPossible = view.shrink === 0 && !status.rule.colours && !this.colours;
    const usual = isPossible && (isClose || this.colouring === "age") ? this.colouring : "plain";
    const shown = status.comparison?.isDifference ? "difference" : usual;
    const step = BigInt(status.generation) - BigInt(this.status?.generation ?? 0);
    // First light's board has no id, and the one that takes over from it is the same.
    const isSameBoard = [status.document, ""].some((id) => id === this.status?.document);
    const isSameRun = shown === this.#shown && isSameBoard && step >= 0n;
    const follows = isSameRun && (shown === "age" || step <= LONGEST_TRAILED_STEP);
    const reusable = this.#spareDots.length === pixels.length;
    const dots = reusable ? this.#spareDots : new Uint8Array(pixels.length);
    if (shown === "plain" || shown === "difference") dots.set(pixels);
    else this.#carryOver(dots, view, pixels, follows, shown === "age" ? aged(step) : glowing(step));
    [this.#spareDots, this.dots] = [this.dots, dots];
    [this.view, this.status, this.#shown] = [view, status, shown];
    this.colour();
  }

  /**
   * @param {Uint8Array} dots
   * @param {Viewport} view
   * @param {Uint8Array} pixels
   * @param {boolean} follows whether the last picture was of the same run, a moment ago
   * @param {NextDot} next
   */
  #carryOver(dots, view, pixels, follows, next) {
    const { columns, rows } = follows ? this.view : { columns: 0, rows: 0 };
    const dx = Number(BigInt(view.x) - BigInt(this.view.x));
    const dy = Number(BigInt(view.y) - BigInt(this.view.y));
    for (let y = 0, at = 0; y < view.rows; y++) {
      const oldY = y + dy;
      for (let x = 0; x < view.columns; x++, at++) {
        const oldX = x + dx;
        const seen = oldX >= 0 && oldX < columns && oldY >= 0 && oldY < rows;
        const old = seen ? (this.dots[oldY * columns + oldX] ?? 0) : 0;
        dots[at] = old || pixels[at] ? next(old, !!pixels[at], seen) : 0;
      }
    }
  }

  /** Turn the dots into the image, in the current theme. */
  colour() {
    const { columns, rows, shrink } = this.view;
    const rule = this.status?.rule;
    if (!rule || !columns || !rows) return;
    const key = [
      darkScheme.matches,
      shrink > 0,
      this.#shown,
      coloursKey(rule),
      this.colours,
    ].join();
    if (key !== this.#paletteKey) {
      const closeUp =
        { trail: glowColour, age: ageColour }[this.#shown] ?? stateColour.bind(null, rule);
      this.palette = paletteOf((dot) => {
        if (this.#shown === "difference") return differenceColour(dot);
        const chosen = this.colours?.[shrink > 0 ? 1 : dot];
        return chosen ?? (shrink > 0 ? densityColour : closeUp)(dot);
      });
      this.#paletteKey = key;
    }
    paintDots(this.image, columns, this.dots, this.palette);
  }
}
