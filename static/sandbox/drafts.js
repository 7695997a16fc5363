// Texts that the user is writing: solutions and scripts. Each is stored as it is typed, and only
// typing takes text away. What is deleted, reset or overwritten by another tab is kept as discarded.
import { t } from "../i18n.js";
import { notify } from "../panels/toasts.js";
import { PREFIX } from "../storage/names.js";
import { commit, reportTrouble, Shelf } from "../storage/store.js";
import { onLeaving } from "../storage/unwritten.js";

/** @typedef {Map<string, string>} Files texts under their names */
/** @typedef {{time: number, files: Files}} Discarded texts that went together */
/**
 * @typedef {object} Write a change that is not known to be stored
 * @property {"texts" | "discarded"} part
 * @property {string} key
 * @property {string} [text] none, to remove it
 * @property {string} [base] the stored text that it was made from
 * @property {string} [sent] an earlier form of it, which may have been stored since
 */

const MOST_DISCARDED = 100;

/** @param {unknown} text */
const isText = (text) => typeof text === "string";

export class Drafts {
  /** Change it only through the methods. @type {Files} */
  texts = new Map();
  /** Under "time/name". @type {Files} */
  #discarded = new Map();
  #maps = { texts: this.texts, discarded: this.#discarded };
  /** @type {Record<Write["part"], Shelf<string>>} */
  #shelves;
  /** Under "part/key". @type {Map<string, Write>} */
  #unwritten = new Map();
  /** Where closing pages leave their unwritten changes, and where this one does. */
  #notes;
  #ownNote;
  #lastTime = 0;
  #queue = Promise.resolve();
  #isStoreDue = false;
  #onChange;

  /**
   * @param {string} shelf
   * @param {() => void} [onChange] there is news from the storage. Without it, nothing is watched.
   */
  constructor(shelf, onChange) {
    this.#shelves = {
      texts: new Shelf(shelf, 1, isText),
      discarded: new Shelf(`${shelf}-discarded`, 1, isText),
    };
    this.#notes = `${PREFIX}:unwritten-${shelf}:1:`;
    this.#ownNote = this.#notes + crypto.getRandomValues(new BigUint64Array(1)).join();
    this.#onChange = onChange;
    if (!onChange) return;
    addEventListener("focus", () => this.refresh());
    onLeaving(() => this.#leaveNote());
  }

  /** @returns {Discarded[]} the latest first */
  get discarded() {
    /** @type {Map<number, Files>} */
    const byTime = new Map();
    for (const [key, text] of this.#discarded) {
      const [time, name] = [Number.parseInt(key, 10), key.slice(key.indexOf("/") + 1)];
      byTime.set(time, (byTime.get(time) ?? new Map()).set(name, text));
    }
    return [...byTime].map(([time, files]) => ({ time, files })).sort((a, b) => b.time - a.time);
  }

  /**
   * Changes that are made together are stored together.
   * @param {string} name
   * @param {string} [text] none, when nothing is left in it that the user would miss
   */
  set(name, text) {
    this.#write("texts", name, text);
  }

  /**
   * Take texts away, so that they can be brought back.
   * @param {string[]} names
   */
  discard(names) {
    const discarded = this.#keep(new Map([...this.texts].filter(([name]) => names.includes(name))));
    for (const name of discarded.files.keys()) this.set(name);
    return discarded;
  }

  /** @param {Discarded} discarded texts that have been brought back */
  forget({ time, files }) {
    for (const name of files.keys()) this.#write("discarded", `${time}/${name}`);
  }

  /** Take in what other tabs, and earlier visits, have written. */
  refresh() {
    return this.#inTurn(async () => {
      for (const write of this.#takeNotes()) this.#adopt(write);
      await this.#store();
      const { texts, discarded } = this.#shelves;
      const stored = await Promise.all([texts.list(), discarded.list()]);
      const before = { texts: new Map(this.texts), discarded: new Map(this.#discarded) };
      refill(this.texts, stored[0]);
      refill(this.#discarded, stored[1]);
      for (const write of this.#unwritten.values()) this.#apply(write);
      const isSame =
        areEqual(before.texts, this.texts) && areEqual(before.discarded, this.#discarded);
      if (!isSame) this.#onChange?.();
    });
  }

  /**
   * @param {Files} files
   * @returns {Discarded}
   */
  #keep(files) {
    const time = Math.max(Date.now(), this.#lastTime + 1);
    this.#lastTime = time;
    for (const [name, text] of files) this.#write("discarded", `${time}/${name}`, text);
    // One for one, as an import may have brought more than the most.
    for (const oldest of this.discarded.slice(MOST_DISCARDED).slice(-1)) this.forget(oldest);
    return { time, files };
  }

  /**
   * @param {Write["part"]} part
   * @param {string} key
   * @param {string} [text]
   */
  #write(part, key, text) {
    const id = `${part}/${key}`;
    const earlier = this.#unwritten.get(id) ?? { part, key, base: this.#maps[part].get(key) };
    const write = { ...earlier, text };
    this.#unwritten.set(id, write);
    this.#apply(write);
    if (!this.#isStoreDue) this.#inTurn(() => this.#store());
    this.#isStoreDue = true;
  }

  /** @param {Write} write */
  #apply({ part, key, text }) {
    if (text === undefined) this.#maps[part].delete(key);
    else this.#maps[part].set(key, text);
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work, work);
    return this.#queue;
  }

  /** What cannot be stored now is tried again with the next change. */
  async #store() {
    this.#isStoreDue = false;
    if (!this.#unwritten.size) return;
    await this.#keepOverwritten();
    const writes = [...this.#unwritten];
    for (const [, write] of writes) write.sent = write.text;
    const changes = writes.map(([, { part, key, text }]) => this.#shelves[part].change(key, text));
    if (!(await commit(changes))) return;
    for (const [id, write] of writes) {
      const latest = this.#unwritten.get(id);
      if (latest === write) this.#unwritten.delete(id);
      else if (latest) latest.base = write.text;
    }
    // A page that was only hidden, or put aside by Back, has gone on with what its note holds.
    withLocalStorage((storage) => storage.removeItem(this.#ownNote));
  }

  /** Keep the stored texts that this tab is about to replace without having seen them. */
  async #keepOverwritten() {
    // A Map's loop also reaches the writes that are added while it waits.
    for (const [id, { part, key }] of this.#unwritten) {
      if (part !== "texts") continue;
      const stored = await this.#shelves.texts.get(key);
      const write = /** @type {Write} */ (this.#unwritten.get(id));
      if (stored === undefined || [write.base, write.sent, write.text].includes(stored)) continue;
      this.#keep(new Map([[key, stored]]));
      write.base = stored;
      notify(t("drafts.otherTab"));
      this.#onChange?.();
    }
  }

  /** A page that closes takes its IndexedDB transactions with it, but not its localStorage. */
  #leaveNote() {
    const writes = [...this.#unwritten.values()];
    if (!writes.length) return;
    withLocalStorage((storage) => storage.setItem(this.#ownNote, JSON.stringify(writes)));
  }

  /** @returns {Write[]} */
  #takeNotes() {
    const keys = withLocalStorage((storage) => Object.keys(storage)) ?? [];
    return keys
      .filter((key) => key.startsWith(this.#notes))
      .flatMap((key) => {
        const note = localStorage.getItem(key) ?? "[]";
        localStorage.removeItem(key);
        return readNote(note);
      });
  }

  /** @param {Write} write that another page left. One that is waiting here already goes first. */
  #adopt(write) {
    const { part, key, text } = write;
    const waiting = this.#unwritten.get(`${part}/${key}`);
    if (!waiting) this.#unwritten.set(`${part}/${key}`, write);
    else if (text !== undefined && text !== waiting.text) this.#keep(new Map([[key, text]]));
  }
}

/**
 * @param {Files} files
 * @param {[string, string][]} entries
 */
function refill(files, entries) {
  files.clear();
  for (const [name, text] of entries) files.set(name, text);
}

/**
 * @param {Files} one
 * @param {Files} other
 */
function areEqual(one, other) {
  return one.size === other.size && [...one].every(([name, text]) => other.get(name) === text);
}

/**
 * @param {string} note
 * @returns {Write[]}
 */
function readNote(note) {
  /** @param {Write} write */
  const isSound = ({ part, key, text = "" }) =>
    ["texts", "discarded"].includes(part) && isText(key) && isText(text);
  try {
    const writes = JSON.parse(note);
    if (writes.every(isSound)) return writes;
  } catch {
    // Told of below.
  }
  reportTrouble("damaged");
  return [];
}

/**
 * @template T
 * @param {(storage: Storage) => T} work
 */
function withLocalStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return undefined; // Full or blocked, which the shelves tell of.
  }
}
