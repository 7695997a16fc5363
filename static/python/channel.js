// The line to one worker. Every request gets its reply, or fails because the worker has died.
import { LifeError, t } from "../i18n.js";

/** @import { Arguments, Op, Result, Saved, Status } from "./protocol" */
/**
 * @typedef {object} Listener what a worker says besides its replies
 * @property {(status: Status) => void} onStatus with the reply to each command, and before it
 * @property {(saved: Saved) => void} onSaved
 * @property {(error: LifeError) => void} onError of work that nobody asked for
 * @property {(error: LifeError) => void} onDeath
 */

/** Python listens between slices of 12 ms, but it may wait 25 s for a download. */
const SILENT_SECONDS = 30;

export class Channel {
  /** @type {LifeError | undefined} */
  failure;
  #worker;
  #listener;
  #nextId = 1;
  /** @type {Map<number, {op: string, parts: string, resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** Lent to the worker with each frame. @type {ArrayBuffer | undefined} */
  #pixelBuffer;
  #silentSeconds = 0;
  #clock = 0;
  #savesHeard = 0;

  /**
   * @param {Worker} worker
   * @param {Listener} listener
   */
  constructor(worker, listener) {
    this.#worker = worker;
    this.#listener = listener;
    worker.addEventListener("message", ({ data }) => {
      if (typeof data?.json !== "string" || this.failure) return;
      this.#receive(data);
      // Chromium keeps an event's data until its next full collection, which can be minutes away.
      // So much surviving text would make it take tens of megabytes more for new objects.
      data.json = data.text = "";
    });
    // PyScript takes `onerror` for Python's errors, and leaves the event to the worker's own.
    worker.onerror = (event) => this.abandon(event.error ?? event.message);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.abandon(event.message);
    });
  }

  /** @param {{json: string, text?: string, buffer?: ArrayBuffer, size?: number}} message */
  #receive({ json, text: part = "", buffer, size }) {
    this.#silentSeconds = 0;
    const { id, partOf, result, error, status, saved } = JSON.parse(json);
    const request = this.#waiting.get(partOf ?? id);
    if (request) request.parts += part;
    if (partOf) return;
    const text = request?.parts;
    this.#waiting.delete(id);
    if (request?.op === "frame") this.#pixelBuffer = buffer;
    if (buffer && size !== undefined) (saved ?? result).bytes = new Uint8Array(buffer, 0, size);
    if (text && typeof result === "object") result.text = text;
    if (status) this.#listener.onStatus(status);
    if (saved) {
      this.#savesHeard++;
      this.#listener.onSaved(saved);
    }
    if (error) (request?.reject ?? this.#listener.onError)(new LifeError(error.key, error.details));
    else request?.resolve(text && typeof result === "string" ? text : result);
  }

  /** Notice also a worker that hangs, or ends without a word. */
  async keepWatch() {
    // Ticks are counted, not timed, so that a computer that has slept finds nobody silent.
    this.#clock = setInterval(() => {
      if (!this.#waiting.size) return;
      this.#silentSeconds++;
      if (this.#silentSeconds === 2) this.call("ping").catch(() => {});
      if (this.#silentSeconds > SILENT_SECONDS) this.abandon(t("restart.silent"));
    }, 1000);
    try {
      // The browser takes a lock from a worker that ends, and hands it to the next in line.
      const name = `life-lab:worker:${crypto.randomUUID()}`;
      await navigator.locks.request(name, () => {}); // Fails here if it would in the worker.
      await this.#send("hold_lock", { name });
      await navigator.locks.request(name, () => this.abandon(t("restart.silent")));
    } catch {
      // Locks need https and storage. Without them, the silence tells.
    }
  }

  /**
   * Have all that is unsaved sent, and stored by the worker too.
   * @param {{cache: string, address: string}} place
   */
  leave(place) {
    return this.#send("leave", { ...place, heard: this.#savesHeard });
  }

  /** @param {unknown} cause */
  abandon(cause) {
    if (this.failure) return;
    this.failure = new LifeError("start.python", { cause });
    clearInterval(this.#clock);
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.failure);
    this.#waiting.clear();
    this.#listener.onDeath(this.failure);
  }

  /**
   * @param {string} op
   * @param {object} [parameters]
   * @param {string | ArrayBuffer} [data]
   * @returns {Promise<any>}
   */
  #send(op, parameters = {}, data) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const id = this.#nextId++;
      this.#waiting.set(id, { op, parts: "", resolve, reject });
      const message = { json: JSON.stringify({ id, op, parameters }), data };
      this.#worker.postMessage(message, data instanceof ArrayBuffer ? [data] : []);
    });
  }

  /**
   * A buffer is handed over, not copied. A frame's bytes last only until the next is asked for.
   * @template {Op} Name
   * @param {Name} op
   * @param {Arguments<Name>} rest
   * @returns {Promise<Result<Name>>}
   */
  call(op, ...rest) {
    const [parameters, data] = /** @type {[object?, (string | ArrayBuffer)?]} */ (rest);
    if (op !== "frame") return this.#send(op, parameters, data);
    const lent = this.#pixelBuffer;
    this.#pixelBuffer = undefined;
    return this.#send(op, parameters, lent);
  }
}
