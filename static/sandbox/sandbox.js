// Runs a visitor's Python where it can reach no network, storage or page.
// That code can forge any message, so whatever comes back is untrusted data: check it, and show it
// only as text.
import { formatCount, LifeError } from "../i18n.js";
import { withinStartLimit } from "../python/start.js";
import { launch } from "./launch.js";

const OUTPUT_CHARACTERS = 500_000;
/** Each piece of output costs the page some work, however short it is. */
const LEAST_CHARGE = 10;
const MESSAGE_CHARACTERS = 128_000_000;
/** How many messages may come at once, and then each second. */
const MESSAGE_BURST = 20_000;
const MESSAGES_A_SECOND = 1000;
/** As in life/lesson/child.py: code gets five times its seconds by the clock, and five more. */
const PATIENCE = 5;

/** Python's memory with a module imported and no visitor's code, by that module. */
const snapshots = /** @type {Map<string | undefined, Blob>} */ (new Map());

/**
 * @typedef {object} RunOptions
 * @property {number} [seconds] a limit on processor time, counted from when Python has started
 * @property {number} [outputLimit] in characters
 * @property {() => void} [onStart] Python has started, and the function is about to run
 * @property {(text: string, isError: boolean) => void} [onOutput] standard output and error
 * @property {(message: any) => void} [onMessage] what the function passes to `send`
 * @property {(question: any) => Promise<unknown>} [onQuestion] answers `life.browser.sandbox.ask`
 */

/** One life of the sandbox's Python. */
class SandboxWorker {
  #line = new MessageChannel();
  #ending = new AbortController();
  /** @type {(kind: unknown, text: string) => void} */
  #receive = () => {};
  /** @type {(reason: unknown) => void} */
  #reject = () => {};

  /** @param {string} [module] */
  constructor(module) {
    let hasStarted = false;
    this.#line.port1.onmessage = ({ data }) => {
      try {
        const [kind, text, snapshot] = data;
        if (kind === "snapshot" && !hasStarted) return snapshots.set(module, snapshot);
        if (typeof text !== "string") throw new TypeError("A message is not text");
        if (text.length > MESSAGE_CHARACTERS) throw new LifeError("error.sandbox.tooLarge");
        this.#receive(kind, text);
      } catch (cause) {
        this.end(cause instanceof LifeError ? cause : crash(String(cause)));
      }
    };
    /** @param {unknown} cause */
    const fail = (cause) => hasStarted || this.end(new LifeError("error.sandbox.start", { cause }));
    this.ready = withinStartLimit(this.#reply((_, text) => fail(text)));
    this.ready.then(
      () => {
        hasStarted = true;
      },
      (error) => this.end(error),
    );
    const preload = { module, snapshot: snapshots.get(module) };
    launch(this.#line.port2, this.#ending.signal, fail, preload).catch((error) => this.end(error));
  }

  get isAlive() {
    return !this.#ending.signal.aborted;
  }

  /** @param {unknown} reason */
  end(reason) {
    this.#line.port1.close();
    this.#receive = () => {};
    this.#ending.abort(reason);
    this.#reject(reason);
  }

  /**
   * @param {string} request
   * @param {RunOptions} options
   */
  async run(request, options) {
    const { seconds, outputLimit = OUTPUT_CHARACTERS } = options;
    await this.ready;
    this.#ending.signal.throwIfAborted();
    options.onStart?.();
    const started = performance.now();
    let [printed, messages] = [0, 0];
    const expire = () => this.end(new LifeError("error.sandbox.timeout", { seconds }));

    const reply = this.#reply((kind, text) => {
      if (kind === "late") return expire();
      if (kind === "out" || kind === "err") {
        options.onOutput?.(text.slice(0, outputLimit - printed), kind === "err");
        printed += Math.max(LEAST_CHARGE, text.length);
        if (printed <= outputLimit) return;
        throw new LifeError("error.sandbox.output", { limit: formatCount(outputLimit) });
      }
      const allowed = MESSAGE_BURST + ((performance.now() - started) * MESSAGES_A_SECOND) / 1000;
      if (++messages > allowed) throw new LifeError("error.sandbox.messages");
      if (kind === "message") options.onMessage?.(JSON.parse(text));
      else if (kind === "question") this.#answer(options.onQuestion?.(JSON.parse(text)));
      else throw crash(text);
    });
    this.#line.port1.postMessage(["run", request, seconds]);
    const timer = seconds && setTimeout(expire, (seconds + 1) * PATIENCE * 1000);
    return reply.finally(() => clearTimeout(timer));
  }

  /** @param {Promise<unknown> | undefined} answer */
  #answer(answer) {
    Promise.resolve(answer).then(
      (value) => this.#line.port1.postMessage(["answer", JSON.stringify(value ?? null)]),
      (error) => this.end(error),
    );
  }

  /**
   * @param {(kind: unknown, text: string) => void} meanwhile takes all but the result
   * @returns {Promise<any>}
   */
  #reply(meanwhile) {
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      this.#receive = (kind, text) => {
        if (kind !== "result") return meanwhile(kind, text);
        resolve(JSON.parse(text));
        // Code that still talks has left something running behind its result.
        this.#receive = () => this.end(new LifeError("error.sandbox.messages"));
      };
    });
  }
}

/** @param {string} report */
function crash(report) {
  if (/call stack|too much recursion|RecursionError/.test(report)) {
    return new LifeError("error.sandbox.recursion");
  }
  const cause = report.trim().split("\n").at(-1)?.slice(0, 200);
  return new LifeError("error.sandbox.crashed", { cause });
}

/** Python starts when first needed, keeps its state between runs, and starts afresh after a failure. */
export class Sandbox {
  /** @type {SandboxWorker | undefined} */
  #worker;
  #module;
  isRunning = false;

  /** @param {string} [module] one to have imported. Each later start then takes a fraction of the time. */
  constructor(module) {
    this.#module = module;
  }

  /** Start Python ahead of need. This runs nothing of the visitor's. */
  warm() {
    if (!this.#worker?.isAlive) this.#worker = new SandboxWorker(this.#module);
    return this.#worker;
  }

  /**
   * Call `function(payload, send)` of the package, and give what it returns. All three are JSON.
   * Rejects with a LifeError whose key is `error.sandbox.` and then `stopped`, `timeout`, `output`,
   * `messages`, `tooLarge`, `recursion`, `crashed`, `start` or `busy`.
   * @param {string} name such as "life.lesson.checking:check"
   * @param {unknown} payload
   * @param {RunOptions} [options]
   */
  async run(name, payload, options = {}) {
    if (this.isRunning) throw new LifeError("error.sandbox.busy");
    this.isRunning = true;
    try {
      return await this.warm().run(JSON.stringify({ name, payload }), options);
    } finally {
      this.isRunning = false;
    }
  }

  /** End Python at once, with whatever it is running and all that it remembers. */
  stop() {
    this.#worker?.end(new LifeError("error.sandbox.stopped"));
  }
}
