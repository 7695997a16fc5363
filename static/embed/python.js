// A player's Python. It starts when first needed, and a resting player gives it up again, keeping
// only its board, so that a page of many players holds only the Pythons that are at work.
import { Client } from "../python/client.js";
import { fetchFile, startWorker, withinStartLimit } from "../python/start.js";

/** @import { Opened, Status } from "../python/protocol" */
/** @typedef {{worker: Worker, client: Client}} Running */

const REST_SECONDS = 60;
const NO_VIEW = { x: "0", y: "0", zoom: 0, whole: false };

// PyScript opens a database as it loads, for features that are not in use. A player leaves nothing
// on a visitor's device, and many browsers deny storage to a frame, so that opening never ends.
Object.defineProperty(window, "indexedDB", { value: { open: () => ({}) } });

export class Python {
  /** @type {Promise<Running> | undefined} */
  #running;
  #uses = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  /** Tells the site's other players that one more Python is on its way. */
  #players = new BroadcastChannel(`life-lab:players:${location.pathname}`);
  #link;
  #listener;

  /**
   * @param {string} link
   * @param {{onDownload(loaded: number, total: number): void, onLoad(opened: Opened): void, onStatus(status: Status): void}} listener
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
   * @param {(client: Client) => Promise<T>} work
   */
  async use(work) {
    this.#uses++;
    clearTimeout(this.#restTimer);
    try {
      this.#running ??= this.#start();
      return await work((await this.#running).client);
    } catch (error) {
      this.#stop();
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
    if (this.#running) await this.use((client) => this.#load(client));
  }

  /** @param {Client} client */
  async #load(client) {
    const opened = await client.call("files.load", { first: true }, `#${this.#link}`);
    this.#listener.onLoad(opened);
  }

  async #start() {
    this.#players.postMessage("starting");
    this.#listener.onDownload(0, 1);
    const boot = await (await fetchFile("boot.json")).json();
    const worker = await startWorker(boot, this.#listener.onDownload);
    // A failure also rejects the requests, and is reported by whoever made them.
    const client = new Client(worker);
    client.listener.onStatus = this.#listener.onStatus;
    try {
      await withinStartLimit(this.#load(client));
    } catch (error) {
      worker.terminate();
      throw error;
    }
    return { worker, client };
  }

  async #stopIfResting() {
    if (this.#uses || !this.#running) return;
    const saving = this.use((client) => client.call("files.link", { view: NO_VIEW }));
    const saved = await saving.catch(() => null);
    if (!saved || this.#uses) return;
    this.#link = saved.fragment;
    this.#stop();
  }

  #stop() {
    this.#running?.then(
      ({ worker }) => worker.terminate(),
      () => {},
    );
    this.#running = undefined;
  }
}
