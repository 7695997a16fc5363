// The page's side of service-worker.js: having the site cached, and offering a new version.
import { showNotice } from "../panels/notices.js";
import { flush } from "./autosave.js";

/** @import { App } from "../app.js" */

const CHECK_MINUTES = 30;

const version = document.querySelector("meta[name=life-version]")?.getAttribute("content");

/**
 * Called once the board is there, so that the first start has the network to itself.
 * @param {App} app
 */
export function goOffline(app) {
  const reload = () => flush(app).finally(() => location.reload());
  // Without https, or with storage blocked, the site needs the network as any other does.
  setTimeout(() => register(reload).catch(() => {}));
}

/** @param {() => unknown} reload */
async function register(reload) {
  const { serviceWorker } = navigator;
  let offered = version;
  serviceWorker.onmessage = ({ data: { latest } }) => {
    document.documentElement.toggleAttribute("data-works-offline", !!latest);
    if (!latest || latest === offered || latest === version) return;
    offered = latest;
    showNotice("update.ready", { label: "update.reload", run: reload });
  };
  await serviceWorker.register("service-worker.js");
  const registration = await serviceWorker.ready;

  let checkedAt = 0;
  const check = () => {
    checkedAt = Date.now();
    registration.active?.postMessage({ version });
  };
  const checkIfDue = () =>
    Date.now() - checkedAt > CHECK_MINUTES * 60_000 && !document.hidden && check();
  check();
  addEventListener("online", check);
  document.addEventListener("visibilitychange", checkIfDue);
  setInterval(checkIfDue, 60_000);
}
