// Random cells, at a chosen density and symmetry.
import { byId } from "../dom.js";
import { t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { selectionOf } from "./selection.js";
import { listSymmetries } from "./strokes.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("fill");
const density = byId("fill-density", HTMLInputElement);
const symmetry = byId("fill-symmetry", HTMLSelectElement);

/**
 * @param {App} app
 * @param {{density: number, symmetry: string}} [choices]
 */
export function fillBoard(app, choices) {
  return app.call("edit.fill", { area: app.camera.area(app.screen.freeBox()), ...choices });
}

/** @param {App} app */
export function showFill(app) {
  const showDensity = () => {
    byId("fill-percent").textContent = t("fill.density", { percent: density.value });
  };
  density.oninput = showDensity;
  showDensity();
  listSymmetries(app, symmetry);
  byId("fill-note").textContent = t(selectionOf(app) ? "fill.selection" : "fill.board");
  dialog.show(async () => {
    const choices = { density: density.valueAsNumber / 100, symmetry: symmetry.value };
    if (selectionOf(app)) app.announce(await app.call("selection.fill", choices));
    else await fillBoard(app, choices);
    dialog.close();
  });
}
