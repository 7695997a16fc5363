// A tour's card, in the app and in a player: the caption of a stop, with Back and Next.
import { byId, setText } from "../dom.js";
import { plural, t } from "../i18n.js";

/** @import { Pace } from "../speed.js" */
/** @import { Status, Stop } from "../python/protocol" */
/**
 * @typedef {object} Guide
 * @property {() => boolean} isPlaying
 * @property {(generations: number) => unknown} playOn the next stop is so far ahead
 * @property {(generation: number) => Promise<unknown>} goTo
 * @property {(stop: Stop) => void} onStop another has come up
 */

const calmMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** Next plays faster if it would take longer than this. */
const LONGEST_SECONDS = 10;
const FULL_RATE = 60;

/**
 * @param {Pace} pace
 * @param {number} generations
 * @returns {Pace | null} a faster one, if that is needed to get so far in good time
 */
export function hurried([rate, step], generations) {
  const needed = Math.ceil(generations / LONGEST_SECONDS);
  if (rate * step >= needed) return null;
  const stride = Math.ceil(needed / FULL_RATE);
  return [Math.ceil(needed / stride), stride];
}

export class TourCard {
  /** Those that have a caption, and that the timeline reaches. @type {Stop[]} */
  stops = [];
  /** The number of the last one that was reached, or -1. */
  index = -1;
  #generation = 0;
  #announced = "";
  #guide;

  /** @param {Guide} guide */
  constructor(guide) {
    this.#guide = guide;
  }

  /** The stop that the board is at. */
  get present() {
    const stop = this.stops[this.index];
    return stop?.generation === this.#generation ? stop : undefined;
  }

  get hasNext() {
    return this.index + 1 < this.stops.length;
  }

  get hasEarlier() {
    return this.index > (this.present ? 0 : -1);
  }

  /** @param {Pick<Status, "notes" | "generation" | "firstGeneration">} status */
  show({ notes, generation, firstGeneration }) {
    const now = Number(generation);
    this.#generation = now;
    this.stops = (notes?.stops ?? []).filter(
      (stop) => stop.caption && stop.generation >= Number(firstGeneration),
    );
    if (!this.present) {
      const here = this.stops.findIndex((stop) => stop.generation === now);
      this.index = here >= 0 ? here : this.stops.findLastIndex((stop) => stop.generation < now);
    }
    this.#write();
  }

  #write() {
    const { stops, index, present } = this;
    byId("tour").hidden = !stops.length;
    byId("tour").classList.toggle("between", !present && index >= 0);
    setText(byId("tour-caption"), stops[index]?.caption ?? plural("tour.ahead", stops.length));
    const count = { number: index + 1, count: stops.length };
    setText(byId("tour-count"), index < 0 ? "" : t("tour.count", count));
    const name = present ? `${present.generation} ${present.view}` : "";
    const isNews = name !== this.#announced;
    this.#announced = name;
    if (present && isNews) this.#guide.onStop(present);
  }

  /** Let the present stop come up again, as on another board. */
  forget() {
    [this.index, this.#announced] = [-1, ""];
  }

  /** @param {number} index */
  async goTo(index) {
    const stop = this.stops[index];
    if (!stop) return;
    if (stop.generation !== this.#generation) await this.#guide.goTo(stop.generation);
    [this.index, this.#generation] = [index, stop.generation];
    this.#write();
  }

  /** It plays the way there, unless it is on its way already. */
  async next() {
    const ahead = (this.stops[this.index + 1]?.generation ?? 0) - this.#generation;
    const plays = ahead > 0 && !this.#guide.isPlaying() && !calmMotion.matches;
    await (plays ? this.#guide.playOn(ahead) : this.goTo(this.index + 1));
  }

  async back() {
    await this.goTo(this.present ? this.index - 1 : this.index);
  }
}
