// The zips that the user has opened, and the one that the site carries.
// Each stays a Blob, of which Python is handed one file's bytes at a time.
import { describeError, formatCount, LifeError, t } from "../i18n.js";
import { rememberRuleFiles } from "../rules/files.js";
import { Shelf } from "../storage/store.js";
import { plain } from "./search.js";

/** @import { App } from "../app.js" */
/** @import { Group, Item } from "./types" */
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

/** @type {Collection | undefined} */
let lastLender;

export class Collection {
  #app;
  #limits;
  #index;
  #getBlob;
  /** @type {Promise<Blob> | undefined} */
  #blob;
  /** @type {string[]} */
  #ruleErrors = [];

  /**
   * @param {App} app
   * @param {Classics} limits
   * @param {string} name
   * @param {Index} index
   * @param {Blob | (() => Promise<Blob>)} blob the user's, or a way to download the site's
   */
  constructor(app, limits, name, index, blob) {
    this.#app = app;
    this.#limits = limits;
    this.#index = index;
    this.#getBlob = blob instanceof Blob ? async () => blob : blob;
    this.name = name;
    this.isOwn = blob instanceof Blob;
    this.id = this.isOwn ? `zip:${name}` : "site";
    this.items = index.patterns.map((pattern) => this.#itemOf(pattern));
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
    const collection = new Collection(app, limits, file.name, index, blob);
    if (!index.patterns.length && !index.rules.length) {
      const why = collection.#remarks().join(" ");
      throw new LifeError("error.zip.empty", { file: file.name, why });
    }
    await collection.#lendRules(signal);
    signal.throwIfAborted();
    if (index.patterns.length) await shelf.put(file.name, { index, blob });
    return collection;
  }

  /**
   * Those opened on earlier visits.
   * @param {App} app
   * @param {Classics} limits
   */
  static async kept(app, limits) {
    const zips = await shelf.list();
    return zips.map(([name, { index, blob }]) => new Collection(app, limits, name, index, blob));
  }

  /**
   * The one that the site was built with, if any. Its cards do not wait for its zip.
   * @param {App} app
   * @param {Classics} limits
   */
  static async ofSite(app, limits) {
    const site = await download("patterns.json", (response) => response.json());
    const getBlob = () => download("patterns.zip", (response) => response.blob());
    return site ? [new Collection(app, limits, site.name, site.index, getBlob)] : [];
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

  /**
   * Again after another collection's turn, as that may have a different rule of the same name.
   * @param {AbortSignal} [signal]
   */
  async #lendRules(signal) {
    if (lastLender === this || !this.#index.rules.length) return;
    this.#ruleErrors = [];
    for (const member of this.#smallRules()) {
      signal?.throwIfAborted();
      const lend = async () =>
        rememberRuleFiles(this.#app, [{ name: member.path, data: await this.#unpack(member) }]);
      const [error] = await lend().catch((failure) => [failure]);
      if (error) this.#ruleErrors.push(`${member.path}: ${describeError(error)}`);
    }
    lastLender = this;
  }

  /** @param {Member} member */
  async #packed({ path, start, end }) {
    this.#blob ??= this.#getBlob();
    const blob = await this.#blob.catch((error) => {
      this.#blob = undefined;
      throw error;
    });
    return blob
      .slice(start, end)
      .arrayBuffer()
      .catch(() => {
        throw new LifeError("error.file.unreadable", { file: path });
      });
  }

  /** @param {Member} member */
  async #unpack(member) {
    const { bytes } = await this.#app.ask("library.unpack", { member }, await this.#packed(member));
    return new Uint8Array(bytes);
  }

  /**
   * @param {Index["patterns"][0]} pattern
   * @returns {Item}
   */
  #itemOf({ member, title, notes }) {
    const stem = withoutExtension(fileName(member));
    const name = withoutExtension(title) || stem;
    /** @type {Item["terms"] | undefined} */
    let terms;
    return {
      id: member.path,
      name,
      fact: (name === stem && member.path.split("/").at(-2)) || fileName(member),
      about: `${member.path}\n${notes}`.trim(),
      get terms() {
        terms ??= {
          names: [name, stem, fileName(member)].map(plain),
          tags: "",
          text: plain(this.about),
        };
        return terms;
      },
      isLive: false,
      illustrate: async () =>
        Math.max(member.size, member.end - member.start) > this.#limits.largestPreview
          ? { thumbnail: null, rule: null }
          : this.#app.ask("library.preview", { member }, await this.#packed(member)),
      source: async () => {
        await this.#lendRules();
        return this.#unpack(member);
      },
    };
  }
}

/**
 * @template T
 * @param {string} file
 * @param {(response: Response) => Promise<T>} read
 */
function download(file, read) {
  return fetch(file)
    .then((response) => (response.ok ? read(response) : Promise.reject(response)))
    .catch(() => {
      throw new LifeError("error.patterns.download", { file });
    });
}

/** @param {Member} member */
function fileName({ path }) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {string} name */
function withoutExtension(name) {
  return name.replace(/\.(rle|cells|life?|mcl?|txt|json|csv)(\.gz)?$/i, "");
}
