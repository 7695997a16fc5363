// Requests to life/app/session.py, as promises. The client outlives a worker that is replaced.
import { LifeError } from "../i18n.js";
import { Channel } from "./channel.js";

/** @import { Results, WireRect } from "../types" */

/** These change nothing, so a new worker can be asked again. */
const QUESTIONS = /^(frame|speed|pause|board\.(summary|bounds|about)|files\.(export|link))$/;

/**
 * A copy, since a request takes its bytes away.
 * @param {string | Uint8Array} source
 */
export function bytesOf(source) {
  return (typeof source === "string" ? new TextEncoder().encode(source) : new Uint8Array(source))
    .buffer;
}

export class Client {
  /** Told of each request before it is sent. What it returns is called with the reply.
   * @type {(op: keyof Results) => (() => void) | undefined} */
  onRequest = () => undefined;
  #channel;
  /** @type {(error: LifeError) => void} */
  #onFailure;
  /** @type {Promise<void> | undefined} */
  #replacing;
  /** @type {object | undefined} */
  #speed;

  /**
   * @param {Worker} worker
   * @param {(error: LifeError) => void} onFailure
   */
  constructor(worker, onFailure) {
    this.#onFailure = onFailure;
    this.#channel = new Channel(worker, (error) => this.#onFailure(error));
  }

  /**
   * From now on, watch the worker and replace it if it dies. Requests wait for the new one.
   * @param {(error: LifeError, connect: (worker: Worker) => Channel) => Promise<void>} replace
   *   connects a worker, and gets it ready
   */
  supervise(replace) {
    this.#channel.keepWatch();
    /** @param {Worker} worker */
    const connect = (worker) => {
      this.#channel = new Channel(worker, (error) => this.#onFailure(error));
      this.#channel.keepWatch();
      if (this.#speed) this.#channel.call("speed", this.#speed).catch(() => {});
      return this.#channel;
    };
    this.#onFailure = (error) => {
      this.#replacing ??= replace(error, connect).finally(() => {
        this.#replacing = undefined;
      });
    };
  }

  /**
   * @template T
   * @param {string} op
   * @param {(channel: Channel) => Promise<T>} send
   */
  async #request(op, send) {
    if (this.#replacing) await this.#replacing;
    const channel = this.#channel;
    try {
      return await send(channel);
    } catch (error) {
      if (error !== channel.failure || !this.#replacing) throw error;
      await this.#replacing;
      if (!QUESTIONS.test(op)) throw new LifeError("restart.interrupted");
      return send(this.#channel);
    }
  }

  /**
   * @template {keyof Results} Op
   * @param {Op} op
   * @param {object} [parameters]
   * @param {ArrayBuffer} [bytes] handed over, not copied
   */
  call(op, parameters, bytes) {
    if (op === "speed") this.#speed = parameters;
    const onReply = this.onRequest(op);
    return this.#request(op, (channel) => channel.call(op, parameters, bytes)).finally(onReply);
  }

  /**
   * @param {WireRect} area
   * @param {number} shrink
   * @param {Record<string, object>} [riders]
   */
  frame(area, shrink, riders) {
    return this.#request("frame", (channel) => channel.frame(area, shrink, riders));
  }
}
