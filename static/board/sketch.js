// A stroke that is shown over the board before it is drawn on it.
import { themeColour } from "./colours.js";

/** @import { App } from "../app.js" */
/** @import { Camera, Cell } from "./camera.js" */

/** @type {Cell[]} */
let corners = [];

/**
 * Show where straight lines through these cells would go, or with none, stop showing it.
 * @param {App} app
 * @param {Cell[]} [cells]
 */
export function sketch(app, cells = []) {
  corners = cells;
  app.repaint();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
export function drawSketch(context, camera) {
  context.beginPath();
  // The first comes twice, so that a lone cell makes a dot.
  for (const { x, y } of [...corners.slice(0, 1), ...corners]) {
    const [near, far] = [camera.toScreen(x, y), camera.toScreen(x + 1n, y + 1n)];
    context.lineTo((near.x + far.x) / 2, (near.y + far.y) / 2);
  }
  context.strokeStyle = themeColour("seam-across");
  context.globalAlpha = 0.7;
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = Math.max(2 * camera.ratio, 0.7 * camera.cellWidth);
  context.stroke();
}
