// Draws a picture's dots: plain from afar, and as rounded squares or hexagons on a grid close up.
import { themeColour } from "./colours.js";

/** @import { Camera } from "./camera.js" */
/** @import { Picture } from "./picture.js" */

/** Cell sizes, in CSS pixels, from which there is room for a grid. */
const GRID_FROM = 5;
const ASKED_GRID_FROM = 4;
const HEXAGONS_FROM = 9;
/** The least space between major lines. */
const MAJOR_LINES_FROM = 8;
/** Halos fade as the dots grow in number, and are gone at this many. */
const HALOS_UP_TO = 1500;

/** @type {{key: string, pattern: CanvasPattern | null}} */
let lastTile = { key: "", pattern: null };
let chosenMajor = 0;
/** Kept, as halos are sought at every frame. */
const litDots = new Uint32Array(HALOS_UP_TO);

/**
 * Cover the canvas with a repeating tile whose corner is at a point.
 * @param {CanvasRenderingContext2D} context
 * @param {{x: number, y: number}} corner
 * @param {[number, number]} size
 * @param {(tile: CanvasRenderingContext2D) => void} draw
 */
function repeat(context, corner, [width, height], draw) {
  const key = [width, height, themeColour("grid")].join();
  if (key !== lastTile.key) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const tile = canvas.getContext("2d");
    if (tile) draw(tile);
    lastTile = { key, pattern: context.createPattern(canvas, "repeat") };
  }
  if (!lastTile.pattern) return;
  const [x, y] = [Math.round(corner.x) % width, Math.round(corner.y) % height];
  lastTile.pattern.setTransform(new DOMMatrix().translate(x, y));
  context.fillStyle = lastTile.pattern;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Picture} picture
 */
export function drawSquares(context, camera, { view, image, colours, status }) {
  const corner = camera.toScreen(BigInt(view.x), BigInt(view.y));
  const dot = camera.cellWidth * 2 ** view.shrink;
  const [x, y] = [Math.round(corner.x), Math.round(corner.y)];
  if (view.columns) context.drawImage(image, x, y, view.columns * dot, view.rows * dot);

  const side = camera.cellWidth;
  const { grid, major } = status?.notes ?? {};
  if (grid === false) return;
  const hasRoom = side >= (grid ? ASKED_GRID_FROM : GRID_FROM) * camera.ratio;
  if (hasRoom && (!colours || grid)) drawGrid(context, camera);
  drawMajorLines(context, camera, major || chosenMajor);
}

/** @param {number} apart in cells, or 0 for none. A pattern's script may ask for others. */
export function useMajorLines(apart) {
  chosenMajor = apart;
}

/**
 * They run along the top and the left of cell 0, 0.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} apart in cells
 */
function drawMajorLines(context, camera, apart) {
  const [across, down] = [apart * camera.cellWidth, apart * camera.cellHeight];
  if (across < MAJOR_LINES_FROM * camera.ratio) return;
  const [near, step] = [camera.cellAt(0, 0), BigInt(apart)];
  const first = camera.toScreen(near.x - (near.x % step), near.y - (near.y % step));
  const line = Math.max(1, Math.floor(camera.ratio));
  const slant = camera.hexagonal ? across / down / 2 : 0;
  context.fillStyle = themeColour("edge");
  context.globalAlpha = 0.35;
  for (let y = first.y; y < camera.height; y += down)
    context.fillRect(0, Math.round(y), camera.width, line);
  context.setTransform(1, 0, -slant, 1, 0, 0);
  for (let x = first.x + slant * first.y; x < camera.width + slant * camera.height; x += across)
    context.fillRect(Math.round(x), 0, line, camera.height);
  context.resetTransform();
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function drawGrid(context, camera) {
  const side = camera.cellWidth;
  // One stencil over the whole canvas gives every cell its shape, whatever the population.
  const near = camera.cellAt(0, 0);
  repeat(context, camera.toScreen(near.x, near.y), [side, side], (tile) => {
    const line = Math.max(1, Math.floor(camera.ratio));
    const gap = Math.floor(side / 24);
    const inner = side - line - 2 * gap;
    tile.fillStyle = themeColour("grid");
    tile.fillRect(0, 0, side, side);
    tile.fillStyle = themeColour("board");
    tile.fillRect(line, line, side, side);
    tile.globalCompositeOperation = "destination-out";
    tile.roundRect(line + gap, line + gap, inner, inner, inner * 0.2);
    tile.fill();
  });
}

/**
 * From afar, a sparse pattern is a few single pixels, which nobody would find without a halo.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Picture} picture
 */
export function drawHalos(context, camera, { view, dots }) {
  if (!view.shrink || view.shrink !== camera.shrink) return;
  let count = 0;
  for (let at = 0; at < dots.length; at++) {
    if (!dots[at]) continue;
    litDots[count++] = at;
    if (count === HALOS_UP_TO) return;
  }
  const lit = litDots.subarray(0, count);

  const corner = camera.toScreen(BigInt(view.x), BigInt(view.y));
  const { dot, ratio, hexagonal } = camera;
  const radius = 3 * ratio;
  context.beginPath();
  for (const at of lit) {
    const [column, row] = [(at % view.columns) + 0.5, Math.floor(at / view.columns) + 0.5];
    const [x, y] = [corner.x + (column - (hexagonal ? row / 2 : 0)) * dot, corner.y + row * dot];
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  context.fillStyle = themeColour("cell");
  context.globalAlpha = 0.55 * (1 - lit.length / HALOS_UP_TO) ** 2;
  context.fill();
  context.globalAlpha = 1;
}

/**
 * @param {CanvasPath} path
 * @param {number} x the centre
 * @param {number} y
 * @param {number} width
 * @param {number} pitch the distance between rows
 */
export function addHexagon(path, x, y, width, pitch) {
  const [side, low, tip] = [width / 2, pitch / 3, (2 * pitch) / 3];
  path.moveTo(x, y - tip);
  path.lineTo(x + side, y - low);
  path.lineTo(x + side, y + low);
  path.lineTo(x, y + tip);
  path.lineTo(x - side, y + low);
  path.lineTo(x - side, y - low);
  path.lineTo(x, y - tip);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
export function drawHexagonGrid(context, camera) {
  const { cellWidth: width, cellHeight: pitch } = camera;
  drawMajorLines(context, camera, chosenMajor);
  if (width < HEXAGONS_FROM * camera.ratio) return;
  const near = camera.cellAt(0, 0);
  const corner = camera.toScreen(near.x, near.y);
  const centre = { x: corner.x + width / 4, y: corner.y + pitch / 2 };
  repeat(context, centre, [width, 2 * pitch], (tile) => {
    for (const x of [0, width])
      for (const y of [0, 2 * pitch]) addHexagon(tile, x, y, width, pitch);
    addHexagon(tile, width / 2, pitch, width, pitch);
    tile.strokeStyle = themeColour("grid");
    tile.lineWidth = camera.ratio;
    tile.stroke();
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Pick<Picture, "view" | "image" | "dots" | "palette">} picture
 */
export function drawHexagons(context, camera, { view, image, dots, palette }) {
  const corner = camera.toScreen(BigInt(view.x), BigInt(view.y));
  const width = camera.cellWidth * 2 ** view.shrink;
  const pitch = camera.cellHeight * 2 ** view.shrink;
  const isFar = camera.cellWidth < HEXAGONS_FROM * camera.ratio || view.shrink > 0;
  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  for (let row = 0; row < view.rows; row++) {
    const left = corner.x - ((row + 0.5) * width) / 2;
    const top = corner.y + row * pitch;
    if (top < -pitch || top > camera.height) continue;
    if (isFar) {
      const [x, y] = [Math.round(left), Math.round(top)];
      context.drawImage(image, 0, row, view.columns, 1, x, y, view.columns * width, pitch);
      continue;
    }
    for (let column = 0; column < view.columns; column++) {
      const dot = dots[row * view.columns + column];
      if (!dot) continue;
      const path = paths.get(dot) ?? new Path2D();
      paths.set(dot, path);
      addHexagon(path, left + (column + 0.5) * width, top + pitch / 2, width * 0.9, pitch * 0.9);
    }
  }
  const channels = new Uint8Array(palette.buffer);
  for (const [dot, path] of paths) {
    context.fillStyle = `rgb(${channels.subarray(4 * dot, 4 * dot + 3).join()})`;
    context.fill(path);
  }
}
