// Takes the boards to the sandbox, runs a script there, and brings the result back.
// life/scripting/panel.py is the other side.
import { writeClipboard } from "../editing/paste.js";
import { describeError, isKnown, LifeError, t } from "../i18n.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { saveAs } from "../sharing/saving.js";
import { checkedRect, ScriptDisplay } from "./display.js";
import { fromBase64 } from "./opening.js";
import * as output from "./output.js";
import { ask } from "./question.js";

/** @import { App } from "../app.js" */
/** @import { Work } from "./types" */

const COMPLETION_SECONDS = 5;
const MOST_DOWNLOADS = 100;

export class ScriptRunner {
  #app;
  #onChange;
  #sandbox = new Sandbox();
  /** @type {AbortController | undefined} */
  #run;
  /** @type {Promise<unknown>} */
  #completing = Promise.resolve();

  /**
   * @param {App} app
   * @param {() => void} onChange a run has begun or ended
   */
  constructor(app, onChange) {
    this.#app = app;
    this.#onChange = onChange;
  }

  get isRunning() {
    return !!this.#run;
  }

  warm() {
    this.#sandbox.warm();
  }

  stop() {
    this.#run?.abort(new LifeError("error.sandbox.stopped"));
    this.#sandbox.stop();
    // A large board can be long on its way to the sandbox, or back.
    for (const only of ["script.board", "script.preview", "script.finish"]) {
      this.#app.ask("cancel", { only }).catch(() => {});
    }
  }

  /**
   * @param {string} text a dotted name
   * @returns {Promise<any[]>}
   */
  complete(text) {
    const options = this.#completing.then(async () => {
      if (this.isRunning) return [];
      const found = await this.#sandbox
        .run("life.browser.scripting:complete", text, { seconds: COMPLETION_SECONDS })
        .catch(() => []);
      return Array.isArray(found) ? found : [];
    });
    this.#completing = options;
    return options;
  }

  /**
   * @param {Work} work
   * @returns {Promise<number | null>} the line of the script at which it failed
   */
  async run(work) {
    if (this.#run) return null;
    const run = new AbortController();
    this.#run = run;
    this.#onChange();
    const display = new ScriptDisplay(this.#app);
    try {
      const result = await this.#attempts(work, display, run.signal);
      await display.close();
      if (result?.outcome === "done") await this.#keep(result, display);
      else await display.restore();
      if (result?.outcome === "failed") return explain(result);
      if (result?.outcome !== "done") output.writeLine(t("script.cancelled"));
      else if (work.entry === undefined) output.writeLine(t("script.done"));
    } catch (error) {
      await display.restore().catch(() => {});
      output.showStatus("");
      if (run.signal.aborted) output.writeLine(describeError(run.signal.reason));
      else output.writeLine(describeError(error), "err");
      output.writeLine(t("script.untouched"));
    } finally {
      output.flush();
      run.abort();
      this.#run = undefined;
      this.#onChange();
    }
    return null;
  }

  /**
   * Where Python cannot wait, a question ends the run, which is made again with the answers so far.
   * @param {Work} work
   * @param {ScriptDisplay} display
   * @param {AbortSignal} signal
   */
  async #attempts(work, display, signal) {
    const app = this.#app;
    output.showStatus(t("script.starting"));
    const { boards: lent, front } = await app.call("script.board");
    const boards = lent.map((board, at) => ({ ...board, view: display.viewOf(at) }));
    await this.#completing;
    /** @type {{prompt: string, answer: string | null}[]} */
    const answers = [];
    const request = {
      ...work,
      colours: display.colours,
      boards,
      front,
      answers,
      seed: Math.random(),
    };
    const forgetOutput = output.bookmark();
    for (;;) {
      signal.throwIfAborted();
      /** @type {Promise<void> | undefined} */
      let answering;
      /** @param {any} message */
      const answer = async ({ question, answered }) => {
        const given = { prompt: question.prompt, answer: await ask(app, question, signal) };
        answers.splice(answered, answers.length, given);
        // A script that catches everything may have gone on without its answer.
        if (this.#sandbox.isRunning) this.#sandbox.stop();
      };
      const running = this.#sandbox.run("life.browser.scripting:run", request, {
        onStart: () => output.showStatus(""),
        onOutput: (text, isError) => answering || output.write(text, isError ? "err" : "out"),
        onQuestion: (question) => ask(app, question, signal),
        onMessage: (message) => {
          if (answering) return;
          if (message.question) answering = answer(message);
          else if (message.frame) display.show(message.frame);
          else output.showStatus(String(message.status).slice(0, 2000));
        },
      });
      await running.catch(() => {});
      if (!answering) return running;
      await answering;
      signal.throwIfAborted();
      forgetOutput();
    }
  }

  /**
   * @param {any} result
   * @param {ScriptDisplay} display
   */
  async #keep(result, display) {
    /** @type {any[]} */
    const left = Array.from(result.boards);
    const boards = left.map(({ givenAs, world, start, selection }) => ({
      givenAs: Number.isInteger(givenAs) ? Number(givenAs) : null,
      world: world ? String(world) : null,
      start: start ? String(start) : null,
      selection: checkedRect(selection),
    }));
    const hadLeft = !display.hasTheBoard;
    if (await this.#app.call("script.finish", { boards, front: result.front | 0 })) {
      await display.keep(result, left, hadLeft);
    } else {
      await display.restore();
      if (boards.some(({ world }) => world)) output.writeLine(t("boards.scriptResult"));
    }
    if (typeof result.copied === "string") {
      await writeClipboard(result.copied);
      output.writeLine(t("script.copied"));
    }
    for (const [name, data] of Object.entries(result.files ?? {}).slice(0, MOST_DOWNLOADS)) {
      output.offer(t("script.save", { name }), () => saveAs(fromBase64(String(data)), name));
    }
  }
}

/**
 * @param {any} failure
 * @returns {number | null}
 */
function explain({ traceback, line, reason }) {
  output.writeLine(String(traceback).trimEnd(), "err");
  // Python's tracebacks are in English, but this package's own errors have translations.
  if (reason && isKnown(String(reason.key))) {
    const translated = t(String(reason.key), { ...reason.details });
    if (!String(traceback).includes(translated)) output.writeLine(translated, "err");
  }
  output.writeLine(t("script.untouched"));
  return Number.isInteger(line) ? line : null;
}
