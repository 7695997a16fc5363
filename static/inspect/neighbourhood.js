// The picture of a cell among its neighbours.
import { addHexagon } from "../board/cells.js";
import { themeColour } from "../board/colours.js";
import { stateColour } from "../rules/colours.js";

/** @import { DrawnReason, RuleFacts } from "../python/protocol" */

/** @param {number[]} colour */
const inkOn = ([red = 0, green = 0, blue = 0]) =>
  0.3 * red + 0.6 * green + 0.1 * blue > 128 ? "black" : "white";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {DrawnReason} reason
 * @param {RuleFacts} rule
 */
export function drawNeighbourhood(canvas, reason, rule) {
  const { state, radius, neighbours, weights, onBoard, edge } = reason;
  canvas.style.setProperty("--numbers", String(weights.length ? 2 * radius + 1 : 0));
  const size = Math.round(canvas.clientWidth * devicePixelRatio);
  Object.assign(canvas, { width: size, height: size });
  const context = canvas.getContext("2d");
  if (!context) return;
  const hexagonal = rule.suffix === "H";
  /** @type {(dx: number, dy: number) => number} */
  const across = (dx, dy) => dx - (hexagonal ? dy / 2 : 0);
  // On hexagons, the corners of a custom neighbourhood lean out beyond its range.
  const reach = neighbours.reduce((most, [dx, dy]) => Math.max(most, Math.abs(across(dx, dy))), 0);
  const side = size / (2 * Math.max(radius, reach) + 1);
  const pitch = hexagonal ? side * 0.866 : side;
  const inner = side * (radius > 12 ? 1 : 0.86);
  const [left, top, width, height] = onBoard;

  /** @type {(dx: number, dy: number) => [number, number]} */
  const centre = (dx, dy) => [size / 2 + across(dx, dy) * side, size / 2 + dy * pitch];

  /** @type {(dx: number, dy: number, state: number) => void} */
  const fill = (dx, dy, state) => {
    const [x, y] = centre(dx, dy);
    context.beginPath();
    if (hexagonal) addHexagon(context, x, y, inner, inner * 0.866);
    else context.roundRect(x - inner / 2, y - inner / 2, inner, inner, inner / 5);
    context.fillStyle = state ? `rgb(${stateColour(rule, state).join()})` : themeColour("line");
    context.globalAlpha = state ? 1 : 0.6;
    const isBeyond = dx < left || dx >= left + width || dy < top || dy >= top + height;
    if (!isBeyond || edge === "joined") context.fill();
    context.globalAlpha = 1;
    if (isBeyond && radius < 4) context.stroke();
  };

  context.lineWidth = devicePixelRatio;
  context.strokeStyle = themeColour(edge === "joined" ? "text" : "edge");
  context.setLineDash([3 * devicePixelRatio, 3 * devicePixelRatio]);
  for (const neighbour of neighbours) fill(...neighbour);
  fill(0, 0, state);
  context.setLineDash([]);
  context.lineWidth = 2.5 * devicePixelRatio;
  context.strokeStyle = themeColour("born");
  context.stroke();

  const states = new Map(neighbours.map(([dx, dy, state]) => [`${dx},${dy}`, state]));
  context.font = `600 ${Math.round(side * 0.52)}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const [dx, dy, weight] of weights) {
    const under = states.get(`${dx},${dy}`) ?? state;
    context.fillStyle = under ? inkOn(stateColour(rule, under)) : themeColour("text");
    context.fillText(String(weight).replace("-", "−"), ...centre(dx, dy), inner * 0.9);
  }
}
