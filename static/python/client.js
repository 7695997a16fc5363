// Requests to life/app/session.py, as promises.
import { LifeError } from "../i18n.js";

/** @import { Frame, Results, WireRect } from "../types" */
/** @typedef {{json: string, bytes?: ArrayBuffer, hasPixels?: boolean}} Reply */

/**
 * A copy, since a request takes its bytes away.
 * @param {string | Uint8Array} source
 */
export function bytesOf(source) {
  return (typeof source === "string" ? new TextEncoder().encode(source) : new Uint8Array(source))
    .buffer;
}

export class Client {
  #worker;
  #nextId = 1;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** @type {ArrayBuffer | undefined} */
  #pixelBuffer;
  /** @type {LifeError | undefined} */
  #failure;

  /**
   * @param {Worker} worker
   * @param {(error: LifeError) => void} onFailure
   */
  constructor(worker, onFailure) {
    this.#worker = worker;
    worker.addEventListener("message", ({ data }) => {
      if (typeof data?.json !== "string") return;
      this.#waiting.get(data.id)?.resolve(data);
      this.#waiting.delete(data.id);
    });
    worker.onerror = (event) => {
      this.#failure = new LifeError("start.python", { cause: event.error ?? event.message });
      for (const { reject } of this.#waiting.values()) reject(this.#failure);
      this.#waiting.clear();
      onFailure(this.#failure);
    };
  }

  /**
   * @param {object} request
   * @param {ArrayBuffer} [bytes] handed over, not copied
   */
  async #exchange(request, bytes) {
    if (this.#failure) throw this.#failure;
    const id = this.#nextId++;
    /** @type {Reply} */
    const reply = await new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      const message = { json: JSON.stringify({ id, ...request }), bytes };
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
    return reply.hasPixels ? { ...result, bytes: reply.bytes } : result;
  }

  /**
   * The pixels are null when they have not changed, and last only until the next frame is asked for.
   * @param {WireRect} area
   * @param {number} shrink
   * @returns {Promise<{frame: Frame, pixels: Uint8Array | null}>}
   */
  async frame(area, shrink) {
    const lent = this.#pixelBuffer;
    this.#pixelBuffer = undefined;
    const { result, reply } = await this.#exchange({ op: "frame", area, shrink }, lent);
    this.#pixelBuffer = reply.bytes;
    const size = result.view.columns * result.view.rows;
    const pixels = reply.hasPixels && reply.bytes ? new Uint8Array(reply.bytes, 0, size) : null;
    return { frame: result, pixels };
  }
}
