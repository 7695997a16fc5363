// A player's Python. First light serves a small board, and the full one starts only when that is not
// enough. A resting player gives it up again, so that a page holds only the Pythons that are at work.
import { LifeError } from "../i18n.js";
import { FirstLight } from "../light/light.js";
import { Client } from "../python/client.js";
import { loadBoot, startWorker, withinStartLimit } from "../python/start.js";

/** @import { Opened, Status } from "../python/protocol" */

const REST_SECONDS = 60;
const NO_VIEW = { x: "0", y: "0", zoom: 0, whole: false };

// PyScript opens a database as it loads, for features that are not in use. A player leaves nothing
// on a visitor's device, and many browsers deny storage to a frame, so that opening never ends.
Object.defineProperty(window, "indexedDB", { value: { open: () => ({}) } });

export class Python {
  /** @type {Promise<FirstLight> | undefined} */
  #running;
  /** The full Python's. @type {Worker | undefined} */
  #worker;
  #uses = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  /** Tells the site's other players that one more Python is on its way. */
  #players = new BroadcastChannel(`life-lab:players:${location.pathname}`);
  #link;
  #listener;

  /**
   * @param {string} link
   * @param {{onDownload(loaded: number, total: number): void, onLoad(opened: Opened): void, onFailure(error: unknown): void, onStatus(status: Status): void}} listener
   */
  constructor(link, listener) {
    this.#link = link;
    this.#listener = listener;
    this.#players.onmessage = () => this.#stopIfResting();
  }

  get isRunning() {
    return !!this.#running;
  }

  /**
   * @template T
   * @param {(client: FirstLight) => Promise<T>} work
   */
  async use(work) {
    this.#uses++;
    clearTimeout(this.#restTimer);
    this.#running ??= this.#start();
    const running = this.#running;
    try {
      return await work(await running);
    } catch (error) {
      if (running === this.#running) this.#stop();
      throw error;
    } finally {
      if (!--this.#uses)
        this.#restTimer = setTimeout(() => this.#stopIfResting(), REST_SECONDS * 1000);
    }
  }

  /**
   * Go to another board. A Python that has stopped is not started for it.
   * @param {string} link
   */
  async open(link) {
    this.#link = link;
    if (this.#worker) await this.use((client) => this.#load(client));
    else this.#stop();
  }

  /** @param {FirstLight} client */
  async #load(client) {
    const opened = await client.call("files.load", { first: true }, `#${this.#link}`);
    this.#listener.onLoad(opened);
  }

  async #start() {
    const light = new FirstLight();
    light.listener.onStatus = this.#listener.onStatus;
    let isComing = false;
    light.onNeed = () => {
      if (!isComing) this.#startFull(light).catch((error) => this.#fail(light, error));
      isComing = true;
    };
    const opened = await light.show(`#${this.#link}`, "");
    if (opened) this.#listener.onLoad(opened);
    return light;
  }

  /** @param {FirstLight} light */
  async #startFull(light) {
    this.#players.postMessage("starting");
    this.#listener.onDownload(0, 1);
    const boot = await loadBoot();
    const worker = await startWorker(boot, (loaded, total) => {
      if (!light.isOver) this.#listener.onDownload(loaded, total);
    });
    if (light.isOver) return worker.terminate();
    this.#worker = worker;
    // A failure also rejects the requests, and is reported by whoever made them.
    light.expect(new Client(worker));
    await withinStartLimit(this.#load(light));
  }

  /**
   * @param {FirstLight} light
   * @param {unknown} error
   */
  #fail(light, error) {
    light.fail(error);
    // Nothing else may be waiting to hear of it.
    this.#running?.then((running) => {
      if (running !== light) return;
      this.#stop();
      this.#listener.onFailure(error);
    });
  }

  async #stopIfResting() {
    if (this.#uses || !this.#worker) return;
    const saving = this.use((client) => client.call("files.link", { view: NO_VIEW }));
    const saved = await saving.catch(() => null);
    if (!saved || this.#uses) return;
    this.#link = saved.fragment;
    this.#stop();
  }

  #stop() {
    this.#running?.then((light) => light.fail(new LifeError("error.cancelled")));
    this.#worker?.terminate();
    this.#running = this.#worker = undefined;
  }
}
