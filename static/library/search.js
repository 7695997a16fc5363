// Finding cards by a few words.
import { inAnyForm, plain } from "../words.js";

/** @import { Item } from "./types" */
/** @typedef {(terms: Item["terms"]) => boolean} Test */

/** Letters of a synonym that is still being typed. */
const FEWEST_TO_COMPLETE = 4;
const NAMING_GRADES = 2;
const PREPOSITIONS = ["в", "из", "с", "со"];

export class Query {
  /** The ways in which an item can match, from the best to the worst. @type {Test[]} */
  #tests;
  /** Those in which the query is a whole name. @type {Test[]} */
  #naming;

  /**
   * @param {string} text
   * @param {Record<string, string[]>} synonyms by the library's own word for them
   */
  constructor(text, synonyms) {
    const pairs = Object.entries(synonyms)
      .flatMap(([own, others]) => others.map((other) => ({ own: plain(own), other: plain(other) })))
      .sort((one, another) => another.other.length - one.other.length);
    const typed = plain(text);
    const reworded = pairs.reduce(
      (phrase, { own, other }) => phrase.replace(inAnyForm(other), own),
      withLatinSymbols(typed),
    );
    const completed = pairs.flatMap(({ own, other }) => {
      const start = startOfUnfinished(reworded, other);
      return start === undefined ? [] : [reworded.slice(0, start) + own];
    });
    const readings = typed ? gradesOfAny([typed, reworded]) : [];
    this.#naming = readings.slice(0, NAMING_GRADES).flat();
    this.#tests = [...readings, ...gradesOfAny(completed)].flat();
  }

  /**
   * Whether the query is a whole name of the item.
   * @param {Item} item
   */
  names({ terms }) {
    return this.#naming.some((test) => test(terms));
  }

  /**
   * The items that have every word, the best first.
   * @param {Item[]} items
   */
  find(items) {
    if (!this.#tests.length) return items;
    const graded = this.#tests.map(() => /** @type {Item[]} */ ([]));
    for (const item of items) graded[this.#tests.findIndex((test) => test(item.terms))]?.push(item);
    return graded.flat();
  }
}

/**
 * From the best to the worst.
 * @param {string} phrase
 * @returns {Test[]}
 */
function grades(phrase) {
  const forms = inAnyForm(phrase);
  const words = phrase.split(" ").filter((word) => !PREPOSITIONS.includes(word));
  /** @param {string} text */
  const isWhole = (text) => forms.exec(text)?.[0] === text;
  /** @param {(word: string) => (text: string) => boolean} finder */
  const everyWord = (finder) => {
    const finders = (words.length ? words : [phrase]).map(finder);
    return (/** @type {string[]} */ texts) => finders.every((finds) => texts.some(finds));
  };
  const asTyped = everyWord((word) => (text) => text.includes(word));
  const asWords = everyWord((word) => {
    const forms = inAnyForm(word);
    return (text) => forms.test(text);
  });
  const eitherWay = everyWord((word) => {
    const forms = inAnyForm(word);
    return (text) => text.includes(word) || forms.test(text);
  });
  return [
    ({ names }) => names.includes(phrase),
    ({ names }) => names.some(isWhole),
    ({ kinds }) => kinds.some(isWhole),
    ({ tags }) => ` ${tags} `.includes(` ${phrase} `),
    ({ names }) => names.some((name) => ` ${name}`.includes(` ${phrase}`)),
    ({ names }) => names.some((name) => forms.test(name)),
    ({ names }) => eitherWay(names),
    ({ names, kinds, tags }) => words.length > 1 && asWords([...names, ...kinds, tags]),
    ({ names, kinds, tags, text }) => asTyped([...names, ...kinds, tags, text]),
    ({ names, kinds, tags, text }) => eitherWay([...names, ...kinds, tags, text]),
  ];
}

/**
 * For each grade, a test for each phrase.
 * @param {string[]} phrases
 */
function gradesOfAny(phrases) {
  const each = [...new Set(phrases)].map(grades);
  return (each[0] ?? []).map((_, grade) => each.flatMap((tests) => tests[grade] ?? []));
}

/**
 * Where the words begin that end the phrase and are the beginning of the synonym.
 * @param {string} phrase
 * @param {string} synonym
 */
function startOfUnfinished(phrase, synonym) {
  return [...phrase.matchAll(/\S+/g)]
    .map(({ index }) => index)
    .find((at) => phrase.length - at >= FEWEST_TO_COMPLETE && synonym.startsWith(phrase.slice(at)));
}

/**
 * On a Russian keyboard, `c/4` and `p30` are typed with the letters that look the same.
 * @param {string} phrase
 */
function withLatinSymbols(phrase) {
  return phrase.replace(/с(?=\/\d)/g, "c").replace(/(?<!\S)р(?=\d)/g, "p");
}
