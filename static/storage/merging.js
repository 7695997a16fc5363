// What an import adds to the shelves. It replaces nothing, and adds nothing that is there already.
import { CARDS, CELLS, MOST_RECENT, recentKindOf } from "./boards.js";

/** @import { Backup } from "./backup.js" */
/** @import { Card } from "./boards.js" */
/** @import { Change } from "./store.js" */
/** @typedef {Map<string, Change>} Keyed the records of one shelf */
/** @typedef {(shelf: string) => Keyed} Shelves */

/** Before the extension, so that a script or a zip stays one. */
const NUMBER = /_\d+(?=(\.\w+)?$)/;

/**
 * @param {Change[]} records
 * @returns {Shelves}
 */
function shelvesOf(records) {
  /** @type {Map<string, Keyed>} */
  const shelves = new Map();
  for (const record of records) {
    shelves.set(record.shelf, (shelves.get(record.shelf) ?? new Map()).set(record.key, record));
  }
  return (shelf) => shelves.get(shelf) ?? new Map();
}

/**
 * @param {any} one
 * @param {any} other
 */
async function areEqual(one, other) {
  // A zip's index follows from its bytes.
  const contents = [one, other].map((value) => value?.blob ?? value);
  if (!contents.every((each) => each instanceof ArrayBuffer || each instanceof Blob)) {
    return JSON.stringify(one) === JSON.stringify(other);
  }
  const [first, second] = /** @type {[Blob, Blob]} */ (contents.map((each) => new Blob([each])));
  if (first.size !== second.size) return false;
  const bytes = new Uint8Array(await first.arrayBuffer());
  return new Uint8Array(await second.arrayBuffer()).every((byte, at) => byte === bytes[at]);
}

/**
 * A key that holds something else gets a number, as `glider_2.py`.
 * @param {Change} record
 * @param {Keyed} own
 * @param {Set<string>} taken the keys in use on either side, to which the answer is added
 * @returns {Promise<string | undefined>} nothing if the value is there, with or without a number
 */
async function keyFor({ key, value }, own, taken) {
  for (const other of own.values()) {
    const isNamesake = other.key === key || other.key.replace(NUMBER, "") === key;
    if (isNamesake && (await areEqual(other.value, value))) return undefined;
  }
  if (!own.has(key)) return key;
  for (let number = 2; ; number++) {
    const numbered = key.replace(/(\.\w+)?$/, `_${number}$1`);
    if (taken.has(numbered)) continue;
    taken.add(numbered);
    return numbered;
  }
}

/**
 * @param {Keyed} own
 * @param {Keyed} coming
 * @returns {Promise<[Change, string][]>} the new records, each with the key that it gets
 */
async function newcomers(own, coming) {
  const taken = new Set([...own.keys(), ...coming.keys()]);
  /** @type {[Change, string][]} */
  const found = [];
  for (const record of coming.values()) {
    const key = await keyFor(record, own, taken);
    if (key !== undefined) found.push([record, key]);
  }
  return found;
}

/**
 * A recent board for which Recent has no room is kept, so that it pushes no other out.
 * @param {Shelves} own
 * @param {Shelves} coming
 */
async function mergeBoards(own, coming) {
  const room = { ...MOST_RECENT };
  /** @param {Change} card @returns {boolean} whether it fits */
  const takeRoom = ({ value }) => {
    const kind = recentKindOf(/** @type {Card} */ (Object(value)));
    return !kind || room[kind]-- > 0;
  };
  own(CARDS).forEach(takeRoom);
  return (await newcomers(own(CELLS), coming(CELLS))).flatMap(([cells, key]) => {
    const card = coming(CARDS).get(cells.key);
    if (!card) return [];
    const value = takeRoom(card) ? card.value : { ...Object(card.value), kind: "kept" };
    return [
      { ...card, key, value },
      { ...cells, key },
    ];
  });
}

/**
 * A page of the lesson has one text. Another goes to its Earlier code.
 * @param {Shelves} own
 * @param {Shelves} coming
 * @param {number} time
 */
function mergeLessons(own, coming, time) {
  const shelf = "lessons-discarded";
  return [...coming("lessons").values()].flatMap((record) => {
    const present = own("lessons").get(record.key);
    const earlier = [...own(shelf).values()].filter(({ key }) => key.endsWith(`/${record.key}`));
    if ([present, ...earlier].some((other) => other?.value === record.value)) return [];
    return present ? [{ ...record, shelf, key: `${time}/${record.key}` }] : [record];
  });
}

/**
 * The prompt's entries go before those that are here, which are then the last to be forgotten.
 * @param {Change | undefined} own
 * @param {Change} coming
 */
function mergeHistory(own, coming) {
  /** @type {unknown[]} */
  const present = [own?.value ?? []].flat();
  const added = [coming.value].flat().filter((entry) => !present.includes(entry));
  return added.length ? [{ ...coming, value: [...added, ...present] }] : [];
}

/**
 * @param {Change[]} stored
 * @param {Backup} backup
 * @returns {Promise<Change[]>}
 */
export async function additions(stored, { records, time }) {
  const [own, coming] = [shelvesOf(stored), shelvesOf(records)];
  /** @param {string} shelf */
  const merge = async (shelf) => {
    const arriving = [...coming(shelf).values()];
    switch (shelf) {
      case CARDS:
        return mergeBoards(own, coming);
      case CELLS:
        return [];
      case "lessons":
        return mergeLessons(own, coming, time);
      case "script-history":
        return arriving.flatMap((record) => mergeHistory(own(shelf).get(record.key), record));
      case "script-shown":
        return arriving.filter(({ key }) => !own(shelf).has(key));
      default:
        return (await newcomers(own(shelf), coming(shelf))).map(([it, key]) => ({ ...it, key }));
    }
  };
  return (await Promise.all([...new Set(records.map(({ shelf }) => shelf))].map(merge))).flat();
}
