// Rectangles of cells, exact at any size, and their outlines on the canvas.
import { themeColour } from "../board/colours.js";
import { formatCount } from "../i18n.js";

/** @import { Camera, Cell } from "../board/camera.js" */
/** @import { Screen } from "../board/screen.js" */
/** @import { Rect } from "../python/protocol" */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Box */

/** In CSS pixels. */
const CAPTION = { size: 13, margin: 5 };

/** @type {(a: bigint, b: bigint) => bigint} */
const least = (a, b) => (a < b ? a : b);
/** @type {(a: bigint, b: bigint) => bigint} */
const most = (a, b) => (a > b ? a : b);

/** @type {(rect: Rect) => Box} */
export const fromWire = ({ x, y, width, height }) => ({
  x: BigInt(x),
  y: BigInt(y),
  width: BigInt(width),
  height: BigInt(height),
});

/** @type {(box: Box) => Rect} */
export const toWire = ({ x, y, width, height }) => ({
  x: `${x}`,
  y: `${y}`,
  width: `${width}`,
  height: `${height}`,
});

/** @type {(a: Cell, b: Cell) => Box} */
export const spanning = (a, b) => {
  const [x, y] = [least(a.x, b.x), least(a.y, b.y)];
  return { x, y, width: most(a.x, b.x) - x + 1n, height: most(a.y, b.y) - y + 1n };
};

/** @type {(box: Box, cell: Cell) => boolean} */
export const holds = (box, { x, y }) =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** @type {(box: Box) => Cell} */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2n, y: y + height / 2n });

/** @type {(camera: Camera, box: Box) => boolean} */
export function isInView(camera, { x, y, width, height }) {
  const seen = fromWire(camera.area());
  return (
    most(x, seen.x) < least(x + width, seen.x + seen.width) &&
    most(y, seen.y) < least(y + height, seen.y + seen.height)
  );
}

/** @param {Screen} screen */
export function middleOfView(screen) {
  const { left, top, width, height } = screen.freeBox();
  return screen.camera.cellAt(left + width / 2, top + height / 2);
}

/**
 * Where the corners are on the canvas, clockwise from the top-left. A box that reaches far past
 * the canvas is cut short, since a dashed line of 10^20 pixels would never be finished.
 * @param {Camera} camera
 * @param {Box} box
 */
export function cornersOf(camera, box) {
  const seen = fromWire(camera.area());
  const reach = seen.width + seen.height;
  /** @type {(value: bigint, near: bigint) => bigint} */
  const nearby = (value, near) => most(near - reach, least(value, near + 2n * reach));
  const [left, right] = [nearby(box.x, seen.x), nearby(box.x + box.width, seen.x)];
  const [top, bottom] = [nearby(box.y, seen.y), nearby(box.y + box.height, seen.y)];
  return [
    camera.toScreen(left, top),
    camera.toScreen(right, top),
    camera.toScreen(right, bottom),
    camera.toScreen(left, bottom),
  ];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Box} box
 * @param {{colour: string, wash: number, dashed?: boolean}} style
 */
export function outline(context, camera, box, { colour, wash, dashed }) {
  context.beginPath();
  for (const { x, y } of cornersOf(camera, box)) context.lineTo(Math.round(x), Math.round(y));
  context.closePath();
  context.fillStyle = context.strokeStyle = themeColour(colour);
  context.globalAlpha = wash;
  context.fill();
  context.globalAlpha = 1;
  context.lineWidth = 2 * camera.ratio;
  context.setLineDash(dashed ? [6 * camera.ratio, 4 * camera.ratio] : []);
  context.stroke();
  context.setLineDash([]);
}

/**
 * With a real minus sign.
 * @param {bigint | string} amount
 */
export const signed = (amount) => formatCount(amount).replace("-", "−");

/**
 * Lines of text by the box, or as near to it as can be seen.
 * @param {CanvasRenderingContext2D} context
 * @param {Screen} screen
 * @param {Box} box
 * @param {string} text
 * @param {"above" | "below" | "beside"} side
 */
export function caption(context, screen, box, text, side = "above") {
  const { camera } = screen;
  const [size, margin] = [CAPTION.size * camera.ratio, CAPTION.margin * camera.ratio];
  const [lines, pitch] = [text.split("\n"), size + margin];
  context.font = `500 ${size}px Inter, system-ui, sans-serif`;
  const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 2 * margin;
  const height = lines.length * pitch + margin;
  const [nw = { x: 0, y: 0 }, ne = nw, , sw = nw] = cornersOf(camera, box);
  const free = screen.freeBox(0);
  const [right, bottom] = [free.left + free.width - width, free.top + free.height - height];
  const below = { x: sw.x, y: sw.y + margin };
  const sides = [ne.x + margin, nw.x - margin - width].map((x) => ({ x, y: ne.y }));
  const wish = {
    above: { x: nw.x, y: nw.y - margin - height },
    below,
    beside: sides.find(({ x }) => x >= free.left && x <= right) ?? below,
  }[side];
  const x = Math.max(free.left, Math.min(wish.x, right));
  const y = Math.max(free.top, Math.min(wish.y, bottom));
  Object.assign(context, { globalAlpha: 1, textAlign: "left", textBaseline: "middle" });
  context.fillStyle = themeColour("raised");
  context.beginPath();
  context.roundRect(x, y, width, height, margin);
  context.fill();
  context.fillStyle = themeColour("text");
  for (const [at, line] of lines.entries())
    context.fillText(line, x + margin, y + margin + size / 2 + at * pitch);
}
