import { byId, excerpt, setOptions } from "../dom.js";
import { holdStill } from "../editing/floating.js";
import { LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { notify, reportError } from "../panels/toasts.js";
import { copy, download, EXTENSIONS } from "./saving.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("export");
const formats = byId("export-format", HTMLSelectElement);
const preview = byId("export-text", HTMLTextAreaElement);

/** @param {App} app */
export async function showExport(app) {
  await holdStill(app);
  /** @type {Promise<import("../python/protocol").Exported>} */
  let latest;

  const stopWriting = () => {
    if (!app.isAwaiting("files.export")) return;
    app.call("cancel", { only: "files.export" }).catch(reportError);
  };

  /** @param {string | null} wish null lets Python choose the format that suits the pattern */
  const prepare = async (wish) => {
    preview.value = "";
    preview.placeholder = t("job.files.export");
    byId("export-note").textContent = wish ? t(`format.${wish}.note`) : "";
    byId("export-dropped").textContent = "";
    stopWriting();
    const request = app.call("files.export", { format: wish });
    latest = request;
    await Promise.allSettled([request]);
    if (request !== latest) return;
    preview.placeholder = "";
    const { format, text, notices } = await request;
    formats.value = format;
    byId("export-note").textContent = t(`format.${format}.note`);
    byId("export-dropped").textContent = notices.map((it) => t(it.key, it.details)).join(" ");
    preview.value = excerpt(text);
  };

  setOptions(formats, Object.keys(EXTENSIONS), (format) => t(`format.${format}`));
  formats.onchange = () => dialog.attempt(() => prepare(formats.value));
  byId("export-copy").onclick = () =>
    dialog.attempt(async () => {
      if (!(await copy(latest.then(({ text }) => text)))) throw new LifeError("copy.refused");
      dialog.close();
      notify(t("copy.done"));
    });
  dialog.element.onclose = stopWriting;
  dialog.show(async () => {
    download(await latest, app.status?.name);
    dialog.close();
  });
  dialog.attempt(() => prepare(null));
}
