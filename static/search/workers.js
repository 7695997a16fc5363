// The workers that run a search's soups. Each is a Python of its own, so the board stays free.
import { Channel } from "../python/channel.js";
import { loadBoot, startWorker } from "../python/start.js";

/** @import { App } from "../app.js" */
/** @import { Finds } from "../python/protocol" */

const MOST_WORKERS = 8;
/** Each takes about 100 MB. */
const MOST_ON_A_HANDHELD = 2;

/** A core is left for the board. */
export function spareWorkers() {
  const most = matchMedia("(pointer: coarse)").matches ? MOST_ON_A_HANDHELD : MOST_WORKERS;
  return Math.max(1, Math.min(most, (navigator.hardwareConcurrency || 1) - 1));
}

/** @param {AbortSignal} signal ends it */
async function newWorker(signal) {
  const worker = await startWorker(await loadBoot(), () => {}, { isHelper: true });
  const channel = new Channel(worker, { onStatus() {}, onSaved() {}, onError() {}, onDeath() {} });
  const end = () => channel.abandon(signal.reason);
  channel.keepWatch();
  signal.addEventListener("abort", end);
  if (signal.aborted) end();
  return channel;
}

/**
 * Run the search that the board's worker has open, until it reaches its goal. This rejects if a
 * worker dies. Whatever ends it, the caller must then abort the signal.
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {() => void} onFinds
 */
export async function runSoups(app, signal, onFinds) {
  let isGivenOut = false;
  /** @param {Channel} channel */
  const carry = async (channel) => {
    /** @type {Finds | null} */
    let finds = null;
    while (!signal.aborted) {
      /** @type {Awaited<ReturnType<typeof nextBatch>>} */
      const batch = await nextBatch(app, finds);
      if (finds) onFinds();
      if (!batch) break;
      finds = await channel.call("search.run", { batch });
    }
    isGivenOut = true;
  };
  /** @type {Promise<unknown>[]} */
  const carrying = [];
  await new Promise((resolve, reject) => {
    const hire = async () => {
      for (let count = 0; count < spareWorkers() && !isGivenOut; count++) {
        // A device that has no room for another worker makes do with those that it has.
        const channel = await newWorker(signal).catch((error) => void (count || reject(error)));
        if (!channel) return;
        // One batch waits while another runs.
        carrying.push(carry(channel).catch(reject), carry(channel).catch(reject));
      }
    };
    hire().then(() => Promise.all(carrying).then(resolve));
  });
}

/**
 * @param {App} app
 * @param {Finds | null} finds
 */
function nextBatch(app, finds) {
  return app.ask("search.next", { finds });
}
