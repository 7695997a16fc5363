// Draws labels, arrows and outlines, on the board's canvas or on a picture's.

/** @import { Point } from "../board/tools.js" */
/** @import { Mark } from "../python/protocol" */
/** @typedef {[number, number]} Spot on the board, where whole numbers are the middle of a cell */
/**
 * @typedef {object} Surface
 * @property {(spot: Spot) => Point} place in the canvas's own pixels
 * @property {number} cellWidth in those pixels
 * @property {number} ratio how many of them make a CSS pixel
 * @property {{text: string, line: string, halo: string}} colours
 */

export const LINE_HEIGHT = 1.25;
/** In CSS pixels. Letters that shrink with the board stop here. */
const SMALLEST_LETTERS = 9;
const HALO = 2.5;
const LONGEST_HEAD = 18;
const HEAD_ANGLE = Math.PI / 7;

/**
 * @param {Mark} mark
 * @param {number} generation
 * @returns {Spot[]}
 */
export function spotsOf({ points, speed: [dx, dy] }, generation) {
  return points.map(([x, y]) => [x + dx * generation, y + dy * generation]);
}

/**
 * Of its letters or its line, in the canvas's pixels.
 * @param {Mark} mark
 * @param {Surface} surface
 */
export function sizeOf({ kind, size, zoom }, { cellWidth, ratio }) {
  const scaled = size * (zoom ? cellWidth / zoom : ratio);
  return Math.max(scaled, (kind === "label" ? SMALLEST_LETTERS : 1) * ratio);
}

/** @param {number} size */
export const fontOf = (size) => `600 ${size}px Inter, system-ui, sans-serif`;

/**
 * 0 where it does not show.
 * @param {Mark} mark
 * @param {Surface} surface
 * @param {number} generation
 */
export function opacityOf(mark, { cellWidth, ratio }, generation) {
  const { first, last, fade, zooms } = mark;
  const within = Math.min(generation - first, (last ?? Number.POSITIVE_INFINITY) - generation);
  if (within < 0 || cellWidth / ratio < zooms[0] || cellWidth / ratio > zooms[1]) return 0;
  return mark.alpha * Math.min(1, (within + 1) / Math.max(1, fade));
}

/**
 * The width and height of a label's text.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} size
 * @returns {[number, number]}
 */
export function measure(context, text, size) {
  const lines = text.split("\n");
  context.font = fontOf(size);
  const widths = lines.map((line) => context.measureText(line).width);
  return [Math.max(...widths), lines.length * size * LINE_HEIGHT];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {Mark} mark
 * @param {Point} middle
 */
function drawLabel(context, surface, mark, middle) {
  const size = sizeOf(mark, surface);
  const [width, height] = measure(context, mark.text, size);
  const left = { left: -width / 2, right: width / 2 }[mark.align] ?? 0;
  context.translate(middle.x, middle.y);
  context.rotate((mark.angle * Math.PI) / 180);
  context.textAlign = /** @type {CanvasTextAlign} */ (mark.align);
  context.textBaseline = "middle";
  context.strokeStyle = surface.colours.halo;
  context.fillStyle = surface.colours.text;
  context.lineWidth = 2 * HALO * surface.ratio;
  for (const draw of /** @type {const} */ (["strokeText", "fillText"])) {
    for (const [row, line] of mark.text.split("\n").entries())
      context[draw](line, left, (row + 0.5) * size * LINE_HEIGHT - height / 2);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {Mark} mark
 * @param {Point[]} points
 */
function drawLines(context, surface, mark, points) {
  const [tail, tip] = points;
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  if (mark.kind === "arrow" && tail && tip) {
    const back = Math.atan2(tail.y - tip.y, tail.x - tip.x);
    const length = Math.hypot(tail.x - tip.x, tail.y - tip.y);
    const head = Math.min(mark.head * length, LONGEST_HEAD * surface.ratio);
    for (const angle of [back - HEAD_ANGLE, back + HEAD_ANGLE]) {
      context.moveTo(tip.x, tip.y);
      context.lineTo(tip.x + head * Math.cos(angle), tip.y + head * Math.sin(angle));
    }
  }
  context.fillStyle = surface.colours.line;
  if (mark.kind === "area") return context.fill();
  const width = sizeOf(mark, surface);
  context.strokeStyle = surface.colours.halo;
  context.lineWidth = width + HALO * surface.ratio;
  context.stroke();
  context.strokeStyle = surface.colours.line;
  context.lineWidth = width;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Surface} surface
 * @param {readonly Mark[]} marks
 * @param {number} generation
 */
export function drawMarks(context, surface, marks, generation) {
  const { width, height } = context.canvas;
  // Labels go on top.
  for (const mark of marks.toSorted((a, b) => Number(!!a.text) - Number(!!b.text))) {
    const opacity = opacityOf(mark, surface, generation);
    const points = opacity ? spotsOf(mark, generation).map(surface.place) : [];
    const [first] = points;
    if (!first) continue;
    const distance = Math.hypot(first.x - width / 2, first.y - height / 2) / surface.cellWidth;
    if (mark.distance !== null && distance > mark.distance) continue;
    context.save();
    context.globalAlpha = opacity;
    context.lineCap = context.lineJoin = "round";
    if (mark.kind === "label") drawLabel(context, surface, mark, first);
    else drawLines(context, surface, mark, points);
    context.restore();
  }
}
