// What comes from the sandbox may be anything. These make it the right type and a harmless size.
import { isKnown } from "../i18n.js";

/** @import { Matrix, Place } from "./types" */

const LONGEST_ROW = 60;
const LARGEST_NUMBER = 1e9;

/**
 * @param {unknown} value
 * @param {number} longest
 * @returns {unknown[]}
 */
export function list(value, longest) {
  return Array.isArray(value) ? value.slice(0, longest) : [];
}

/**
 * @param {unknown} value
 * @returns {Record<string, unknown>}
 */
export function fields(value) {
  return typeof value === "object" ? { ...value } : {};
}

/**
 * @param {unknown} value
 * @param {number} longest
 */
export function text(value, longest) {
  return typeof value === "string" ? value.slice(0, longest) : "";
}

/** @param {unknown} value */
export function whole(value) {
  return Number.isInteger(value) && Math.abs(Number(value)) < LARGEST_NUMBER ? Number(value) : null;
}

/**
 * The ending of a catalogue key, or "" if there is no such key.
 * @param {string} prefix
 * @param {unknown} value
 */
export function keyed(prefix, value) {
  return typeof value === "string" && isKnown(prefix + value) ? value : "";
}

/** @param {unknown} value */
export function cell(value) {
  return whole(value) ?? text(value, 12);
}

/** @param {unknown} value */
export function row(value) {
  return list(value, LONGEST_ROW).map(cell);
}

/**
 * @param {unknown} value
 * @returns {Matrix | null}
 */
export function matrix(value) {
  return Array.isArray(value) ? list(value, LONGEST_ROW).map(row) : null;
}

/**
 * @param {unknown} value
 * @returns {Place | null}
 */
export function place(value) {
  const [down, across] = list(value, 2).map(whole);
  return typeof down === "number" && typeof across === "number" ? [down, across] : null;
}
