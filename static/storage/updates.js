// The page's side of service-worker.js: having the site cached, and offering a new version.
import { showNotice } from "../panels/notices.js";
import { takeSnapshot, VERSION } from "../python/snapshot.js";
import { handOver, kept, loadBoot } from "../python/start.js";
import { flush } from "./autosave.js";

/** @import { App } from "../app.js" */

const CHECK_MINUTES = 30;
const IDLE_MILLISECONDS = 2000;

/**
 * Called once Python is ready, so that the first start has the network to itself.
 * @param {App} app
 */
export function goOffline(app) {
  const reload = () => flush(app).finally(() => location.reload());
  // Without https, or with storage blocked, the site needs the network as any other does.
  whenIdle(() => register(reload).catch(() => {}));
}

/**
 * A board that plays may leave no idle moment, and Safari tells of none.
 * @param {() => void} work
 */
function whenIdle(work) {
  if ("requestIdleCallback" in globalThis)
    requestIdleCallback(work, { timeout: IDLE_MILLISECONDS });
  else setTimeout(work, IDLE_MILLISECONDS);
}

/** @param {() => unknown} reload */
async function register(reload) {
  const { serviceWorker } = navigator;
  const parts = Object.keys((await loadBoot()).parts);
  let offered = VERSION;
  serviceWorker.onmessage = async ({ data: { latest } }) => {
    if (latest) await Promise.allSettled(parts.map(handOver));
    document.documentElement.toggleAttribute("data-works-offline", !!latest);
    if (!latest || latest === offered || latest === VERSION) return;
    offered = latest;
    showNotice("update.ready", { label: "update.reload", run: reload });
  };
  await serviceWorker.register("service-worker.js");
  const registration = await serviceWorker.ready;
  // What the first panel or other rule will need does not queue behind the rest of the copy.
  await Promise.allSettled(parts.slice(0, 2).map(handOver));

  let checkedAt = 0;
  const check = () => {
    checkedAt = Date.now();
    registration.active?.postMessage({ version: VERSION, kept, snapshot: takeSnapshot() });
  };
  const checkIfDue = () =>
    Date.now() - checkedAt > CHECK_MINUTES * 60_000 && !document.hidden && check();
  check();
  addEventListener("online", check);
  document.addEventListener("visibilitychange", checkIfDue);
  setInterval(checkIfDue, 60_000);
}
