// The dialog that moves a selection or a floating pattern by typed numbers, in space and in time.
import { byId } from "../dom.js";
import { Dialog } from "../panels/dialog.js";
import { showFloating } from "./cursor.js";
import { Floating } from "./floating.js";
import { liftSelection } from "./paste.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("offset");
const copies = byId("offset-copies", HTMLInputElement);
/** @param {string} name */
const field = (name) => byId(`offset-${name}`, HTMLInputElement);

/**
 * @param {App} app
 * @param {boolean} lands or else it goes on floating, to be looked at first
 */
async function move(app, lands) {
  const typed = { dx: field("dx").value, dy: field("dy").value, dt: field("dt").value };
  const text = field("ahead").value.trim();
  const ahead = text ? BigInt(await app.ask("measure.ticks", { text })) : 0n;
  if (ahead !== Floating.ahead) (await import("../measure/path.js")).showPath(app, ahead);
  const held = Floating.current;
  const floating = held ?? (await liftSelection(app, copies.checked));
  if (!floating) return;
  try {
    await floating.moveBy(typed);
    if (lands) await floating.land();
  } catch (error) {
    if (!held) await floating.drop();
    throw error;
  }
  dialog.close();
  showFloating(app, floating);
}

/** @param {App} app */
export function showOffset(app) {
  const { offset, ticks } = Floating.current ?? {};
  const amounts = { dx: offset?.x, dy: offset?.y, dt: ticks, ahead: Floating.ahead };
  for (const [name, value] of Object.entries(amounts)) {
    field(name).value = value ? String(value) : "";
  }
  /** @type {HTMLElement} */ (copies.parentElement).hidden = !!Floating.current;
  byId("offset-show").onclick = () => dialog.attempt(() => move(app, false));
  // Closing it gives up a long run.
  dialog.element.onclose = () => {
    if (app.isAwaiting("clipboard.offset")) app.ask("cancel", { only: "clipboard.offset" });
  };
  dialog.show(() => move(app, true));
  field("dx").select();
}
