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
/** iOS drops the connection of a tab in the background, and says so only in these errors. */
const DROPPED = ["InvalidStateError", "UnknownError", "AbortError"];

/** @type {Promise<IDBPDatabase> | undefined} */
let connection;
/** @type {Set<Trouble>} */
const told = new Set();
/** @type {Trouble} */
let latest = "blocked";
/** What the browser would not take, for an export to rescue. @type {Map<string, Change>} */
const refused = new Map();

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

/** @param {Promise<IDBPDatabase> | undefined} dropped */
function forget(dropped) {
  dropped?.then((database) => database.close()).catch(() => {});
  if (connection === dropped) connection = undefined;
}

/** @returns {Promise<IDBPDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    // Some browsers never answer.
    setTimeout(reject, OPEN_SECONDS * 1000);
    openDB(PREFIX, 1, {
      upgrade: (database) => database.createObjectStore(TABLE),
      blocking: () => forget(connection),
      terminated: () => forget(connection),
    }).then((database) => {
      connection = Promise.resolve(database);
      resolve(database);
    }, reject);
  });
}

/**
 * @template T
 * @param {(database: IDBPDatabase) => Promise<T>} work that does no harm if it is done twice
 * @returns {Promise<T | undefined>}
 */
async function attempt(work, mayRetry = true) {
  /** @type {IDBPDatabase | undefined} */
  let database;
  try {
    connection ??= connect();
    database = await connection;
    return await work(database);
  } catch (error) {
    if (error instanceof Error && DROPPED.includes(error.name)) {
      // Other work may have met the same fault, and connected anew.
      const present = connection;
      if ((await present?.catch(() => undefined)) === database) forget(present);
      if (mayRetry) return attempt(work, false);
    }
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
  const isStored = await storeAll(changes);
  for (const change of changes) {
    if (isStored || change.value === undefined) refused.delete(placeOf(change));
    else refused.set(placeOf(change), change);
  }
  return isStored;
}

/** @param {Change} change */
function placeOf({ shelf, key }) {
  return `${shelf}/${key}`;
}

/**
 * The same for what has a copy elsewhere, and needs no rescue.
 * @param {Change[]} changes
 */
export async function storeAll(changes) {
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
  if (isStored && changes.length) clearTrouble("blocked");
  return isStored ?? false;
}

/**
 * The records of every shelf, with those that could not be stored.
 * @returns {Promise<{records: Change[], isWhole: boolean}>} not whole if the shelves are unreadable
 */
export async function allRecords() {
  const found = await attempt((database) => readRange(database));
  const stored = (found ?? []).map(([[shelf, key], record]) => {
    const isSound = Number.isInteger(record?.version) && record.value !== undefined;
    return { shelf, key, ...(isSound ? record : { version: 1, value: record ?? null }) };
  });
  const records = [...stored.filter((each) => !refused.has(placeOf(each))), ...refused.values()];
  return { records, isWhole: !!found };
}

/**
 * @param {IDBPDatabase} database
 * @param {IDBKeyRange} [range]
 * @returns {Promise<[[string, string], any][]>}
 */
async function readRange(database, range) {
  const { store, done } = database.transaction(TABLE);
  const [keys, records] = await Promise.all([store.getAllKeys(range), store.getAll(range), done]);
  return keys.map((key, at) => [/** @type {[string, string]} */ (key), records[at]]);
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
    const found = await attempt((database) =>
      readRange(database, IDBKeyRange.bound([this.#name], [this.#name, []])),
    );
    return (found ?? []).flatMap(([[, key], record]) => {
      const value = this.#unwrap(key, record);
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
