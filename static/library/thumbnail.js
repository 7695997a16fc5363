// Draws the small pictures that life/library/thumbnail.py makes.
import { densityColour, rgb, themeColour } from "../board/colours.js";
import { stateColour } from "../rules/colours.js";

/** @import { RuleFacts } from "../python/protocol" */
/** @import { Thumbnail } from "../python/protocol" */

/** In CSS pixels. */
const LARGEST_CELL = 12;
const SMALLEST_SPACED_CELL = 4;
const MARGIN = 0.08;

/**
 * Fills the canvas at its size on the page, so set that in CSS. The background stays clear.
 * @param {HTMLCanvasElement} canvas
 * @param {Thumbnail} picture
 * @param {RuleFacts} [rule] gives the colours of states, where there are more than two
 */
export function drawThumbnail(canvas, picture, rule) {
  const { columns, rows, shrink, dots, slide = [0, 0], fills } = picture;
  const context = canvas.getContext("2d");
  if (!context) return;
  const width = Math.round(canvas.clientWidth * devicePixelRatio) || canvas.width;
  const height = Math.round(canvas.clientHeight * devicePixelRatio) || canvas.height;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.clearRect(0, 0, width, height);

  const margin = 2 * MARGIN * Math.min(width, height);
  const fitting = Math.min((width - margin) / columns, (height - margin) / rows);
  const filling = Math.max(width / (columns - 1), height / (rows - 1));
  const side = Math.min(LARGEST_CELL * devicePixelRatio, fills ? filling : fitting);
  const gap = side >= SMALLEST_SPACED_CELL * devicePixelRatio ? Math.round(devicePixelRatio) : 0;
  // Whole pixels are sharp, but rounding a small cell would change the picture's size too much.
  const pitch = side < SMALLEST_SPACED_CELL ? side : fills ? Math.ceil(side) : Math.floor(side);
  const left = Math.round((width - columns * pitch + gap) / 2 + slide[0] * pitch);
  const top = Math.round((height - rows * pitch + gap) / 2 + slide[1] * pitch);
  const size = Math.max(1, pitch - gap);

  // The camera follows a spaceship, so only the grid going by shows that it moves.
  if (picture.slide && gap) {
    context.fillStyle = themeColour("grid");
    for (let x = (left % pitch) - gap; x < width; x += pitch) context.fillRect(x, 0, gap, height);
    for (let y = (top % pitch) - gap; y < height; y += pitch) context.fillRect(0, y, width, gap);
  }

  /** @type {Map<number, Path2D>} */
  const shapes = new Map();
  const bytes = atob(dots);
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes.charCodeAt(at);
    if (!byte) continue;
    const shape = shapes.get(byte) ?? new Path2D();
    shapes.set(byte, shape);
    const [x, y] = [left + (at % columns) * pitch, top + Math.floor(at / columns) * pitch];
    if (gap) shape.roundRect(x, y, size, size, size / 5);
    else shape.rect(x, y, size, size);
  }
  for (const [byte, shape] of shapes) {
    const colour = shrink ? densityColour(byte) : rule ? stateColour(rule, byte) : rgb("cell");
    context.fillStyle = `rgb(${colour.join(" ")})`;
    context.fill(shape);
  }
}
