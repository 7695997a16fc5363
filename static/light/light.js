// First light: stands before the client, and has life/app/light/session.py answer in MicroPython
// until the full Python has taken over. What that cannot do waits, in order.
import { Channel } from "../python/channel.js";
import { obtain } from "../python/start.js";
import { COMMANDS } from "../python/traits.js";

/** @import { Listener } from "../python/channel.js" */
/** @import { Client } from "../python/client.js" */
/** @import { Arguments, Op, Opened, Result } from "../python/protocol" */
/** @typedef {[op: Op, parameters: any]} Change a request that the full Python is to be given too */

const FILES = ["micropython.mjs", "micropython.wasm", "modules.json"];
/** Letters of a link, or bytes of a stored board. The full Python reads more than this sooner. */
const LARGEST = 20_000;

export class FirstLight {
  /** @type {Listener} */
  listener = { onStatus() {}, onSaved() {}, onError() {}, onDeath() {} };
  /** Called whenever something waits for the full Python. */
  onNeed = () => {};
  /** Whether it has shown a board. */
  isShown = false;
  /** Settles when its files have come, or have failed to. @type {Promise<unknown>} */
  downloaded;
  /** All that has been done to the board, until the full Python has it. @type {Change[]} */
  changes = [];

  #worker = new Worker("static/light/worker.js", { type: "module" });
  /** Its ops are not all the protocol's. @type {{call(op: string, ...rest: any[]): Promise<any>, abandon(cause: unknown): void}} */
  #channel = new Channel(this.#worker, {
    ...this.listener,
    onStatus: (status) => this.listener.onStatus(status),
  });
  /** @type {Pick<Client, "call"> | undefined} */
  #client;
  /** How many of the changes the full Python has been sent. */
  #given = 0;
  #isHandingOver = false;
  #isOver = false;
  /** Requests and news for when it is over, in order. @type {Set<() => void>} */
  #waiting = new Set();

  constructor() {
    const files = FILES.map((name) => obtain(`static/light/${name}`));
    this.downloaded = Promise.all(files).then(
      (all) => this.#worker.postMessage({ files: all }),
      (error) => this.#channel.abandon(error),
    );
  }

  get isOver() {
    return this.#isOver;
  }

  /**
   * @param {string | ArrayBuffer} source a link, or a stored board's cells
   * @param {string} name
   * @returns {Promise<Opened | undefined>} nothing if that is left to the full Python
   */
  async show(source, name) {
    const isLink = typeof source === "string";
    await this.downloaded;
    if ((isLink ? source.length : source.byteLength) > LARGEST) this.#channel.abandon("too large");
    const request = { name, changes: this.changes };
    const opened = await this.#channel.call("show", request, source.slice(0)).catch(() => {});
    this.isShown = !!opened;
    if (!opened) this.#channel.abandon("not shown");
    return opened;
  }

  /**
   * The full Python has started. It takes over with the request that opens its first board, whose
   * result gains `isInView` if the user has been looking at that board.
   * @param {Client} client
   */
  expect(client) {
    this.#client = client;
    if (!this.isShown) this.#channel.abandon("too late");
    const { onSaved } = client.listener;
    client.listener.onStatus = (status) => this.#whenOver(() => this.listener.onStatus(status));
    client.listener.onSaved = (saved) => this.#whenOver(() => onSaved(saved));
    client.listener.onError = (error) => this.listener.onError(error);
  }

  /** @param {() => void} deed */
  #whenOver(deed) {
    if (this.#isOver) deed();
    else this.#waiting.add(deed);
  }

  /**
   * @template {Op} Name
   * @param {Name} op
   * @param {Arguments<Name>} rest
   * @returns {Promise<Result<Name>>}
   */
  call(op, ...rest) {
    const [parameters] = /** @type {[{first?: boolean}?]} */ (rest);
    const real = () => /** @type {Client} */ (this.#client).call(op, ...rest);
    if (this.#isOver) return real();
    if (parameters?.first && !this.#isHandingOver) return this.#handOver(real);
    return new Promise((resolve) => {
      const later = () => resolve(real());
      this.#waiting.add(later);
      if (!this.isShown || !(COMMANDS.has(op) || op === "board.bounds")) return this.onNeed();
      const answered = (/** @type {any} */ result) => {
        if (this.#waiting.delete(later)) resolve(result);
        if (result?.change) this.#note(result.change);
        return !result?.isStuck;
      };
      this.#channel
        .call(op, parameters)
        .then(answered, () => false)
        .then((isEnough) => isEnough || this.#isOver || this.onNeed());
    });
  }

  /** @param {Change} change */
  #note(change) {
    const unsent = this.changes.length > this.#given && this.changes.at(-1);
    if (unsent && [unsent, change].every(([op]) => op === "time.play_to")) this.changes.pop();
    this.changes.push(change);
  }

  async #catchUp() {
    const news = this.changes.slice(this.#given);
    this.#given = this.changes.length;
    for (const [op, parameters] of news) await this.#client?.call(op, parameters);
  }

  /**
   * @template T
   * @param {() => Promise<T>} open
   */
  async #handOver(open) {
    this.#isHandingOver = true;
    try {
      const opened = await open();
      // Most is caught up with while the board plays on, so that it stands still only for the rest.
      await this.#catchUp();
      await this.#channel.call("hold").catch(() => {});
      await this.#catchUp();
      this.changes = [];
      return { ...opened, isInView: this.isShown };
    } finally {
      this.#end();
    }
  }

  /** @param {unknown} error why the full Python will not come. Every request then fails with it. */
  fail(error) {
    this.#client = { call: () => Promise.reject(error) };
    this.#end();
  }

  #end() {
    this.#isOver = true;
    this.#channel.abandon("over");
    for (const deed of this.#waiting) deed();
    this.#waiting.clear();
  }
}
