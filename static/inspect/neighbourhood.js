// The picture of a cell among its neighbours.
import { addHexagon } from "../board/cells.js";
import { themeColour } from "../board/colours.js";
import { stateColour } from "../rules/colours.js";

/** @import { DrawnReason, RuleFacts } from "../python/protocol" */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {DrawnReason} reason
 * @param {RuleFacts} rule
 */
export function drawNeighbourhood(canvas, { state, radius, neighbours, onBoard, edge }, rule) {
  const size = Math.round(canvas.clientWidth * devicePixelRatio);
  Object.assign(canvas, { width: size, height: size });
  const context = canvas.getContext("2d");
  if (!context) return;
  const hexagonal = rule.suffix === "H";
  const side = size / (2 * radius + 1);
  const pitch = hexagonal ? side * 0.866 : side;
  const inner = side * (radius > 12 ? 1 : 0.86);
  const [left, top, width, height] = onBoard;

  /** @type {(dx: number, dy: number, state: number) => void} */
  const fill = (dx, dy, state) => {
    const [x, y] = [size / 2 + (dx - (hexagonal ? dy / 2 : 0)) * side, size / 2 + dy * pitch];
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
}
