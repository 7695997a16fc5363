import { byId } from "../dom.js";
import { reportError } from "../panels/toasts.js";
import { showExport } from "./export.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @param {App} app */
const showPicture = async (app) => (await import("./picture.js")).showPicture(app);

/** @type {Record<string, Action>} */
export const actions = {
  export: { keys: ["Mod+S"], run: showExport },
  picture: { run: showPicture },
  share: { run: async (app) => (await import("./share.js")).showShare(app) },
};

/** @param {App} app */
export function install(app) {
  for (const button of [byId("export-picture"), byId("share-picture")]) {
    button.onclick = () => {
      button.closest("dialog")?.close();
      showPicture(app).catch(reportError);
    };
  }
}
