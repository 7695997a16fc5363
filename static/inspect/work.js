// Work that goes on aside from the board, with its own progress bar and Cancel button.
import { LifeError } from "../i18n.js";
import { reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Results } from "../types" */

const QUIET_MILLISECONDS = 400;

/** @template {"inspect.identify" | "inspect.census"} Op */
export class Work {
  #app;
  #op;
  #bar;
  #runs = 0;
  isRunning = false;

  /**
   * @param {App} app
   * @param {Op} op
   * @param {HTMLElement} bar
   */
  constructor(app, op, bar) {
    this.#app = app;
    this.#op = op;
    this.#bar = bar;
    bar.querySelector("button")?.addEventListener("click", () => this.cancel());
  }

  cancel() {
    if (this.isRunning) this.#app.ask("cancel", { only: this.#op }).catch(reportError);
  }

  /**
   * @param {object} parameters
   * @returns {Promise<Results[Op] | null | undefined>} null if cancelled, undefined if superseded
   */
  async run(parameters) {
    const run = ++this.#runs;
    this.isRunning = true;
    // Progress comes with frames, and a paused board asks for none.
    const watch = setInterval(() => this.#showProgress(), QUIET_MILLISECONDS);
    const result = await this.#app.ask(this.#op, parameters).catch((error) => {
      if (!(error instanceof LifeError && error.key === "restart.interrupted")) reportError(error);
      return null;
    });
    clearInterval(watch);
    if (run !== this.#runs) return undefined;
    this.isRunning = false;
    if (this.#bar.contains(document.activeElement)) this.#app.screen.canvas.focus();
    this.#bar.hidden = true;
    this.#app.refresh();
    return result;
  }

  #showProgress() {
    const [progress, done] = [this.#bar.querySelector("progress"), this.#app.aside[this.#op]];
    this.#bar.hidden = false;
    if (progress && done) progress.value = done;
    else progress?.removeAttribute("value");
    this.#app.refresh();
  }
}
