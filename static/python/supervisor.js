// Restarts Python whenever it dies.
import { t } from "../i18n.js";
import { hideLoading, showFailure, showStage } from "../panels/loading.js";
import { showNotice } from "../panels/notices.js";
import { notify, reportError } from "../panels/toasts.js";
import { Channel } from "./channel.js";

/** @import { App } from "../app.js" */
/** @import { Client } from "./client.js" */
/** @import { Opened } from "./protocol" */
/**
 * Puts a board on a new worker: the last one, unless that is suspected of killing them.
 * @typedef {(channel: Channel, trustsBoard: boolean) => Promise<{opened: Opened, isAbandoned: boolean}>} Revive
 */

/** A death this soon after a restart is put down to the same cause. */
const RELAPSE_SECONDS = 10;
const RELAPSES_WITH_BOARD = 3;
const RELAPSES = 5;

/**
 * @param {App} app
 * @param {Client} client
 * @param {() => Promise<Worker>} startWorker
 * @param {Revive} revive
 */
export function supervise(app, client, startWorker, revive) {
  let [relapses, restartedAt] = [0, -Infinity];

  /** @param {unknown} cause */
  const restart = async (cause) => {
    app.disconnect();
    showStage("restart.stage");
    relapses = performance.now() - restartedAt < RELAPSE_SECONDS * 1000 ? relapses + 1 : 0;
    for (; relapses <= RELAPSES; relapses = Math.max(relapses, RELAPSES_WITH_BOARD) + 1) {
      const worker = await startWorker().catch(showFailure);
      if (!worker) return;
      client.channel = new Channel(worker, client.listener);
      client.channel.keepWatch();
      try {
        const revived = await revive(client.channel, relapses <= RELAPSES_WITH_BOARD);
        restartedAt = performance.now();
        app.isReady = true;
        hideLoading();
        // This waits for its frame until the client lets requests through again.
        return void announce(app, revived).catch(reportError);
      } catch (failure) {
        cause = failure;
        client.channel.abandon(failure);
      }
    }
    showFailure(cause);
  };

  client.channel.keepWatch();
  client.listener.onDeath = (error) => {
    client.restarting ??= restart(error).finally(() => {
      client.restarting = undefined;
    });
  };
}

/**
 * @param {App} app
 * @param {Awaited<ReturnType<Revive>>} revived
 */
async function announce(app, { opened, isAbandoned }) {
  await app.present(opened);
  if (isAbandoned) showNotice("restart.without");
  else notify(t("restart.done"));
  dispatchEvent(new Event("life-restart"));
}
