// The walkthrough's controls: which moment is shown, and the ways of moving to another.
import { all, byId, make, setText } from "../dom.js";
import { formatCount, onLanguageChange, t } from "../i18n.js";
import { Listing } from "./listing.js";
import { Scene } from "./scene.js";

/** @import { Trace, Unit } from "./trace.js" */
/** @import { Place } from "./types" */
/**
 * @typedef {object} Run
 * @property {Trace} trace
 * @property {string} source
 * @property {number} firstLine
 * @property {() => string} [ending] only for the learner's own code: what came of it
 */

/** @type {Record<string, [Unit, number]>} What to move by, and the milliseconds between moves. */
const PACES = {
  lines: ["line", 1100],
  fastLines: ["line", 130],
  cells: ["cell", 1400],
  fastCells: ["cell", 60],
};
/** @type {Record<string, [Unit, number]>} */
const KEYS = {
  ArrowLeft: ["line", -1],
  ArrowRight: ["line", 1],
  "Shift+ArrowLeft": ["cell", -1],
  "Shift+ArrowRight": ["cell", 1],
  PageUp: ["part", -1],
  PageDown: ["part", 1],
};
const MOST_PARTS = 7;

export class TracePlayer {
  /** @type {Run | undefined} */
  run;
  index = 0;
  #timer = 0;
  #element = byId("learn-player");
  #scrubber = byId("learn-scrubber", HTMLInputElement);
  #pace = byId("learn-pace", HTMLSelectElement);
  #listing = new Listing(byId("learn-code"));
  #scene = new Scene((place) => this.#goToCell(place));

  constructor() {
    for (const button of all("[data-move]")) {
      const [unit, direction] = `${button.dataset.move}`.split(" ");
      button.onclick = () => this.#move(/** @type {Unit} */ (unit), Number(direction));
    }
    byId("learn-play").onclick = () => this.#toggle();
    this.#scrubber.oninput = () => this.#goTo(this.#scrubber.valueAsNumber);
    this.#pace.onchange = () => this.#timer && this.#play();
    onLanguageChange(() => this.run && this.show(this.run, this.index));
  }

  /**
   * @param {Run} run
   * @param {number} index
   */
  show(run, index) {
    this.run = run;
    this.#element.classList.toggle("own", !!run.ending);
    this.#listing.show(run.source, run.firstLine);
    this.#scene.prepare(run.trace);
    this.#scrubber.max = String(run.trace.last);
    const parts = [...new Set(run.trace.moments.map(({ part }) => part))].slice(0, MOST_PARTS);
    const buttons = parts.map((part) => {
      const name = this.#partName(part);
      const button = make(
        "button",
        {},
        make("b", {}, String(part + 1)),
        " ",
        make("span", {}, name),
      );
      button.ariaLabel = button.title = `${part + 1} ${name}`;
      button.dataset.part = String(part);
      button.onclick = () => this.#goTo(run.trace.startOf(part, this.index));
      return button;
    });
    byId("learn-parts").replaceChildren(...buttons);
    this.#goTo(index);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#showPlaying();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was one of the player's
   */
  press({ key, shiftKey, target }) {
    const move = KEYS[shiftKey ? `Shift+${key}` : key];
    if (move) this.#move(...move);
    else if (key === "Home") this.#goTo(0);
    else if (key === "End") this.#goTo(this.run?.trace.last ?? 0);
    else if (key === " " && !(target instanceof HTMLButtonElement)) this.#toggle();
    else return false;
    return true;
  }

  /** @param {number} part */
  #partName(part) {
    if (!this.run?.ending) return t(`learn.part.${part}`);
    return t(
      "learn.ownPart",
      this.run.trace.moments.find((moment) => moment.part === part),
    );
  }

  /**
   * @param {Unit} unit
   * @param {number} direction
   */
  #move(unit, direction) {
    if (this.run) this.#goTo(this.run.trace.neighbour(this.index, unit, direction));
  }

  /** @param {Place} place */
  #goToCell(place) {
    const trace = this.run?.trace;
    const stop = trace?.stops.cell.find((at) => String(trace.moments[at]?.cell) === String(place));
    if (stop !== undefined) this.#goTo(stop);
  }

  /** @param {number} index */
  #goTo(index) {
    this.pause();
    this.#draw(index);
  }

  #toggle() {
    if (this.#timer) return this.pause();
    if (this.index === this.run?.trace.last) this.#draw(0);
    this.#play();
  }

  #play() {
    const [unit, milliseconds] = PACES[this.#pace.value] ?? ["line", 1000];
    const advance = () => {
      const trace = this.run?.trace;
      if (!trace || !this.#element.offsetParent) return this.pause();
      this.#draw(trace.neighbour(this.index, unit, 1));
      if (this.index === trace.last) this.pause();
    };
    clearInterval(this.#timer);
    this.#timer = setInterval(advance, milliseconds);
    this.#showPlaying();
    advance();
  }

  #showPlaying() {
    const button = byId("learn-play");
    button.classList.toggle("playing", !!this.#timer);
    button.title = button.ariaLabel = t(this.#timer ? "learn.pause" : "learn.play");
    byId("learn-say").ariaLive = this.#timer ? "off" : "polite";
  }

  /** @param {number} index */
  #draw(index) {
    const moment = this.run?.trace.moments[index];
    if (!this.run || !moment) return;
    const { trace, ending } = this.run;
    this.index = index;
    this.#scene.draw(trace, index, moment, !!ending);
    if (ending && index === trace.last) setText(byId("learn-say"), ending());
    this.#listing.light(moment.line);

    setText(byId("learn-part"), ending ? "" : this.#partName(moment.part));
    for (const button of all("[data-part]")) {
      button.ariaCurrent = button.dataset.part === String(moment.part) ? "step" : null;
    }
    // Not `disabled`, which would take the keyboard's focus away at either end.
    for (const button of all("[data-move]")) {
      const end = button.dataset.move?.endsWith("-1") ? 0 : trace.last;
      button.ariaDisabled = String(index === end);
    }
    const position = `${formatCount(index + 1)} / ${formatCount(trace.last + 1)}`;
    this.#scrubber.value = String(index);
    this.#scrubber.ariaValueText = position;
    setText(byId("learn-position"), position);
  }
}
