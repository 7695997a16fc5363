// All visible text, from the catalogues that Python's errors use too.
import { all } from "./dom.js";
import { readPreference, savePreference } from "./preferences.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", ru: "Русский" };

/** @type {Record<string, string>} */
let catalogue = {};
/** @type {(() => void)[]} */
const listeners = [];
let numbers = new Intl.NumberFormat("en");

/**
 * @param {string} key
 * @param {Record<string, unknown>} [details]
 */
export function t(key, details = {}) {
  return (catalogue[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(details[name]));
}

/**
 * The form of a text that goes with a count, which fills its `{count}`.
 * @param {string} key with `.one`, `.few`, `.many` and `.other` in the catalogue
 * @param {string | number | bigint} count
 * @param {Record<string, unknown>} [details]
 */
export function plural(key, count, details) {
  // Only the last digits matter, and a huge count would lose them as a Number.
  const ending = BigInt(count) < 1000n ? BigInt(count) : 1000n + (BigInt(count) % 1000n);
  const form = new Intl.PluralRules(document.documentElement.lang).select(Number(ending));
  return t(`${key}.${form}`, { ...details, count: formatCount(count) });
}

/** @param {string} key */
export function isKnown(key) {
  return Object.hasOwn(catalogue, key);
}

/** @param {string | number | bigint} count */
export function formatCount(count) {
  return numbers.format(BigInt(count));
}

/**
 * Two significant digits, such as 1.2M.
 * @param {number} amount
 */
export function formatRoughly(amount) {
  const notation = amount < 1e15 ? "compact" : "scientific";
  return amount.toLocaleString(document.documentElement.lang, {
    notation,
    maximumSignificantDigits: 2,
  });
}

/**
 * Not in superscript, of which the font has only three digits.
 * @param {number} power
 */
export function formatPower(power) {
  return `2^${power}`;
}

/** An error whose message is in the user's language. `key` names the cause in any language. */
export class LifeError extends Error {
  /**
   * @param {string} key
   * @param {Record<string, unknown>} [details]
   */
  constructor(key, details) {
    super(t(key, details));
    this.name = "LifeError";
    this.key = key;
    this.details = details ?? {};
  }
}

/** @param {unknown} error */
export function describeError(error) {
  return error instanceof LifeError ? error.message : t("error.internal", { cause: error });
}

/** @param {ParentNode} root */
export function translate(root) {
  for (const element of all("[data-text]", root))
    element.textContent = t(`${element.dataset.text}`);
  for (const element of all("[data-label]", root)) {
    element.ariaLabel = t(`${element.dataset.label}`);
    if (element.matches("button, select")) element.title = element.ariaLabel;
  }
}

/** @param {() => void} listener */
export function onLanguageChange(listener) {
  listeners.push(listener);
}

export function preferredLanguage() {
  const wishes = [
    readPreference("language"),
    ...navigator.languages.map((tag) => tag.split("-")[0]),
  ];
  return wishes.find((wish) => wish && Object.hasOwn(LANGUAGES, wish)) ?? "en";
}

/** @param {string} language */
export async function useLanguage(language) {
  const response = await fetch(`locales/${language}.json`);
  if (!response.ok) {
    throw new Error(`locales/${language}.json: ${response.status} (python3 -m life build DIR)`);
  }
  catalogue = await response.json();
  numbers = new Intl.NumberFormat(language);
  document.documentElement.lang = language;
  translate(document);
  for (const listener of listeners) listener();
}

/** @param {string} language */
export async function chooseLanguage(language) {
  await useLanguage(language);
  savePreference("language", language);
}
