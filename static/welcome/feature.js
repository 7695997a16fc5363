// What a newcomer meets: one sentence about Life, a finger that looks around, and About.
import { followOnceLost } from "../board/following.js";
import { all, byId } from "../dom.js";
import { Dialog } from "../panels/dialog.js";
import { isEnabled, perform } from "../perform.js";
import { readPreference, savePreference } from "../preferences.js";
import { SITE } from "../site/settings.js";
import { hasLink } from "../storage/tab.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

const dialog = new Dialog("app");

function showAboutApp() {
  for (const name of /** @type {const} */ (["manual", "source"])) {
    const link = byId(`app-${name}`, HTMLAnchorElement);
    link.hidden = !SITE[name];
    link.href = SITE[name];
  }
  dialog.show(() => {});
}

/** @type {Record<string, Action>} */
export const actions = { aboutApp: { run: showAboutApp } };

/** @param {App} app */
function connectWelcome(app) {
  const welcome = byId("welcome");
  const dismiss = () => {
    if (welcome.contains(document.activeElement)) app.screen.canvas.focus({ preventScroll: true });
    welcome.hidden = true;
    savePreference("welcome", "dismissed");
  };
  welcome.hidden = false;
  byId("welcome-close").onclick = dismiss;
  for (const button of all("[data-offer]", welcome)) {
    const { offer = "" } = button.dataset;
    const action = /** @type {Action} */ (app.actions[offer]);
    button.onclick = () => {
      dismiss();
      // The opening board plays by itself, and the action would pause it.
      if (offer !== "play" || !app.isRunning) perform(app, action);
    };
    app.onChange(() => button.toggleAttribute("disabled", !isEnabled(app, action)));
  }
  // A panel needs the room, and whoever has opened one has found their way.
  app.onChange(() => app.panel && !welcome.hidden && dismiss());
}

/** @param {App} app */
export function install(app) {
  if (matchMedia("(pointer: coarse)").matches) app.tool = "pan";
  const isNewcomer = !readPreference("welcome");
  if (isNewcomer) connectWelcome(app);
  if (isNewcomer || hasLink()) followOnceLost(app);
}
