// Keeping the whole pattern in view as it runs.
import { reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function toggleFollowing(app) {
  app.follows = !app.follows;
  app.refresh();
}

/** @param {App} app */
export function connectFollowing(app) {
  let fitted = "";
  let isAsking = false;
  const fit = async () => {
    const bounds = await app.ask("board.bounds");
    if (!app.follows || !bounds.cells) return;
    app.camera.keepInView(bounds.cells, app.screen.freeBox());
    app.repaint();
    app.refresh();
  };
  app.onChange(() => {
    const moment = app.follows ? `${app.status?.edition} ${app.status?.generation}` : "";
    if (isAsking || moment === fitted) return;
    fitted = moment;
    isAsking = true;
    fit()
      .catch(reportError)
      .finally(() => {
        isAsking = false;
      });
  });
}
