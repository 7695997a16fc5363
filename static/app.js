// The page's state, and the loop that fetches and paints frames.
// The page keeps the camera, the tool and the speed. Python keeps everything else.
import { Screen } from "./board/screen.js";
import { LifeError, t } from "./i18n.js";
import { clearToasts, notify, reportError } from "./panels/toasts.js";
import { bytesOf } from "./python/client.js";
import { withRuleFiles } from "./rules/files.js";
import { speedAt, TOP_LEVEL, USUAL_LEVEL } from "./speed.js";

/** @import { Camera, Cell } from "./board/camera.js" */
/** @import { Point, Tool } from "./board/tools.js" */
/** @import { PanelName } from "./panels/side.js" */
/** @import { Client } from "./python/client.js" */
/** @import { Hello, Job, Outcome, Results, Status, WireRect } from "./types" */

/** @typedef {{ask: () => object | undefined, hear(answer: unknown): void}} Rider */

export const calmMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** When work counts as long, and how often to look in on it: each look takes time from it. */
const JOB_POLL_MILLISECONDS = 450;

export class App {
  tool = "draw";
  /** @type {Record<string, Tool>} */
  tools = {};
  /** @type {PanelName | null} */
  panel = null;
  /** The cell last pointed at, by any pointer or by the keyboard's cursor. @type {Cell | null} */
  pointed = null;
  /** The progress of each op that is at work aside. @type {Record<string, number>} */
  aside = {};
  /** Questions that go with each frame, by op. @type {Record<string, Rider>} */
  riders = {};
  penState = 1;
  /** What each stroke is repeated about. @type {{kind: string, box: WireRect} | null} */
  symmetry = null;
  /** Whether the camera keeps the whole pattern in view. Moving it by hand ends that. */
  follows = false;
  speedLevel = USUAL_LEVEL;
  isReady = false;
  playing = false;
  /** @type {Status | undefined} */
  status;
  /** @type {Job | null} */
  job = null;
  /** @type {Hello} */
  facts = { engines: [], comfortableLink: 0, largestFile: 0 };

  /** @type {Client | undefined} */
  #client;
  /** @type {(() => void)[]} */
  #listeners = [];
  #isPaintDue = false;
  #isStale = false;
  #isFetching = false;
  #isCanvasStale = false;
  /** @type {Set<{op: string, isLong: boolean}>} */
  #openCalls = new Set();
  #playChanges = 0;
  #sentSpeed = "";

  screen = new Screen(() => this.refresh());
  camera = this.screen.camera;

  /** @param {Client} client */
  async connect(client) {
    this.#client = client;
    this.facts = await client.call("start.hello");
  }

  /** @param {() => void} listener called with each paint */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Make a request that changes nothing on screen.
   * @template {keyof Results} Op
   * @param {Op} op
   * @param {object} [parameters]
   * @param {ArrayBuffer} [bytes]
   */
  async ask(op, parameters, bytes) {
    if (!this.#client) throw new LifeError("loading.starting");
    return this.#client.call(op, parameters, bytes);
  }

  /**
   * Make a request, show its progress if it takes long, and then its effect.
   * @template {keyof Results} Op
   * @param {Op} op
   * @param {object} [parameters]
   * @param {ArrayBuffer} [bytes]
   */
  async call(op, parameters, bytes) {
    const call = { op, isLong: false };
    const poll = setInterval(() => {
      call.isLong = true;
      this.refresh();
    }, JOB_POLL_MILLISECONDS);
    this.#openCalls.add(call);
    try {
      return await this.ask(op, parameters, bytes);
    } finally {
      this.#openCalls.delete(call);
      clearInterval(poll);
      this.refresh();
    }
  }

  /** @param {keyof Results} op */
  isAwaiting(op) {
    return [...this.#openCalls].some((call) => call.op === op);
  }

  get hasLongWork() {
    return [...this.#openCalls].some((call) => call.isLong);
  }

  get isStepping() {
    return this.isAwaiting("time.advance") || this.isAwaiting("time.go");
  }

  get isRunning() {
    const isSeeking = this.isAwaiting("time.go") && this.hasLongWork;
    return this.playing || this.isAwaiting("time.advance") || isSeeking;
  }

  /** Stop a long step, which the user's next wish would otherwise have to wait for. */
  async interrupt() {
    if (this.isStepping) await this.setPlaying(false);
  }

  /**
   * Like `call`, but without waiting for a long step.
   * @template {keyof Results} Op
   * @param {Op} op
   * @param {object} [parameters]
   */
  async callNow(op, parameters) {
    await this.interrupt();
    return this.call(op, parameters);
  }

  /** @param {(camera: Camera) => void} move */
  moveCamera(move) {
    move(this.camera);
    this.follows = false;
    this.#isCanvasStale = true;
    this.refresh();
  }

  /** @param {Point} point */
  pointAt({ x, y }) {
    const cell = this.camera.cellAt(x, y);
    if (cell.x === this.pointed?.x && cell.y === this.pointed.y) return;
    this.pointed = cell;
    this.#schedule();
  }

  /** Paint the canvas again soon, as an overlay has changed. */
  repaint() {
    this.#isCanvasStale = true;
    this.#schedule();
  }

  /** @param {boolean} playing */
  async setPlaying(playing) {
    this.playing = playing;
    this.#playChanges++;
    this.#schedule();
    await this.call(playing ? "play" : "pause");
  }

  /** @param {number} level */
  setSpeed(level) {
    this.speedLevel = Math.max(0, Math.min(TOP_LEVEL, level));
    this.refresh();
  }

  async fit() {
    const bounds = await this.ask("board.bounds");
    this.moveCamera(() => this.screen.fit(bounds));
  }

  /**
   * Open a pattern in any format, or a link.
   * @param {string | Uint8Array} source
   * @param {{name?: string, first?: boolean, asks?: boolean}} [options] `asks` for a missing rule file
   */
  async load(source, { asks, ...options } = {}) {
    /** @param {object} rules */
    const read = (rules) => this.call("files.load", { ...options, rules }, bytesOf(source));
    await this.present(await withRuleFiles(this, read, { asks: asks ?? !options.first }));
  }

  /**
   * Look at a board that has just been opened or reshaped, and say what there is to say.
   * @param {Outcome} outcome
   */
  async present(outcome) {
    const { view, cells, hexagonal } = outcome;
    this.camera.hexagonal = hexagonal;
    if (view) this.camera.restore(view);
    const fits = !view || (view.whole && !this.camera.showsAllOf(cells));
    if (fits) this.screen.fit(outcome);
    this.announce(outcome);
    const room = this.screen.freeBox().height;
    await this.settle();
    // The new board's counters can take more or less of the screen than the old one's.
    if (fits && this.screen.freeBox().height !== room) {
      this.screen.fit(outcome);
      await this.settle();
    }
  }

  /** @param {Pick<Outcome, "notices">} outcome */
  announce({ notices = [] }) {
    clearToasts();
    for (const { key, details } of notices) notify(t(key, details));
  }

  async link() {
    const { cells } = await this.ask("board.bounds");
    const view = { ...this.camera.save(), whole: this.camera.showsAllOf(cells) };
    const { fragment } = await this.call("files.link", { view });
    return `${location.origin}${location.pathname}#${fragment}`;
  }

  /** Bring the canvas and the panels up to date at once, even in a hidden tab. */
  async settle() {
    await this.#fetchFrame();
    this.#isCanvasStale = true;
    this.#paint();
  }

  /** Something has changed: paint soon, and get a new frame. */
  refresh() {
    this.#isStale = true;
    this.#schedule();
  }

  #schedule() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      const wanted = this.#isStale || this.playing;
      // Ask first, so that Python works on the next frame while this one is painted.
      if (wanted && this.isReady && !this.#isFetching) this.#fetchFrame().catch(reportError);
      this.#paint();
    });
  }

  #paint() {
    if (this.#isCanvasStale) this.screen.paint();
    this.#isCanvasStale = false;
    for (const listener of this.#listeners) listener();
  }

  async #fetchFrame() {
    if (!this.#client) return;
    this.#sendSpeed(this.#client);
    this.#isStale = false;
    this.#isFetching = true;
    const playChanges = this.#playChanges;
    const wasHexagonal = this.camera.hexagonal;
    try {
      const asked = Object.entries(this.riders).map(([op, rider]) => [op, rider.ask()]);
      const { frame, pixels } = await this.#client.frame(
        this.camera.area(),
        this.camera.shrink,
        Object.fromEntries(asked),
      );
      if (pixels) this.screen.show(frame.view, pixels, frame.status);
      this.#isCanvasStale ||= pixels !== null;
      this.#isStale ||= wasHexagonal !== this.camera.hexagonal;
      this.status = frame.status;
      this.job = frame.job;
      this.aside = frame.aside;
      for (const [op, answer] of Object.entries(frame.riders)) this.riders[op]?.hear(answer);
      // A frame asked for before Play or Pause was pressed knows nothing of that.
      if (playChanges === this.#playChanges) this.playing = frame.playing;
      if (frame.playError) reportError(new LifeError(frame.playError.key, frame.playError.details));
    } catch (error) {
      this.playing = false;
      throw error;
    } finally {
      this.#isFetching = false;
      this.#schedule();
    }
  }

  /** @param {Client} client */
  #sendSpeed(client) {
    const { stepsPerSecond, power } = speedAt(this.speedLevel);
    // A rule that inverts the board each generation does not flash when taken two at a time.
    const least = calmMotion.matches && this.status?.rule.alternates ? 1 : 0;
    const speed = { steps_per_second: stepsPerSecond, power: Math.max(least, power) };
    if (JSON.stringify(speed) === this.#sentSpeed) return;
    this.#sentSpeed = JSON.stringify(speed);
    client.call("speed", speed).catch(reportError);
  }
}
