// Requests to life/app/session.py, as promises. The client outlives a worker that is replaced.
import { LifeError } from "../i18n.js";
import { Channel } from "./channel.js";
import { REPEATABLE } from "./traits.js";

/** @import { Listener } from "./channel.js" */
/** @import { Arguments, Op, Result } from "./protocol" */

/**
 * What a request can carry. Bytes are copied, since it takes them away.
 * @param {string | Uint8Array} source
 */
export function dataOf(source) {
  return typeof source === "string" ? source : new Uint8Array(source).buffer;
}

export class Client {
  /** Each part of the page sets what it wants to hear. @type {Listener} */
  listener = { onStatus() {}, onSaved() {}, onError() {}, onDeath() {} };
  /** Requests wait while this is set. @type {Promise<void> | undefined} */
  restarting;
  channel;

  /** @param {Worker} worker */
  constructor(worker) {
    this.channel = new Channel(worker, this.listener);
  }

  /**
   * @template {Op} Name
   * @param {Name} op
   * @param {Arguments<Name>} rest
   * @returns {Promise<Result<Name>>}
   */
  async call(op, ...rest) {
    if (this.restarting) await this.restarting;
    const { channel } = this;
    try {
      return await channel.call(op, ...rest);
    } catch (error) {
      if (error !== channel.failure || !this.restarting) throw error;
      await this.restarting;
      if (!REPEATABLE.has(op)) throw new LifeError("restart.interrupted");
      return this.channel.call(op, ...rest);
    }
  }
}
