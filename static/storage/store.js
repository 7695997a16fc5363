// What the browser keeps between visits: named shelves of versioned values, in IndexedDB.
// Nothing here rejects. Trouble is told to the user once, and the caller goes on without the value.
import { openDB } from "idb";
import { hideNotice, showNotice } from "../panels/notices.js";
import { PREFIX } from "./names.js";

/** @import { IDBPDatabase } from "idb" */
/** @typedef {"full" | "blocked" | "damaged" | "newer"} Trouble */
/** @typedef {{shelf: string, key: string, version: number, value?: unknown}} Change */

/** One table serves every shelf, so that a new shelf needs no upgrade that other tabs could block. */
const TABLE = "shelves";
const OPEN_SECONDS = 10;

/** @type {Promise<IDBPDatabase> | undefined} */
let connection;
/** @type {Set<Trouble>} */
const told = new Set();
/** @type {Trouble} */
let latest = "blocked";

/** @param {Trouble} trouble */
export function reportTrouble(trouble) {
  latest = trouble;
  if (!told.has(trouble)) showNotice(`storage.${trouble}`);
  told.add(trouble);
}

/** @param {Trouble} trouble that has passed, and is news again if it comes back */
export function clearTrouble(trouble) {
  hideNotice(`storage.${trouble}`);
  told.delete(trouble);
}

/** The catalogue key that says why the last write failed. */
export function lastTrouble() {
  return `storage.${latest}`;
}

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
function troubleOf(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "full";
  if (name === "VersionError") return "newer";
  return ["NotFoundError", "NotReadableError", "DataError"].includes(name) ? "damaged" : "blocked";
}

/** @returns {Promise<IDBPDatabase>} */
function connect() {
  const forget = () => {
    connection?.then((database) => database.close());
    connection = undefined;
  };
  return new Promise((resolve, reject) => {
    // Some browsers never answer.
    setTimeout(reject, OPEN_SECONDS * 1000);
    openDB(PREFIX, 1, {
      upgrade: (database) => database.createObjectStore(TABLE),
      blocking: forget,
      terminated: forget,
    }).then((database) => {
      connection = Promise.resolve(database);
      resolve(database);
    }, reject);
  });
}

/**
 * @template T
 * @param {(database: IDBPDatabase) => Promise<T>} work
 */
async function attempt(work) {
  try {
    connection ??= connect();
    return await work(await connection);
  } catch (error) {
    reportTrouble(troubleOf(error));
    return undefined;
  }
}

/**
 * Make all of the changes or none. A change without a value removes its key.
 * @param {Change[]} changes
 * @returns {Promise<boolean>} whether they were stored
 */
export async function commit(changes) {
  const isStored = await attempt(async (database) => {
    const { store, done } = database.transaction(TABLE, "readwrite");
    const write = async () => {
      for (const { shelf, key, version } of changes) {
        const old = await store.get([shelf, key]).catch(() => undefined);
        if (old?.version > version) throw new DOMException(key, "VersionError");
      }
      for (const { shelf, key, version, value } of changes) {
        if (value === undefined) await store.delete([shelf, key]);
        else await store.put({ version, value }, [shelf, key]);
      }
    };
    const written = write().catch((error) => {
      if (!store.transaction.error) store.transaction.abort();
      throw store.transaction.error ?? error;
    });
    await Promise.all([written, done]);
    return true;
  });
  return isStored ?? false;
}

/** @template T anything that `structuredClone` takes */
export class Shelf {
  #name;
  #version;
  #check;

  /**
   * @param {string} name
   * @param {number} version of the values' shape. Those of a later version are left alone.
   * @param {(value: any, version: number) => boolean} [check] whether a stored value is sound
   */
  constructor(name, version, check = () => true) {
    this.#name = name;
    this.#version = version;
    this.#check = check;
  }

  /**
   * @param {any} record
   * @returns {Trouble | null}
   */
  #faultOf(record) {
    if (record?.version > this.#version) return "newer";
    try {
      const isWhole = Number.isInteger(record.version) && record.value !== undefined;
      return isWhole && this.#check(record.value, record.version) ? null : "damaged";
    } catch {
      return "damaged";
    }
  }

  /**
   * @param {string} key
   * @param {any} record
   * @returns {T | undefined}
   */
  #unwrap(key, record) {
    const fault = record === undefined ? null : this.#faultOf(record);
    if (!fault) return record?.value;
    reportTrouble(fault);
    if (fault === "damaged") this.#setAside(key);
    return undefined;
  }

  /**
   * Move a damaged record out of the way, so that it is neither lost nor told of at every visit.
   * @param {string} key
   */
  #setAside(key) {
    attempt(async (database) => {
      const { store, done } = database.transaction(TABLE, "readwrite");
      const move = async () => {
        const record = await store.get([this.#name, key]);
        if (record === undefined || this.#faultOf(record) !== "damaged") return;
        await store.put(record, ["damaged", `${this.#name}/${key}`]);
        await store.delete([this.#name, key]);
      };
      await Promise.all([move(), done]);
    });
  }

  /** @param {string} key */
  async get(key) {
    return this.#unwrap(key, await attempt((database) => database.get(TABLE, [this.#name, key])));
  }

  /** @returns {Promise<[string, T][]>} the keys and values, in the order of the keys */
  async list() {
    const found = await attempt(async (database) => {
      const range = IDBKeyRange.bound([this.#name], [this.#name, []]);
      const { store, done } = database.transaction(TABLE);
      return Promise.all([store.getAllKeys(range), store.getAll(range), done]);
    });
    const [keys, records] = found ?? [[], []];
    return /** @type {[string, string][]} */ (keys).flatMap(([, key], at) => {
      const value = this.#unwrap(key, records[at]);
      return value === undefined ? [] : [[key, value]];
    });
  }

  /**
   * For `commit`.
   * @param {string} key
   * @param {T} [value]
   * @returns {Change}
   */
  change(key, value) {
    return { shelf: this.#name, key, version: this.#version, value };
  }

  /**
   * @param {string} key
   * @param {T} value
   */
  put(key, value) {
    return commit([this.change(key, value)]);
  }

  /** @param {string} key */
  remove(key) {
    return commit([this.change(key)]);
  }
}
