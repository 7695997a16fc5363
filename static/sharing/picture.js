// Saving a picture. The preview is the very file that gets saved.
import { calmMotion } from "../app.js";
import { darkScheme } from "../board/colours.js";
import { all, byId, setOptions } from "../dom.js";
import { holdStill } from "../editing/floating.js";
import { describeError, formatCount, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { notify, reportError } from "../panels/toasts.js";
import { encodeGif, encodePng } from "./encoding.js";
import { copy, downloadFile } from "./saving.js";

/** @import { App } from "../app.js" */
/** @typedef {{format: string, file: Blob, notes: string[]}} Made */

/** The choices of each list. "0" leaves the number to Python. */
const CHOICES = {
  format: ["png", "svg", "gif"],
  scope: ["whole", "view", "selection"],
  size: ["0", "400", "800", "1600", "3200"],
  theme: ["dark", "light", "print"],
  frames: ["0", "30", "60", "120", "300", "1000"],
  step: ["1", "2", "4", "8", "16", "64", "256", "1024"],
  fps: ["2", "5", "10", "20", "50"],
};
/** The part of the bar that planning takes. Drawing the frames takes the rest. */
const PLANNING = 0.3;

const dialog = new Dialog("picture");
const preview = byId("picture-preview", HTMLImageElement);
const progress = byId("picture-progress", HTMLProgressElement);
const grid = byId("picture-grid", HTMLInputElement);
const withNotes = byId("picture-with-notes", HTMLInputElement);
/** @param {string} name */
const list = (name) => byId(`picture-${name}`, HTMLSelectElement);

let making = new AbortController();
let isNew = true;

/** @param {App} app */
function fillLists(app) {
  for (const [name, values] of Object.entries(CHOICES)) {
    /** @param {string} value */
    const label = (value) => {
      if (!Number(value)) return t(`picture.${name}.${value}`);
      return name === "size" ? t("scale", { size: value }) : formatCount(value);
    };
    const possible = values.filter((value) => value !== "selection" || app.status?.selection);
    setOptions(list(name), possible, label);
  }
  if (app.status?.selection) list("scope").value = "selection";
  const notes = app.status?.notes;
  byId("picture-notes-choice").hidden = !(
    notes?.marks.length ||
    notes?.stops.length ||
    notes?.loop
  );
  if (isNew) {
    list("theme").value = darkScheme.matches ? "dark" : "light";
    list("fps").value = "10";
    app.onChange(() => {
      const done = app.background["pictures.plan"];
      if (done) progress.value = PLANNING * done;
    });
  }
  isNew = false;
}

function chosenOptions() {
  /** @param {string} name */
  const number = (name) => Number(list(name).value) || null;
  return {
    size: number("size"),
    cellSize: null,
    frames: number("frames"),
    step: Number(list("step").value),
    fps: Number(list("fps").value),
    theme: list("theme").value,
    grid: grid.checked,
    notes: withNotes.checked,
  };
}

/** @param {Blob | null} file */
function showPreview(file) {
  URL.revokeObjectURL(preview.src);
  preview.hidden = !file;
  if (file) preview.src = URL.createObjectURL(file);
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 * @returns {Promise<Made>}
 */
async function make(app, signal) {
  const [format, scope] = [list("format").value, list("scope").value];
  const request = { format, scope, seen: app.camera.area(), options: chosenOptions() };
  const plan = await app.call("pictures.plan", request);
  const notes = plan.notes.map(({ key, details }) => t(key, details));
  /** @param {number} index */
  const shot = async (index) => {
    signal.throwIfAborted();
    progress.value = PLANNING + ((1 - PLANNING) * index) / plan.frames;
    return app.ask("pictures.shot", { index });
  };
  if (plan.svg) return { format, notes, file: new Blob([plan.svg], { type: "image/svg+xml" }) };
  const first = await encodePng(plan, await shot(0));
  if (format === "png") return { format, notes, file: first };
  signal.throwIfAborted();
  showPreview(first);
  return { format, notes, file: await encodeGif(plan, shot) };
}

/** @param {App} app */
function stop(app) {
  making.abort();
  for (const only of ["pictures.plan", "pictures.shot"])
    app.ask("cancel", { only }).catch(reportError);
}

/**
 * Make the picture that the controls ask for, in place of any that is under way.
 * @param {App} app
 * @returns {Promise<Made | null>} null if it fails or is dropped
 */
async function remake(app) {
  stop(app);
  making = new AbortController();
  const { signal } = making;
  for (const part of all("[data-format]", dialog.element))
    part.hidden = part.dataset.format !== list("format").value;
  dialog.setError("");
  byId("picture-notes").textContent = "";
  progress.removeAttribute("value");
  progress.hidden = false;
  try {
    const made = await make(app, signal);
    signal.throwIfAborted();
    if (made.format !== "gif" || !calmMotion.matches) showPreview(made.file);
    const size = t("picture.kilobytes", { count: formatCount(Math.ceil(made.file.size / 1000)) });
    byId("picture-notes").textContent = [...made.notes, size].join(" · ");
    return made;
  } catch (error) {
    if (signal.aborted) return null;
    showPreview(null);
    dialog.setError(describeError(error));
    return null;
  } finally {
    if (!signal.aborted) progress.hidden = true;
  }
}

/** @param {Promise<Made | null>} made */
async function copyImage(made) {
  const file = made.then((picture) => picture?.file ?? Promise.reject(new Error("No picture")));
  const isCopied = await copy(file, "image/png").catch(() => false);
  if (!isCopied) return dialog.setError(t("picture.copyRefused"));
  dialog.close();
  notify(t("copy.done"));
}

/** @param {App} app */
export async function showPicture(app) {
  await holdStill(app);
  fillLists(app);
  showPreview(null);
  dialog.show(() => {});
  let latest = remake(app);
  dialog.element.onchange = () => {
    latest = remake(app);
  };
  dialog.element.onsubmit = async (event) => {
    event.preventDefault();
    const made = await latest;
    if (!made || !dialog.element.open) return;
    downloadFile(made.file, made.format, app.status?.name);
    dialog.close();
  };
  byId("picture-copy").onclick = () => copyImage(latest);
  dialog.element.onclose = () => {
    if (dialog.element.open) return; // The event comes late, and the dialog has opened again.
    stop(app);
    showPreview(null);
    app.ask("pictures.forget").catch(reportError);
  };
}
