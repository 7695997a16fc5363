// Progress while Python starts, and what went wrong if it does not.
import { byId } from "../dom.js";
import { describeError, t } from "../i18n.js";

const panel = byId("loading");
const text = byId("loading-text");
const bar = byId("loading-progress", HTMLProgressElement);
const need = byId("loading-need");

/**
 * @param {number} loaded
 * @param {number} total
 */
export function showDownload(loaded, total) {
  if (panel.classList.contains("failed")) return;
  if (loaded < total) {
    text.textContent = t("loading.download", { percent: Math.floor((100 * loaded) / total) });
    bar.value = loaded / total;
  } else {
    showStage("loading.starting");
  }
}

/** @param {string} key */
export function showStage(key) {
  panel.hidden = false;
  text.textContent = t(key);
  bar.removeAttribute("value");
}

/** The user has asked for something that has to wait for Python. */
export function showNeed() {
  need.hidden = false;
}

export function hideLoading() {
  panel.hidden = need.hidden = true;
}

/** @param {unknown} error */
export function showFailure(error) {
  panel.hidden = false;
  panel.role = "alert";
  panel.classList.add("failed");
  text.textContent = describeError(error);
  byId("retry").hidden = false;
  byId("retry").onclick = () => location.reload();
}
