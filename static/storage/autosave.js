// When to save. Python says whether anything has changed, so it is asked after every call. A
// small board is then saved at once, and a large one in slices that keep out of the way of steps.
import { reportError } from "../panels/toasts.js";
import { CurrentBoard } from "./current.js";
import { currentLink } from "./tab.js";

/** @import { App } from "../app.js" */
/** @import { Client } from "../python/client.js" */
/** @typedef {"always" | "if cheap" | "never"} Note */

/** The next request may have to wait for a slice. */
const SLICE_SECONDS = 0.006;
const BULK_SECONDS = 0.1;
/** In milliseconds: how long to wait. */
const WAIT = { stroke: 120, quiet: 100, snapshot: 300, playing: 2000 };
/** In milliseconds: the rest between slices, while the engine has better things to do. */
const REST = { playing: 60, stepping: 500 };
/** While playing, saves are this many times their cost apart. */
const BACK_OFF = 50;
const MILLISECONDS_A_NODE = 0.02;
const HOLD_MILLISECONDS = { least: 400, afterEdit: 1500, most: 3000 };
/** A closing page waits for a few replies, and a busy computer can take far longer over each. */
const HOLD_ROUND_TRIPS = 8;

const QUICK_EDITS = /^(edit\.draw|time\.(undo|redo))$/;
const STEPS = /^time\.(advance|go)$/;

export class Autosave {
  current = new CurrentBoard();
  /** @type {App} */
  #app;
  #openRequests = 0;
  #openSteps = 0;
  #openSaves = 0;
  /** A request has been answered since Python was last asked. */
  #isUnasked = false;
  #isBehind = false;
  #isPacking = false;
  #shownDocument = -1;
  #notedAt = 0;
  #repliedAt = 0;
  /** What a save of this board takes, in milliseconds. */
  #cost = 0;
  #noteCost = 0;
  #longestUnsavedRequest = 0;
  /** The slowest of the latest few. */
  #slowRoundTrip = 0;
  #timer = 0;
  #dueAt = Infinity;

  /**
   * @param {App} app
   * @param {Client} client
   */
  constructor(app, client) {
    this.#app = app;
    // The app awaits its calls, and not what it only asks.
    client.onRequest = (op) => (app.isAwaiting(op) ? this.#follow(op) : undefined);
    let edition = app.status?.edition;
    app.onChange(() => {
      if (edition !== app.status?.edition) this.#plan(WAIT.stroke);
      edition = app.status?.edition;
      this.#followView();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#isUnsaved) this.#save("always", BULK_SECONDS);
    });
    // Two listeners, because the request only leaves when the first has returned.
    let least = 0;
    addEventListener("beforeunload", () => {
      least = this.#isAsking ? HOLD_MILLISECONDS.afterEdit : HOLD_MILLISECONDS.least;
      if (this.#isUnsaved) this.#save("always", null);
    });
    addEventListener("beforeunload", () => this.#isUnsaved && this.#holdPage(least));
  }

  /** Save the board as it is now. */
  async flush() {
    await this.#save("always", BULK_SECONDS);
    while (this.#isPacking) await this.#save("never", BULK_SECONDS);
    await this.current.written;
  }

  get #isWork() {
    return this.#shownDocument !== this.current.opening;
  }

  get #isAsking() {
    return this.#openRequests > 0 || this.#openSaves > 0 || this.#isUnasked;
  }

  get #isUnsaved() {
    const isRunning = this.#app.playing || this.#isBehind || this.#isPacking;
    return this.#app.isReady && (this.#isAsking || (isRunning && this.#isWork));
  }

  /**
   * A page cannot wait for a promise as it closes, but the worker goes on while the page stands
   * still. Its reply is then heard before `pagehide`, where unwritten boards are left safely.
   * @param {number} least milliseconds
   */
  #holdPage(least) {
    const work = 2 * Math.max(this.#cost, this.#longestUnsavedRequest);
    const wish = least + work + HOLD_ROUND_TRIPS * this.#slowRoundTrip;
    const until = performance.now() + Math.min(wish, HOLD_MILLISECONDS.most);
    while (performance.now() < until);
  }

  /** @param {string} op */
  #follow(op) {
    const isStep = STEPS.test(op);
    // A run begins with a snapshot for undo, so the last chance of a note is also a free one.
    const isStale = this.#isUnasked || this.#isBehind || this.#openRequests > 0;
    if ((op === "play" || isStep) && isStale && !this.#isStepping) this.#save("always", 0);
    // Sent close behind a quick edit, a save needs no turn of a page that may be about to close.
    const saveBehind = () => this.#isStepping || this.#save("if cheap", SLICE_SECONDS);
    if (QUICK_EDITS.test(op) && this.#openSaves < 2) queueMicrotask(saveBehind);
    const sentAt = performance.now();
    this.#openRequests++;
    this.#openSteps += Number(isStep);
    return () => {
      this.#openRequests--;
      this.#openSteps -= Number(isStep);
      if (isStep && this.#shownDocument === this.current.opening) this.current.opening = undefined;
      this.#isUnasked = true;
      this.#repliedAt = performance.now();
      this.#longestUnsavedRequest = Math.max(this.#longestUnsavedRequest, this.#repliedAt - sentAt);
      this.#plan(op === "edit.draw" ? WAIT.stroke : 0);
    };
  }

  get #isStepping() {
    return this.#openSteps > 0;
  }

  get #nextNoteAt() {
    if (!this.#isWork && this.#app.playing) return Infinity;
    if (this.#app.playing) return this.#notedAt + Math.max(WAIT.playing, BACK_OFF * this.#cost);
    return this.#isBehind ? this.#notedAt + Math.max(WAIT.snapshot, 2 * this.#cost) : Infinity;
  }

  /** @param {number} milliseconds ignored if an earlier turn is planned */
  #plan(milliseconds) {
    const dueAt = performance.now() + milliseconds;
    if (dueAt >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#takeTurn(), milliseconds);
  }

  #takeTurn() {
    this.#dueAt = Infinity;
    if (this.#openSaves) return; // Its reply plans the next.
    const seconds = document.hidden ? BULK_SECONDS : SLICE_SECONDS;
    if (this.#isStepping) {
      if (this.#isPacking) this.#save("never", seconds);
      else this.#plan(REST.stepping);
    } else if (performance.now() >= this.#nextNoteAt && !this.#isPacking) {
      this.#save("always", seconds);
    } else {
      this.#save("if cheap", seconds);
    }
  }

  #planNext() {
    const now = performance.now();
    if (this.#isStepping) this.#plan(REST.stepping);
    else if (this.#isUnasked) this.#plan(0);
    else if (!this.#isPacking) this.#plan(this.#nextNoteAt - now);
    else this.#plan(this.#app.playing ? REST.playing : this.#repliedAt + WAIT.quiet - now);
  }

  /**
   * @param {Note} note
   * @param {number | null} seconds for packing, or null for as long as it takes
   */
  async #save(note, seconds) {
    const [link, sentAt] = [currentLink(), performance.now()];
    if (note !== "never") this.#isUnasked = false;
    this.#openSaves++;
    try {
      const report = await this.#app.ask("storage.save", { note, seconds });
      if (note === "always" || (report.isBehind && !this.#isBehind))
        this.#notedAt = performance.now();
      const roundTrip = Math.min(performance.now() - sentAt, HOLD_MILLISECONDS.least);
      this.#slowRoundTrip = Math.max(0.8 * this.#slowRoundTrip, roundTrip);
      this.#isBehind = report.isBehind;
      this.#isPacking = report.isPacking;
      this.#shownDocument = report.document;
      this.#accept(report, link);
    } catch (error) {
      this.#isBehind = this.#isPacking = false;
      this.#notedAt = performance.now();
      if (/** @type {{key?: string}} */ (error).key !== "restart.interrupted") reportError(error);
    } finally {
      this.#openSaves--;
      this.#followView();
      this.#planNext();
    }
  }

  /**
   * @param {import("./types").Report} report
   * @param {string | null} link
   */
  #accept({ boards, bytes = new ArrayBuffer(0), noteSeconds, isBehind, isPacking }, link) {
    let at = 0;
    this.#noteCost = Math.max(this.#noteCost, noteSeconds * 1000);
    for (const packed of boards) {
      const shown = packed.document === this.#shownDocument ? { view: this.#view(), link } : null;
      this.current.accept(packed, bytes.slice(at, at + packed.size), shown);
      at += packed.size;
      this.#cost = this.#noteCost + packed.nodes * MILLISECONDS_A_NODE;
    }
    if (boards.length) this.#noteCost = 0;
    if (!isBehind && !isPacking && !this.#isUnasked) this.#longestUnsavedRequest = 0;
  }

  #view() {
    return { ...this.#app.camera.save(), whole: false };
  }

  #followView() {
    // Until Python has been asked, the camera may be on a board that was just opened.
    const { board, document } = this.current;
    if (!board || this.#isUnasked || this.#openSaves || document !== this.#shownDocument) return;
    const [view, old] = [this.#view(), board.card.view];
    if (view.x !== old?.x || view.y !== old.y || view.zoom !== old.zoom)
      this.current.amend({ view });
  }
}
