// Work that goes on in the background, with its own progress bar and Cancel button.
import { LifeError } from "../i18n.js";
import { reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Arguments, Result } from "../python/protocol" */

const QUIET_MILLISECONDS = 400;

/** @typedef {"inspect.identify" | "inspect.census" | "measure.ahead" | "measure.restored"} Search */

/** @template {Search} Op */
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
   * @param {Arguments<Op>[0]} parameters
   * @returns {Promise<{found: Result<Op>} | null | undefined>} null if cancelled, undefined if superseded
   */
  async run(parameters) {
    const run = ++this.#runs;
    this.isRunning = true;
    // Progress comes with frames, and a paused board asks for none.
    const watch = setInterval(() => this.#showProgress(), QUIET_MILLISECONDS);
    const asking = this.#app.ask(this.#op, .../** @type {Arguments<Op>} */ ([parameters]));
    const result = await asking.then(
      (found) => ({ found }),
      (error) => {
        if (!(error instanceof LifeError && error.key === "restart.interrupted"))
          reportError(error);
        return null;
      },
    );
    clearInterval(watch);
    if (run !== this.#runs) return undefined;
    this.isRunning = false;
    if (this.#bar.contains(document.activeElement)) this.#app.screen.canvas.focus();
    this.#bar.hidden = true;
    this.#app.refresh();
    return result;
  }

  #showProgress() {
    const [progress, done] = [this.#bar.querySelector("progress"), this.#app.background[this.#op]];
    this.#bar.hidden = false;
    if (progress && done) progress.value = done;
    else progress?.removeAttribute("value");
    this.#app.refresh();
  }
}
