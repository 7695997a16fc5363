// Paints dots: the board's frames, and the bitmaps that life/app/bitmap.py makes.
import { densityColour, stateColour } from "../rules/colours.js";
import { darkScheme, themeColour } from "./colours.js";

/** @import { Bitmap, RuleFacts } from "../python/protocol" */
/** @typedef {Pick<Bitmap, "columns" | "shrink" | "pixels">} Stored what the oldest cards have */

/** In CSS pixels. */
const LARGEST_CELL = 12;
const SMALLEST_SPACED_CELL = 4;
const MARGIN = 0.08;

/** Kept, as the board is painted at every frame. @type {WeakMap<HTMLCanvasElement, ImageData>} */
const buffers = new WeakMap();

/** @type {WeakMap<HTMLCanvasElement, () => void>} */
const redrawers = new WeakMap();

darkScheme.addEventListener("change", () => {
  // One with no width has been emptied to save memory.
  for (const canvas of document.querySelectorAll("canvas"))
    if (canvas.width) redrawers.get(canvas)?.();
});

/** @param {Stored} bitmap */
export function dotsOf({ pixels }) {
  const letters = atob(pixels);
  const dots = new Uint8Array(letters.length);
  for (let at = 0; at < dots.length; at++) dots[at] = letters.charCodeAt(at);
  return dots;
}

/**
 * Makes the canvas an image with a pixel for each dot.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {Uint8Array} dots at least one
 * @param {Uint32Array} palette from `paletteOf`
 */
export function paintDots(canvas, width, dots, palette) {
  const height = dots.length / width;
  let buffer = buffers.get(canvas);
  if (buffer?.width !== width || buffer.height !== height) {
    buffer = new ImageData(width, height);
    buffers.set(canvas, buffer);
    Object.assign(canvas, { width, height });
  }
  const colours = new Uint32Array(buffer.data.buffer);
  for (let at = 0; at < dots.length; at++) colours[at] = palette[dots[at] ?? 0] ?? 0;
  canvas.getContext("2d")?.putImageData(buffer, 0, 0);
}

/**
 * Fills the canvas at its size on the page, so set that in CSS. The background stays clear,
 * and the colours follow the theme.
 * @param {HTMLCanvasElement} canvas
 * @param {Stored} bitmap
 * @param {RuleFacts | null} [rule] gives the colours of states, where there are more than two
 * @param {{slide?: [number, number], fills?: boolean}} [placing] see life/app/live_thumbnail.py
 */
export function drawThumbnail(canvas, bitmap, rule, { slide, fills } = {}) {
  redrawers.set(canvas, () => drawThumbnail(canvas, bitmap, rule, { slide, fills }));
  const [{ columns, shrink }, dots] = [bitmap, dotsOf(bitmap)];
  const rows = dots.length / columns;
  const context = canvas.getContext("2d");
  if (!context) return;
  const width = Math.round(canvas.clientWidth * devicePixelRatio) || canvas.width;
  const height = Math.round(canvas.clientHeight * devicePixelRatio) || canvas.height;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.clearRect(0, 0, width, height);

  const margin = 2 * MARGIN * Math.min(width, height);
  // On a hexagonal grid, each row lies half a cell to the left of the one above.
  const lean = rule?.suffix === "H" && !slide && !fills ? 0.5 : 0;
  const fitting = Math.min(
    (width - margin) / (columns + lean * (rows - 1)),
    (height - margin) / rows,
  );
  const filling = Math.max(width / (columns - 1), height / (rows - 1));
  const side = Math.min(LARGEST_CELL * devicePixelRatio, fills ? filling : fitting);
  const gap = side >= SMALLEST_SPACED_CELL * devicePixelRatio ? Math.round(devicePixelRatio) : 0;
  // Whole pixels are sharp, but rounding a small cell would change the picture's size too much.
  const pitch = side < SMALLEST_SPACED_CELL ? side : fills ? Math.ceil(side) : Math.floor(side);
  const left = Math.round((width - columns * pitch + gap) / 2 + (slide?.[0] ?? 0) * pitch);
  const top = Math.round((height - rows * pitch + gap) / 2 + (slide?.[1] ?? 0) * pitch);
  const size = Math.max(1, pitch - gap);

  // The camera follows a spaceship, so only the grid going by shows that it moves.
  if (slide && gap) {
    context.fillStyle = themeColour("grid");
    for (let x = (left % pitch) - gap; x < width; x += pitch) context.fillRect(x, 0, gap, height);
    for (let y = (top % pitch) - gap; y < height; y += pitch) context.fillRect(0, y, width, gap);
  }

  /** @type {Map<number, Path2D>} */
  const shapes = new Map();
  for (let at = 0; at < dots.length; at++) {
    const byte = dots[at];
    if (!byte) continue;
    const shape = shapes.get(byte) ?? new Path2D();
    shapes.set(byte, shape);
    const row = Math.floor(at / columns);
    const [x, y] = [
      left + ((at % columns) + lean * ((rows - 1) / 2 - row)) * pitch,
      top + row * pitch,
    ];
    if (gap) shape.roundRect(x, y, size, size, size / (lean ? 2 : 5));
    // Far dots differ in colour, so the background would show through any pixel that two share.
    else if (shrink) shape.rect(Math.floor(x), Math.floor(y), Math.ceil(size), Math.ceil(size));
    else shape.rect(x, y, size, size);
  }
  for (const [byte, shape] of shapes) {
    const colour = shrink ? densityColour(byte) : stateColour(rule, byte);
    context.fillStyle = `rgb(${colour.join(" ")})`;
    context.fill(shape);
  }
}
