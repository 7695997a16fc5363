import { byId, setOptions } from "../dom.js";
import { LifeError, t } from "../i18n.js";
import { Dialog } from "./dialog.js";
import { copy, download, EXTENSIONS } from "./saving.js";
import { notify } from "./toasts.js";

/** @import { App } from "../app.js" */

/** A text box with megabytes in it would freeze the page. */
const PREVIEW_LENGTH = 20_000;

const dialog = new Dialog("export");
const formats = byId("export-format", HTMLSelectElement);
const preview = byId("export-text", HTMLTextAreaElement);

/** @param {App} app */
export function showExport(app) {
  /** @type {Promise<{format: string, text: string}>} */
  let latest;

  /** @param {string | null} wish null lets Python choose a format that can hold the pattern */
  const prepare = async (wish) => {
    preview.value = "";
    preview.placeholder = t("job.write");
    byId("export-note").textContent = wish ? t(`format.${wish}.note`) : "";
    const request = app.call("export", { format: wish });
    latest = request;
    const { format, text } = await request.finally(() => {
      preview.placeholder = "";
    });
    if (request !== latest) return;
    formats.value = format;
    byId("export-note").textContent = t(`format.${format}.note`);
    preview.value = text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
  };

  setOptions(formats, Object.keys(EXTENSIONS), (format) => t(`format.${format}`));
  formats.onchange = () => dialog.attempt(() => prepare(formats.value));
  byId("export-copy").onclick = () =>
    dialog.attempt(async () => {
      if (!(await copy((await latest).text))) throw new LifeError("copy.refused");
      dialog.close();
      notify(t("copy.done"));
    });
  dialog.element.onclose = () => {
    if (app.job?.op === "export") app.call("cancel");
  };
  dialog.show(async () => {
    download(await latest, app.status?.name);
    dialog.close();
  });
  dialog.attempt(() => prepare(null));
}
