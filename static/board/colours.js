// The colour of each byte in a frame. The theme's colours are CSS variables.

/** @typedef {[number, number, number]} Rgb */

/** Two-state cells are shown with an afterglow: 1 to TRAIL fade in, then these two are alive. */
export const TRAIL = 12;
export const SURVIVOR = TRAIL + 1;
export const NEWBORN = TRAIL + 2;
/** Coloured by age, a live cell is its age in generations, up to this. */
export const OLDEST = 255;

/** In a picture of two boards' difference, the bits of a dot with a cell that just one has. */
export const ONLY_FRONT = 2;
export const ONLY_OTHER = 4;

const system = matchMedia("(prefers-color-scheme: dark)");

/** Like a media query, but it heeds the user's own choice too. */
class DarkScheme extends EventTarget {
  get matches() {
    const { theme } = document.documentElement.dataset;
    return theme === "dark" || (theme !== "light" && system.matches);
  }
}

/** @type {Map<string, string>} */
const known = new Map();
export const darkScheme = new DarkScheme();
darkScheme.addEventListener("change", () => known.clear());
system.addEventListener("change", () => darkScheme.dispatchEvent(new Event("change")));

/** @param {string} theme "light", "dark" or "system" */
export function useTheme(theme) {
  document.documentElement.dataset.theme = theme;
  darkScheme.dispatchEvent(new Event("change"));
}

/** @param {string} name */
export function themeColour(name) {
  let colour = known.get(name);
  if (!colour) {
    const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
    colour = value.match(/#\w+/g)?.at(darkScheme.matches ? -1 : 0) ?? value;
    known.set(name, colour);
  }
  return colour;
}

/**
 * @param {string} digits
 * @returns {Rgb}
 */
export function fromHex(digits) {
  const value = Number.parseInt(digits, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** @param {string} name */
export function rgb(name) {
  return fromHex(themeColour(name).trim().slice(1));
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} amount
 */
function mix(from, to, amount) {
  const [start, end] = [rgb(from), rgb(to)];
  return /** @type {Rgb} */ (
    start.map((low, i) => Math.round(low + ((end[i] ?? 0) - low) * amount))
  );
}

/** @param {number} glow */
export function glowColour(glow) {
  if (glow > TRAIL) return rgb(glow === NEWBORN ? "newborn" : "cell");
  return mix("board", "trail", (glow / TRAIL) ** 2);
}

/** @param {number} age */
export function ageColour(age) {
  const along = (2 * Math.log(age)) / Math.log(OLDEST);
  return along < 1 ? mix("dying", "cell", along) : mix("cell", "aged", along - 1);
}

/** @param {number} dot */
export function differenceColour(dot) {
  if (dot & ONLY_OTHER) return rgb(dot & ONLY_FRONT ? "aged" : "dying");
  return dot & ONLY_FRONT ? rgb("cell") : mix("board", "wall", 0.45);
}

/**
 * A pixel for each byte, as ImageData holds them. 0 is transparent.
 * @param {(byte: number) => Rgb} colour
 */
export function paletteOf(colour) {
  const bytes = new Uint8Array(256 * 4);
  for (let byte = 1; byte < 256; byte++) bytes.set([...colour(byte), 255], byte * 4);
  return new Uint32Array(bytes.buffer);
}
