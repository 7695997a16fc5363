// Putting a stored board back on the screen: at the start, from the list, or in a new worker.
import { t } from "../i18n.js";
import { hideLoading, showFailure, showStage } from "../panels/loading.js";
import { notify, reportError } from "../panels/toasts.js";
import { Autosave } from "./autosave.js";
import { showNotice } from "./notices.js";
import { remember } from "./tab.js";

/** @import { App } from "../app.js" */
/** @import { Channel } from "../python/channel.js" */
/** @import { Client } from "../python/client.js" */
/** @import { Taken } from "./types" */

/** A death this soon after a restart is put down to the same cause. */
const RELAPSE_SECONDS = 10;
const RELAPSES_WITH_BOARD = 3;
const RELAPSES = 5;
/** Each worker numbers its documents and editions from a new multiple of this. */
const NUMBERS_A_WORKER = 1e9;

let isOpening = false;

/** Set once Python has started. @type {Autosave} */
export let autosave;

/**
 * Start saving, and restart Python whenever it dies.
 * @param {App} app
 * @param {Client} client
 * @param {() => Promise<Worker>} startWorker
 */
export function protect(app, client, startWorker) {
  autosave = new Autosave(app, client);
  client.call("storage.watch", { first_number: 1 }).catch(reportError);
  addEventListener("pagehide", () => remember({ isOpening: false }));

  let [workers, relapses, restartedAt] = [1, 0, -Infinity];
  client.supervise(async (error, connect) => {
    app.isReady = app.playing = false;
    app.refresh();
    showStage("restart.stage");
    relapses = performance.now() - restartedAt < RELAPSE_SECONDS * 1000 ? relapses + 1 : 0;
    for (let cause = error; ; relapses = Math.max(relapses + 1, RELAPSES_WITH_BOARD + 1)) {
      if (relapses > RELAPSES) return showFailure(cause);
      const worker = await startWorker().catch(showFailure);
      if (!worker) return;
      const channel = connect(worker);
      try {
        await channel.call("storage.watch", { first_number: workers++ * NUMBERS_A_WORKER });
        await revive(app, channel, relapses <= RELAPSES_WITH_BOARD);
        restartedAt = performance.now();
        return;
      } catch (failure) {
        cause = /** @type {typeof error} */ (failure);
        channel.abandon(failure);
      }
    }
  });
}

/**
 * @param {App} app
 * @param {Channel} channel
 * @param {boolean} trustsBoard
 */
async function revive(app, channel, trustsBoard) {
  const { current } = autosave;
  const isAbandoned = isOpening || (!trustsBoard && current.board !== undefined);
  if (!trustsBoard) current.drop();
  const { board } = current;
  const opened = await (board
    ? channel.call("storage.open", { name: board.card.name, first: true }, board.bytes.slice(0))
    : channel.call("start.welcome", { name: t("opening.name"), first: true }));
  if (board) current.renumber(opened.document);
  else current.beginOpening(opened.document);
  app.isReady = true;
  hideLoading();
  // This waits for its frame until the client has let requests through again.
  app
    .present({ ...opened, view: board?.card.view })
    .then(() => {
      if (isAbandoned) showNotice("restart.without");
      else notify(t("restart.done"));
      dispatchEvent(new Event("life-restart"));
    })
    .catch(reportError);
}

/**
 * @param {App} app
 * @param {Taken} board
 * @param {boolean} first
 */
export async function openBoard(app, board, first) {
  const { card, bytes } = board;
  isOpening = true;
  remember({ isOpening });
  try {
    const opened = await app.call("storage.open", { name: card.name, first }, bytes.slice(0));
    await app.present({ ...opened, view: card.view });
    await autosave.flush(); // The board that was left comes first.
    if (autosave.current.document === opened.document) board.release?.();
    else autosave.current.resume(opened.document, board);
  } catch (error) {
    board.release?.();
    throw error;
  } finally {
    isOpening = false;
    remember({ isOpening });
  }
}
