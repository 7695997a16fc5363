// The search in hand: opening, running, pausing and saving it. Python keeps its totals.
import { newId } from "../storage/names.js";
import { noteInterrupted, searches } from "./stored.js";
import { runSoups, spareWorkers } from "./workers.js";

/** @import { App } from "../app.js" */
/** @import { Begun, Standing } from "../python/protocol" */

const UPDATE_MILLISECONDS = 1000;
/** The rate is that of the last so many updates. */
const RATE_UPDATES = 8;

export class Search {
  id = "";
  /** @type {Standing | undefined} */
  standing;
  /** @type {number | null} */
  goal = null;
  #app;
  #onChange;
  #onError;
  /** @type {AbortController | undefined} */
  #run;
  /** When, and how many soups by then. @type {[number, number][]} */
  #counted = [];
  #updateDue = 0;
  /** Each step builds on the one before, however fast they are asked for. */
  #earlier = Promise.resolve();

  /**
   * @param {App} app
   * @param {() => void} onChange
   * @param {(error: unknown) => void} onError
   */
  constructor(app, onChange, onError) {
    this.#app = app;
    this.#onChange = onChange;
    this.#onError = onError;
    addEventListener("pagehide", () => noteInterrupted(this.#run && this.id));
    // The new worker knows nothing of the totals.
    addEventListener("life-restart", () =>
      this.#inTurn(async () => {
        const [wasRunning, results] = [this.isRunning, this.standing?.results];
        this.#stop();
        if (results) await this.#open(this.id, { results, goal: this.goal }, wasRunning);
      }),
    );
  }

  get isRunning() {
    return !!this.#run;
  }

  /** Soups a second, once that is known. */
  get rate() {
    const [[began, before] = [0, 0], [now, soups] = [0, 0]] = [0, -1].map((at) =>
      this.#counted.at(at),
    );
    return this.#run && now > began ? (1000 * (soups - before)) / (now - began) : undefined;
  }

  /**
   * Leave this search saved, and take up another.
   * @param {Begun} begun
   * @param {{id?: string, runs: boolean}} options with no id, it is a new one
   */
  open(begun, { id = newId(), runs }) {
    return this.#inTurn(async () => {
      await this.#pause();
      await this.#open(id, begun, runs);
    });
  }

  toggle() {
    return this.#inTurn(async () => {
      if (this.#run) await this.#pause();
      else if (this.standing) {
        const own = { ...this.standing, goal: this.goal };
        const { results, soups, goal } = (await this.#storedBeyond(own.soups)) ?? own;
        await this.#open(this.id, { results, goal: goal && goal > soups ? goal : null }, true);
      }
    });
  }

  /**
   * This search as it is stored, if another tab has taken it further.
   * @param {number} soups
   */
  async #storedBeyond(soups) {
    const stored = await searches.get(this.id);
    return stored && stored.soups > soups ? stored : undefined;
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    this.#earlier = this.#earlier.then(step).catch(this.#onError).finally(this.#onChange);
    return this.#earlier;
  }

  /**
   * @param {string} id
   * @param {Begun} begun
   * @param {boolean} runs
   */
  async #open(id, { results, goal }, runs) {
    await this.#app.ask("search.open", { goal, workers: spareWorkers() }, results);
    this.standing = await this.#app.ask("search.standing");
    [this.id, this.goal] = [id, goal];
    if (!runs) return;
    const run = new AbortController();
    [this.#run, this.#counted, this.#updateDue] = [run, [], 0];
    const end = () => this.#inTurn(async () => (this.#run === run ? this.#pause() : undefined));
    runSoups(this.#app, run.signal, () => this.#hear(run)).then(end, (error) => {
      // If the board's worker has died, its restart goes on with the search.
      if (run.signal.aborted || ["restart.interrupted", "error.cancelled"].includes(error.key))
        return;
      this.#onError(error);
      end();
    });
    await this.#save();
  }

  #stop() {
    this.#run?.abort();
    this.#run = undefined;
  }

  async #pause() {
    if (!this.#run) return;
    this.#stop();
    await this.#update();
  }

  /**
   * Finds and not a timer bring the updates, since a hidden tab's timers hardly run.
   * @param {AbortController} run
   */
  #hear(run) {
    if (performance.now() < this.#updateDue) return;
    this.#updateDue = Number.POSITIVE_INFINITY;
    this.#inTurn(async () => {
      if (this.#run !== run) return;
      const began = performance.now();
      await this.#update();
      const now = performance.now();
      this.#counted = [...this.#counted.slice(-RATE_UPDATES), [began, this.standing?.soups ?? 0]];
      this.#updateDue = began + Math.max(UPDATE_MILLISECONDS, 10 * (now - began));
    });
  }

  async #update() {
    this.standing = await this.#app.ask("search.standing");
    await this.#save();
  }

  async #save() {
    if (!this.standing) return;
    const { results, soups, search } = this.standing;
    if (await this.#storedBeyond(soups)) return;
    const [{ rule, symmetry }, savedAt] = [search, Date.now()];
    await searches.put(this.id, { results, goal: this.goal, rule, symmetry, soups, savedAt });
  }
}
