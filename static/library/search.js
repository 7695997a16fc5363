// Finding cards by a few words.

/** @import { Item } from "./types" */

/**
 * Without case, accents and separators, so that "kok's" finds "Koks_Galaxy" and "е" finds "ё".
 * @param {string} text
 */
export function plain(text) {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[\s_\-«»"“”]+/g, " ")
    .trim();
}

/**
 * @param {Item} item
 * @param {string} query
 */
export function isNamed(item, query) {
  return item.terms.names.includes(plain(query));
}

/**
 * The items that have every word of the query, the best first.
 * @param {Item[]} items
 * @param {string} query
 */
export function search(items, query) {
  const phrase = plain(query);
  if (!phrase) return items;
  const words = phrase.split(" ");
  /** @type {((terms: Item["terms"]) => boolean)[]} */
  const grades = [
    ({ names }) => names.includes(phrase),
    ({ tags }) => ` ${tags} `.includes(` ${phrase} `),
    ({ names }) => names.some((name) => ` ${name}`.includes(` ${phrase}`)),
    ({ names }) => words.every((word) => names.some((name) => name.includes(word))),
    ({ names, tags, text }) =>
      words.every((word) => [...names, tags, text].some((part) => part.includes(word))),
  ];
  const graded = grades.map(() => /** @type {Item[]} */ ([]));
  for (const item of items) graded[grades.findIndex((grade) => grade(item.terms))]?.push(item);
  return graded.flat();
}
