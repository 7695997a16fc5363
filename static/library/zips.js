// The zips that the user has opened. Each stays a Blob.
import { describeError, formatCount, LifeError, t } from "../i18n.js";
import { Shelf } from "../storage/store.js";
import { isLastLender, itemOf, lendRule } from "./collections.js";

/** @import { App } from "../app.js" */
/** @import { Group } from "./types" */
/** @import { Classics, Index, Member } from "../python/protocol" */

const RULE_FILE_BYTES = 16 << 20;
const RULE_ERRORS_SHOWN = 3;

/** @type {Shelf<{index: Index, blob: Blob}>} */
const shelf = new Shelf(
  "zips",
  1,
  ({ index, blob }) =>
    blob instanceof Blob &&
    [index.rules, index.skipped].every(Array.isArray) &&
    index.patterns.every((/** @type {Index["patterns"][0]} */ { member, title, notes }) =>
      [member.path, title, notes].every((text) => typeof text === "string"),
    ),
);

export class Zip {
  #app;
  #index;
  #blob;
  /** @type {string[]} */
  #ruleErrors = [];
  /** @type {Promise<void> | undefined} */
  #lending;

  /**
   * @param {App} app
   * @param {Classics} limits
   * @param {string} name
   * @param {Index} index
   * @param {Blob} blob
   */
  constructor(app, limits, name, index, blob) {
    this.#app = app;
    this.#index = index;
    this.#blob = blob;
    this.name = name;
    this.id = `zip:${name}`;
    this.items = index.patterns.map((pattern) => itemOf(app, limits, this, pattern));
  }

  /**
   * @param {App} app
   * @param {Classics} limits
   * @param {File} file
   * @param {AbortSignal} signal
   */
  static async open(app, limits, file, signal) {
    if (file.size > limits.largestZip) {
      throw new LifeError("error.zip.large", { megabytes: limits.largestZip >> 20 });
    }
    const bytes = await file.arrayBuffer().catch(() => {
      throw new LifeError("error.file.unreadable", { file: file.name });
    });
    // A copy, since the file itself can no longer be read once it is moved or changed.
    const blob = new Blob([bytes]);
    await app.interrupt();
    signal.throwIfAborted();
    const index = await app.call("library.index", {}, bytes);
    const zip = new Zip(app, limits, file.name, index, blob);
    if (!index.patterns.length && !index.rules.length) {
      const why = zip.#remarks().join(" ");
      throw new LifeError("error.zip.empty", { file: file.name, why });
    }
    zip.#lending = zip.#lendAll(signal);
    await zip.#lending;
    signal.throwIfAborted();
    if (index.patterns.length) await shelf.put(file.name, { index, blob });
    return zip;
  }

  /**
   * Those opened on earlier visits.
   * @param {App} app
   * @param {Classics} limits
   */
  static async kept(app, limits) {
    const zips = await shelf.list();
    return zips.map(([name, { index, blob }]) => new Zip(app, limits, name, index, blob));
  }

  forget() {
    return shelf.remove(this.name);
  }

  /** @returns {Group} */
  group() {
    const { id, name: title, items } = this;
    return { id, title, items, isCollection: true, remarks: this.#remarks() };
  }

  #remarks() {
    const { rules, skipped } = this.#index;
    const remarks = skipped.map(({ reason, count, example }) =>
      t(`library.skipped.${reason}`, { count: formatCount(count), example }),
    );
    const large = rules.length - this.#smallRules().length;
    const taken = rules.length - large - this.#ruleErrors.length;
    if (taken) remarks.unshift(t("library.rules", { count: formatCount(taken) }));
    if (large) remarks.push(t("library.rulesLeft", { count: formatCount(large) }));
    return [...remarks, ...this.#ruleErrors.slice(0, RULE_ERRORS_SHOWN)];
  }

  #smallRules() {
    let total = 0;
    const bySize = this.#index.rules.toSorted((one, other) => one.size - other.size);
    return bySize.filter(({ size }) => {
      total += size;
      return total <= RULE_FILE_BYTES;
    });
  }

  /** Again after another collection's turn, as that may have a different rule of the same name. */
  lendRules() {
    if (!this.#lending || !isLastLender(this)) this.#lending = this.#lendAll();
    return this.#lending;
  }

  /** @param {AbortSignal} [signal] */
  async #lendAll(signal) {
    this.#ruleErrors = [];
    for (const member of this.#smallRules()) {
      signal?.throwIfAborted();
      await lendRule(this.#app, this, member).catch((error) =>
        this.#ruleErrors.push(`${member.path}: ${describeError(error)}`),
      );
    }
  }

  /** @param {Member} member */
  packed({ path, start, end }) {
    return this.#blob
      .slice(start, end)
      .arrayBuffer()
      .catch(() => {
        throw new LifeError("error.file.unreadable", { file: path });
      });
  }
}
