// A link as a QR code.
import { encode } from "uqr";

/** The bytes that the largest code holds. */
export const LONGEST_CODED_LINK = 2953;

const QUIET_MODULES = 4;
const MODULE_PIXELS = 8;
/** CSS pixels across a code. A dense one takes more, as a camera needs two for each module. */
const USUAL_WIDTH = 210;

/**
 * Black on white in any theme, since not every reader takes the reverse.
 * @param {HTMLCanvasElement} canvas
 * @param {string} link
 */
export function drawCode(canvas, link) {
  const { size, data } = encode(link, { ecc: "L", boostEcc: true, border: QUIET_MODULES });
  canvas.width = canvas.height = size * MODULE_PIXELS;
  canvas.style.width = `${size * Math.max(2, Math.floor(USUAL_WIDTH / size))}px`;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(MODULE_PIXELS, MODULE_PIXELS);
  data.forEach((row, y) => {
    row.forEach((isDark, x) => {
      context.fillStyle = isDark ? "black" : "white";
      context.fillRect(x, y, 1, 1);
    });
  });
}
