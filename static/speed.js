// Speeds, as levels: a generation at a time up to the display's pace, then powers of two a step.
import { formatCount, formatPower, t } from "./i18n.js";

/** @typedef {[number, number]} Pace steps a second, and the generations in each */

const RATES = [1, 2, 4, 8, 15, 30, 60];
const FULL_RATE = RATES.length - 1;
const HIGHEST_POWER = 128;
const SLIDER_POWERS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 64, HIGHEST_POWER];

export const USUAL_LEVEL = RATES.indexOf(15);
export const TOP_LEVEL = FULL_RATE + HIGHEST_POWER;
/** The slider skips most high levels. The keys reach them all. */
export const SLIDER_LEVELS = [...RATES.keys(), ...SLIDER_POWERS.map((power) => FULL_RATE + power)];

/** @param {number} level */
export function speedAt(level) {
  return {
    stepsPerSecond: RATES[Math.min(level, FULL_RATE)] ?? 1,
    power: Math.max(0, level - FULL_RATE),
  };
}

/**
 * @param {{stepsPerSecond: number, power: number}} chosen
 * @param {Pace | null} pace takes its place
 * @param {boolean} isCalm a rule that inverts the board does not flash when taken two at a time
 */
export function speedToSend(chosen, pace, isCalm) {
  const [stepsPerSecond, times] = pace ?? [chosen.stepsPerSecond, 1];
  const power = Math.max(pace ? 0 : chosen.power, isCalm ? times % 2 : 0);
  return { stepsPerSecond, power, times };
}

/** @param {Pace} pace */
export function levelNear([rate, step]) {
  const above = RATES.findIndex((each) => each >= rate * step);
  return above >= 0
    ? above
    : FULL_RATE + Math.round(Math.log2((rate * step) / (RATES.at(-1) ?? 1)));
}

/** @param {Pace} pace */
export function describePace([count, step]) {
  return step > 1
    ? t("speed.pace", { count, step: formatCount(step) })
    : t("speed.rate", { count });
}

/** @param {number} power */
export function formatStep(power) {
  return power > 10 ? formatPower(power) : formatCount(2 ** power);
}

/** @param {number} level */
export function describeSpeed(level) {
  const { stepsPerSecond, power } = speedAt(level);
  return power
    ? t("speed.step", { count: formatStep(power) })
    : t("speed.rate", { count: stepsPerSecond });
}
