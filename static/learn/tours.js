// The tours at the head of the Learn tab. They run on the main board.
import { all } from "../dom.js";
import { closePanel } from "../panels/side.js";

/** @import { App } from "../app.js" */

/**
 * @param {App} app
 * @param {(work: () => unknown) => unknown} attempt
 */
export function connectTours(app, attempt) {
  for (const button of all("[data-tour]")) {
    button.onclick = () =>
      attempt(async () => {
        const request = { name: `${button.dataset.tour}`, language: document.documentElement.lang };
        const source = await app.ask("library.tour", request);
        closePanel(app);
        await app.load(source);
      });
  }
}
