import { byId } from "../dom.js";
import { holdStill } from "../editing/floating.js";
import { rewindTour } from "../notes/tour.js";
import { reportError } from "../panels/toasts.js";
import { showExport } from "./export.js";
import { linkTo, playing } from "./links.js";
import { copy } from "./saving.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @param {App} app */
const showPicture = async (app) => (await import("./picture.js")).showPicture(app);

/**
 * The link is copied before anything is awaited, as Safari demands. A board that was playing gets
 * a link that plays.
 * @param {App} app
 */
async function share(app) {
  if (app.panel === "learn") return shareLesson(app);
  const plays = app.isRunning;
  const made = holdStill(app)
    .then(() => rewindTour(app))
    .then(() => app.link());
  const copying = copy(made.then((link) => (plays ? playing(link) : link)));
  // A browser may leave the copy waiting, and a failure to make the link is reported once.
  copying.catch(() => {});
  const [link, { showShare }] = await Promise.all([made, import("./share.js")]);
  await showShare(app, link, plays, copying);
}

/** @param {App} app */
async function shareLesson(app) {
  const made = import("../learn/panel.js").then(({ fragment }) => fragment()).then(linkTo);
  const copying = copy(made);
  copying.catch(() => {});
  const [link, { showLessonShare }] = await Promise.all([made, import("./share.js")]);
  await showLessonShare(app, link, copying);
}

/** @type {Record<string, Action>} */
export const actions = {
  export: { keys: ["Mod+S"], run: showExport },
  picture: { run: showPicture },
  share: { run: share },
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
