// The page's state, and the loop that fetches and paints frames.
// The page keeps the camera, the tool and the speed. Python keeps the board.

import { Screen } from "./board/screen.js";
import { byId } from "./dom.js";
import { LifeError, t } from "./i18n.js";
import { askingIfDoubtful } from "./panels/doubt.js";
import { clearToasts, notify, reportError } from "./panels/toasts.js";
import { dataOf } from "./python/client.js";
import { LIMITS } from "./python/traits.js";
import { withRuleFiles } from "./rules/missing.js";
import { linkTo } from "./sharing/links.js";
import { levelNear, speedAt, speedToSend, TOP_LEVEL, USUAL_LEVEL } from "./speed.js";

/** @import { Action } from "./actions.js" */
/** @import { Camera, Cell } from "./board/camera.js" */
/** @import { Point, Tool } from "./board/tools.js" */
/** @import { PanelName } from "./panels/side.js" */
/** @import { Pace } from "./speed.js" */
/** @import { FirstLight } from "./light/light.js" */
/** @import { Arguments, LinkView, Message, Mirroring } from "./python/protocol" */
/** @import { Op, Opened, Progress, Result, Status } from "./python/protocol" */

/**
 * A question that goes with each frame, so that its answer is of the same generation as the pixels.
 * @template {Op} Name
 * @typedef {{ask: () => Arguments<Name>[0] | undefined, hear(answer: Result<Name>): void}} FrameQuery
 */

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
  /** The progress of each op that is at work there. @type {{[Name in Op]?: number}} */
  background = {};
  /** @type {{[Name in Op]?: FrameQuery<Name>}} */
  frameQueries = {};
  /** Where the camera was when each document was left. @type {Map<string, LinkView>} */
  views = new Map();
  penState = 1;
  /** What each stroke is repeated about. @type {Mirroring | null} */
  symmetry = null;
  /** Whether the camera keeps the whole pattern in view. Moving it by hand ends that. */
  follows = false;
  /** Whether a board that is shown beside the front has the same view. */
  linksViews = true;
  speedLevel = USUAL_LEVEL;
  /** A script's steps a second and generations in each, until the user picks a speed. @type {Pace | null} */
  pace = null;
  /** The board answers, if only in first light. */
  isReady = false;
  playing = false;
  /** @type {Status | undefined} */
  status;
  /** @type {Progress | null} */
  job = null;
  /** The engines are known once the full Python has started. */
  facts = { engines: /** @type {string[]} */ ([]), ...LIMITS };

  #client;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {((id: string) => void)[]} */
  #documentListeners = [];
  /** @type {((hasView: boolean) => void)[]} */
  #presentListeners = [];
  #isPaintDue = false;
  #isStale = false;
  #isFetching = false;
  #isCanvasStale = false;
  /** @type {Set<{op: Op, isLong: boolean, waited: Promise<unknown>}>} */
  #openCalls = new Set();
  #sentSpeed = "";

  screen = new Screen(byId("board", HTMLCanvasElement), () => this.refresh());
  camera = this.screen.camera;

  /**
   * @param {Record<string, Action>} actions
   * @param {FirstLight} client
   */
  constructor(actions, client) {
    this.actions = actions;
    this.#client = client;
    client.listener.onStatus = (status) => this.#hear(status);
    client.listener.onError = reportError;
  }

  get hasFullPython() {
    return this.isReady && this.#client.isOver;
  }

  /** The worker has died. The next one knows nothing of the speed. */
  disconnect() {
    this.isReady = this.playing = false;
    this.#sentSpeed = "";
    this.refresh();
  }

  /** @param {Status} status */
  #hear(status) {
    const left = this.status?.document;
    if (left && left !== status.document) this.views.set(left, this.#view());
    this.status = status;
    // A reply that set out before Play or Pause was pressed knows nothing of that.
    if (!this.isAwaiting("play") && !this.isAwaiting("pause")) this.playing = status.isPlaying;
    if (left !== status.document) for (const hear of this.#documentListeners) hear(status.document);
  }

  /** The ids of the open boards. */
  get documents() {
    const { document, layers } = this.status ?? {};
    return layers?.length ? layers.map((layer) => layer.document) : document ? [document] : [];
  }

  #view() {
    return { ...this.camera.save(), whole: false };
  }

  /** @param {string} document */
  viewOf(document) {
    return document === this.status?.document ? this.#view() : this.views.get(document);
  }

  /** @param {() => void} listener called with each paint */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {(id: string) => void} listener called as soon as another document is on the board */
  onDocument(listener) {
    this.#documentListeners.push(listener);
  }

  /** @param {(hasView: boolean) => void} listener may move the camera, before a board is first seen */
  onPresent(listener) {
    this.#presentListeners.push(listener);
  }

  /**
   * Make a request that the user does not wait for, and that changes nothing on screen.
   * @template {Op} Name
   * @param {Name} op
   * @param {Arguments<Name>} rest
   */
  async ask(op, ...rest) {
    return this.#client.call(op, ...rest);
  }

  /**
   * Make a request, show its progress if it takes long, and then its effect.
   * @template {Op} Name
   * @param {Name} op
   * @param {Arguments<Name>} rest
   */
  async call(op, ...rest) {
    let stopWaiting = () => {};
    const waited = new Promise((resolve) => {
      stopWaiting = () => resolve(null);
    });
    const call = { op, isLong: false, waited };
    const poll = setInterval(() => {
      call.isLong = true;
      stopWaiting();
      this.refresh();
    }, JOB_POLL_MILLISECONDS);
    this.#openCalls.add(call);
    try {
      return await this.ask(op, ...rest);
    } finally {
      this.#openCalls.delete(call);
      clearInterval(poll);
      stopWaiting();
      this.refresh();
    }
  }

  /** Resolves when the calls made so far have been answered, or have turned out to be long work. */
  caughtUp() {
    return Promise.all([...this.#openCalls].map((call) => call.waited));
  }

  /** @param {Op} op */
  isAwaiting(op) {
    return [...this.#openCalls].some((call) => call.op === op);
  }

  get isBusy() {
    return this.#openCalls.size > 0;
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

  /** Stop a long step, which a question would have to wait for. Commands stop it themselves. */
  async interrupt() {
    if (this.isStepping) await this.setPlaying(false);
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
    this.#schedule();
    await this.call(playing ? "play" : "pause");
  }

  /** Start a board that plays by itself, unless the user wants no motion. */
  async playUnasked() {
    if (!calmMotion.matches) await this.setPlaying(true);
  }

  /** The level that the controls show, and that Faster and Slower go on from. */
  get shownLevel() {
    return this.pace ? levelNear(this.pace) : this.speedLevel;
  }

  /** @param {number} level */
  setSpeed(level) {
    this.speedLevel = Math.max(0, Math.min(TOP_LEVEL, level));
    this.setPace(null);
  }

  /** @param {Pace | null} pace */
  setPace(pace) {
    this.pace = pace;
    this.refresh();
  }

  async fit() {
    const bounds = await this.ask("board.bounds");
    this.moveCamera(() => this.screen.fit(bounds));
  }

  /**
   * Open a pattern in any format, or a link.
   * @param {string | Uint8Array} source
   * @param {{name?: string, first?: boolean, isAddress?: boolean, asks?: boolean}} [options]
   *   `asks` for a missing rule file, and whether to open a doubtful pattern
   */
  async load(source, { asks, ...options } = {}) {
    const mayAsk = asks ?? !options.first;
    const opened = await askingIfDoubtful(
      (onlyWhole) =>
        withRuleFiles(
          this,
          (rules) => this.call("files.load", { ...options, rules, onlyWhole }, dataOf(source)),
          { asks: mayAsk },
        ),
      mayAsk,
    );
    // A program that has loaded a board counts on finding it still.
    await this.present({ ...opened, plays: opened.plays && asks !== false });
  }

  /**
   * Look at a board that has just been opened or reshaped, and say what there is to say.
   * @param {Omit<Opened, "ruleFile" | "plays"> & {plays?: boolean, isInView?: boolean}} opened
   *   `isInView` if first light has been showing it, so that the camera stays
   */
  async present({ bounds, view, notices, plays, isInView }) {
    const { cells, hexagonal } = bounds;
    this.camera.hexagonal = hexagonal;
    if (!isInView && view) this.camera.restore(view);
    const fits = !isInView && (!view || (view.whole && !this.camera.showsAllOf(cells)));
    const aim = () => {
      if (fits) this.screen.fit(bounds);
      for (const hear of isInView ? [] : this.#presentListeners) hear(!!view);
    };
    aim();
    this.announce({ notices });
    const room = this.screen.freeBox().height;
    await this.settle();
    // The new board's counters can take more or less of the screen than the old one's.
    if (this.screen.freeBox().height !== room) {
      aim();
      await this.settle();
    }
    if (plays && !isInView) await this.playUnasked();
  }

  /** Look at a document that has come back to the board, by default as it was last seen. */
  async presentAgain(view = this.views.get(this.status?.document ?? "")) {
    if (view) this.camera.restore(view);
    await this.present({ bounds: await this.ask("board.bounds"), view: view ?? null, notices: [] });
  }

  /** @param {{notices: Message[]}} result */
  announce({ notices }) {
    clearToasts();
    for (const { key, details } of notices) notify(t(key, details));
  }

  async linkView() {
    const { cells } = await this.ask("board.bounds");
    return { ...this.camera.save(), whole: this.camera.showsAllOf(cells) };
  }

  async link() {
    const { fragment } = await this.call("files.link", { view: await this.linkView() });
    return linkTo(fragment);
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
    this.#sendSpeed();
    this.#isStale = false;
    this.#isFetching = true;
    const wasHexagonal = this.camera.hexagonal;
    try {
      const queries = /** @type {[string, FrameQuery<any>][]} */ (
        Object.entries(this.frameQueries)
      );
      const frame = await this.#client.call("frame", {
        area: this.camera.area(),
        shrink: this.camera.shrink,
        queries: Object.fromEntries(queries.map(([op, query]) => [op, query.ask()])),
      });
      if (frame.bytes && this.status) this.screen.show(frame.view, frame.bytes, this.status);
      this.#isCanvasStale ||= !!frame.bytes;
      this.#isStale ||= frame.isUnfinished || wasHexagonal !== this.camera.hexagonal;
      this.job = frame.job;
      this.background = frame.background;
      for (const [op, query] of queries) if (op in frame.answers) query.hear(frame.answers[op]);
      if (frame.playError) reportError(new LifeError(frame.playError.key, frame.playError.details));
    } catch (error) {
      this.playing = false;
      throw error;
    } finally {
      this.#isFetching = false;
      this.#schedule();
    }
  }

  #sendSpeed() {
    const isCalm = calmMotion.matches && !!this.status?.rule.alternates;
    const speed = speedToSend(speedAt(this.speedLevel), this.pace, isCalm);
    if (JSON.stringify(speed) === this.#sentSpeed) return;
    this.#sentSpeed = JSON.stringify(speed);
    this.#client.call("speed", speed).catch(reportError);
  }
}
