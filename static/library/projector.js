// Fetches and plays the thumbnails that are in sight. Those out of sight cost nothing.
import { calmMotion } from "../app.js";
import { drawThumbnail } from "../board/bitmap.js";
import { LifeError } from "../i18n.js";

/** @import { Item } from "./types" */
/** @import { Illustration } from "../python/protocol" */
/** @typedef {Illustration & {isWhole: boolean, hasFailed?: boolean}} Reel */

const FRAME_MILLISECONDS = 110;
const SHORTEST_LOOP_MILLISECONDS = 700;
const REELS_KEPT = 240;

export class Projector {
  /** @type {WeakMap<Element, Item>} */
  #items = new WeakMap();
  /** The canvases in sight, with when each film began and the frame that it shows. */
  #seen = /** @type {Map<HTMLCanvasElement, {item: Item, began?: number, at?: number}>} */ (
    new Map()
  );
  /** @type {Map<Item, Reel>} */
  #reels = new Map();
  #observer;
  #isFetching = false;
  #isTicking = false;

  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.#observer = new IntersectionObserver((changes) => this.#notice(changes), {
      root: scroller,
      rootMargin: "40px",
    });
    const redraw = () => {
      for (const state of this.#seen.values()) state.at = undefined;
      this.#update();
    };
    calmMotion.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(scroller);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Item} item
   */
  add(canvas, item) {
    this.#items.set(canvas, item);
    this.#observer.observe(canvas);
  }

  clear() {
    this.#observer.disconnect();
    this.#seen.clear();
    // The cause may have passed, as with a lost connection.
    for (const [item, reel] of this.#reels) if (reel.hasFailed) this.#reels.delete(item);
  }

  /** @param {IntersectionObserverEntry[]} changes */
  #notice(changes) {
    for (const { target, isIntersecting } of changes) {
      const [canvas, item] = [/** @type {HTMLCanvasElement} */ (target), this.#items.get(target)];
      if (isIntersecting && item) this.#seen.set(canvas, { item });
      // Thousands of cards must not each keep their pixels.
      else if (this.#seen.delete(canvas)) canvas.width = 0;
    }
    this.#update();
  }

  #update() {
    this.#draw();
    if (!this.#isFetching) this.#fetchMissing();
  }

  /** Python works on one at a time: a still for every card first, and then the films. */
  async #fetchMissing() {
    const items = [...this.#seen.values()].map(({ item }) => item);
    const blank = items.find((item) => !this.#reels.has(item));
    const unfinished = items.find((item) => !this.#reels.get(item)?.isWhole);
    const item = blank ?? (calmMotion.matches ? undefined : unfinished);
    if (!item) return;
    this.#isFetching = true;
    const reel = await item.illustrate(!blank).then(
      (shown) => ({ ...shown, isWhole: !blank || !item.isLive }),
      (error) => {
        if (!(error instanceof LifeError)) console.error(error);
        const still = this.#reels.get(item);
        return { thumbnail: null, rule: null, ...still, isWhole: true, hasFailed: true };
      },
    );
    this.#isFetching = false;
    this.#reels.set(item, reel);
    for (const old of this.#reels.keys()) {
      if (this.#reels.size > REELS_KEPT && !items.includes(old)) this.#reels.delete(old);
    }
    for (const state of this.#seen.values()) {
      if (state.item === item) Object.assign(state, { began: undefined, at: undefined });
    }
    this.#update();
  }

  #draw() {
    const now = Math.floor(performance.now() / FRAME_MILLISECONDS);
    let isMoving = false;
    for (const [canvas, state] of this.#seen) {
      const reel = this.#reels.get(state.item);
      if (!reel) continue;
      const { frames = [], slides = [], fills } = reel.thumbnail ?? {};
      const length = calmMotion.matches ? 1 : Math.max(1, frames.length);
      isMoving ||= length > 1;
      state.began ??= now;
      // A blinker at the pace of a gun would flicker.
      const ticks = Math.ceil(SHORTEST_LOOP_MILLISECONDS / length / FRAME_MILLISECONDS);
      const at = Math.floor((now - state.began) / ticks) % length;
      if (at === state.at) continue;
      state.at = at;
      const frame = frames[at];
      if (frame) drawThumbnail(canvas, frame, reel.rule, { slide: slides[at], fills });
      canvas.dataset.shows = frame ? "cells" : reel.hasFailed ? "failure" : "nothing";
    }
    if (isMoving && !this.#isTicking) this.#tick();
  }

  #tick() {
    this.#isTicking = true;
    // By way of an animation frame, which a hidden tab never gets.
    const next = () => {
      this.#isTicking = false;
      this.#draw();
    };
    const wait = FRAME_MILLISECONDS - (performance.now() % FRAME_MILLISECONDS);
    setTimeout(() => requestAnimationFrame(next), wait);
  }
}
