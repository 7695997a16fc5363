// The line to one worker. Every request gets its reply, or fails because the worker has died.
import { LifeError, t } from "../i18n.js";

/** @import { Frame, Results, WireRect } from "../types" */
/** @typedef {{json: string, bytes?: ArrayBuffer, hasBytes?: boolean}} Reply */

/** Python listens between slices of 12 ms, but a snapshot of a vast board is one long slice. */
const SILENT_SECONDS = 30;

export class Channel {
  /** @type {LifeError | undefined} */
  failure;
  #worker;
  #onFailure;
  #nextId = 1;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** @type {ArrayBuffer | undefined} */
  #pixelBuffer;
  #silentSeconds = 0;
  #clock = 0;

  /**
   * @param {Worker} worker
   * @param {(error: LifeError) => void} onFailure
   */
  constructor(worker, onFailure) {
    this.#worker = worker;
    this.#onFailure = onFailure;
    worker.addEventListener("message", ({ data }) => {
      if (typeof data?.json !== "string") return;
      this.#silentSeconds = 0;
      this.#waiting.get(data.id)?.resolve(data);
      this.#waiting.delete(data.id);
    });
    // PyScript takes `onerror` for Python's errors, and leaves the event to the worker's own.
    worker.onerror = (event) => this.abandon(event.error ?? event.message);
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.abandon(event.message);
    });
  }

  /** Notice also a worker that hangs, or ends without a word. */
  async keepWatch() {
    // Ticks are counted, not timed, so that a computer that has slept finds nobody silent.
    this.#clock = setInterval(() => {
      if (!this.#waiting.size) return;
      this.#silentSeconds++;
      if (this.#silentSeconds === 2) this.#exchange({ op: "ping" }).catch(() => {});
      if (this.#silentSeconds > SILENT_SECONDS) this.abandon(t("restart.silent"));
    }, 1000);
    try {
      // The browser takes a lock from a worker that ends, and hands it to the next in line.
      const name = `life-lab:worker:${crypto.randomUUID()}`;
      await navigator.locks.request(name, () => {}); // Fails here if it would in the worker.
      await this.#exchange({ op: "hold_lock", name });
      await navigator.locks.request(name, () => this.abandon(t("restart.silent")));
    } catch {
      // Locks need https and storage. Without them, the silence tells.
    }
  }

  /** @param {unknown} cause */
  abandon(cause) {
    if (this.failure) return;
    this.failure = new LifeError("start.python", { cause });
    clearInterval(this.#clock);
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.failure);
    this.#waiting.clear();
    this.#onFailure(this.failure);
  }

  /**
   * @param {object} request
   * @param {ArrayBuffer} [bytes] handed over, not copied
   */
  async #exchange(request, bytes) {
    if (this.failure) throw this.failure;
    const id = this.#nextId++;
    /** @type {Reply} */
    const reply = await new Promise((resolve, reject) => {
      const message = { json: JSON.stringify({ id, ...request }), bytes };
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage(message, bytes ? [bytes] : []);
    });
    const { result, error } = JSON.parse(reply.json);
    if (error) throw new LifeError(error.key, error.details);
    return { result, reply };
  }

  /**
   * @template {keyof Results} Op
   * @param {Op} op
   * @param {object} [parameters]
   * @param {ArrayBuffer} [bytes]
   * @returns {Promise<Results[Op]>}
   */
  async call(op, parameters, bytes) {
    const { result, reply } = await this.#exchange({ op, ...parameters }, bytes);
    return reply.hasBytes ? { ...result, bytes: reply.bytes } : result;
  }

  /**
   * The pixels are null when they have not changed, and last only until the next frame is asked for.
   * @param {WireRect} area
   * @param {number} shrink
   * @param {Record<string, object>} [riders]
   * @returns {Promise<{frame: Frame, pixels: Uint8Array | null}>}
   */
  async frame(area, shrink, riders) {
    const lent = this.#pixelBuffer;
    this.#pixelBuffer = undefined;
    const { result, reply } = await this.#exchange({ op: "frame", area, shrink, riders }, lent);
    this.#pixelBuffer = reply.bytes;
    const size = result.view.columns * result.view.rows;
    const pixels = reply.hasBytes && reply.bytes ? new Uint8Array(reply.bytes, 0, size) : null;
    return { frame: result, pixels };
  }
}
