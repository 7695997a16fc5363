// Draws a bounded board's edge, as in a topologist's diagram: edges with the same arrows are
// joined so that the arrows meet. A plain edge has dead cells beyond it.
import { themeColour } from "./colours.js";

/** @import { TopologyFacts } from "../python/protocol" */
/** @import { Camera } from "./camera.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{arrows: 1 | 2, reversed: boolean, shift: number}} Seam */

/**
 * @param {TopologyFacts} board
 * @returns {Seam[]} for the top, bottom, left and right
 */
function seams(board) {
  /** @type {(arrows: 1 | 2) => Seam} */
  const plain = (arrows) => ({ arrows, reversed: false, shift: 0 });
  if (board.kind === "P") return [];
  if (board.kind === "S") return [plain(1), plain(2), plain(1), plain(2)];
  return board.joins.flatMap(({ twisted, shift }, pair) => {
    const near = plain(pair ? 2 : 1);
    return [near, { ...near, reversed: twisted, shift: -shift }];
  });
}

/**
 * One dimension of the board, cut to what is in view so that screen positions stay small.
 * @param {number} size 0 when endless
 * @param {string} viewStart
 * @param {string} viewSize
 */
function visibleSpan(size, viewStart, viewSize) {
  const margin = BigInt(viewSize) / 8n + 2n;
  const [low, high] = [BigInt(viewStart) - margin, BigInt(viewStart) + BigInt(viewSize) + margin];
  if (!size) return [low, high];
  const start = -BigInt(Math.floor(size / 2));
  return [start, start + BigInt(size)].map((at) => (at < low ? low : at > high ? high : at));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {TopologyFacts} board
 */
export function drawEdges(context, camera, board) {
  if (!board.kind) return;
  const view = camera.area();
  const [left = 0n, right = 0n] = visibleSpan(board.width, view.x, view.width);
  const [top = 0n, bottom = 0n] = visibleSpan(board.height, view.y, view.height);
  const [nw, ne] = [camera.toScreen(left, top), camera.toScreen(right, top)];
  const [sw, se] = [camera.toScreen(left, bottom), camera.toScreen(right, bottom)];

  context.beginPath();
  context.rect(0, 0, camera.width, camera.height);
  context.moveTo(nw.x, nw.y);
  for (const { x, y } of [ne, se, sw]) context.lineTo(x, y);
  context.fillStyle = themeColour("outside");
  context.fill("evenodd");

  /** @type {[Point, Point][]} */
  const sides = [
    [nw, ne],
    [sw, se],
    [nw, sw],
    [ne, se],
  ];
  const joins = seams(board);
  context.lineWidth = 2 * camera.ratio;
  context.lineCap = context.lineJoin = "round";
  sides.forEach(([from, to], index) => {
    const seam = joins[index];
    context.strokeStyle = themeColour(
      seam ? (seam.arrows > 1 ? "seam-down" : "seam-across") : "edge",
    );
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
    if (seam) addArrows(context, camera, from, to, seam, index < 2 ? board.width : board.height);
    context.stroke();
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Point} from
 * @param {Point} to
 * @param {Seam} seam
 * @param {number} cells the edge's length
 */
function addArrows(context, camera, from, to, { arrows, reversed, shift }, cells) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const size = 6 * camera.ratio;
  if (length < 6 * size) return;
  const along = cells ? (1.5 + shift / cells) % 1 : 0.5;
  const scale = ((reversed ? -1 : 1) * size) / length;
  const [ux, uy] = [dx * scale, dy * scale];
  for (let arrow = 0; arrow < arrows; arrow++) {
    const [x, y] = [from.x + dx * along + ux * arrow * 1.3, from.y + dy * along + uy * arrow * 1.3];
    context.moveTo(x - ux - uy, y - uy + ux);
    context.lineTo(x, y);
    context.lineTo(x - ux + uy, y - uy - ux);
  }
}
