// Python's pixels as files: PNG by the canvas, and GIF by gifenc.
import { LifeError } from "../i18n.js";
import { drawMarks, fontOf } from "../notes/marks.js";

/** @import { Pixels, Plan } from "../python/protocol" */
/** @import { Surface } from "../notes/marks.js" */

const gifenc = () => import("gifenc/dist/gifenc.esm.js");

/** @param {Plan} plan */
function newContext({ width, height }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new LifeError("error.memory");
  return context;
}

/**
 * A frame's notes on a clear canvas, if it has any.
 * @param {Plan} plan
 * @param {Pixels} shot
 */
async function drawNotes(plan, { marks, caption }) {
  if (!marks.length && !caption) return null;
  // A canvas does not wait for its font. If that cannot come, the system's will do.
  const text = [...marks, caption].map((mark) => mark?.text).join("");
  await document.fonts.load(fontOf(1), text).catch(() => {});
  const { width, height, band, ratio, ink } = plan;
  const context = newContext(plan);
  /** @type {Surface} */
  const surface = { place: ([x, y]) => ({ x, y }), cellWidth: 1, ratio, colours: ink };
  drawMarks(context, surface, marks, 0);
  context.clearRect(0, height - band, width, band);
  drawMarks(context, surface, caption ? [caption] : [], 0);
  return context;
}

/**
 * @param {Plan} plan
 * @param {Pixels} shot
 * @returns {Promise<Blob>}
 */
export async function encodePng(plan, shot) {
  const [{ width, height, palette }, pixels] = [plan, shot.bytes];
  const image = new ImageData(width, height);
  const colours = new Uint32Array(image.data.buffer);
  const packed = palette.map((rgb) => new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0]);
  for (let at = 0; at < colours.length; at++) colours[at] = packed[pixels[at] ?? 0] ?? 0;
  const [context, notes] = [newContext(plan), await drawNotes(plan, shot)];
  context.putImageData(image, 0, 0);
  if (notes) context.drawImage(notes.canvas, 0, 0);
  const file = await new Promise((resolve) => context.canvas.toBlob(resolve));
  if (!file) throw new LifeError("error.memory");
  return file;
}

/**
 * Give each pixel that the notes cover the palette's nearest colour to what is seen there.
 * @param {Uint8Array} pixels
 * @param {Uint8ClampedArray} notes red, green, blue and alpha for each
 * @param {number[][]} palette
 * @param {Map<number, number>} nearest the answers so far
 */
async function overprint(pixels, notes, palette, nearest) {
  const { nearestColorIndex } = await gifenc();
  for (let at = 0; at < pixels.length; at++) {
    const cover = (notes[4 * at + 3] ?? 0) / 255;
    if (!cover) continue;
    const seen = (palette[pixels[at] ?? 0] ?? []).map((under, channel) =>
      Math.round(under + ((notes[4 * at + channel] ?? 0) - under) * cover),
    );
    const key = seen.reduce((packed, channel) => 256 * packed + channel);
    if (!nearest.has(key)) nearest.set(key, nearestColorIndex(palette, seen));
    pixels[at] = nearest.get(key) ?? 0;
  }
}

/**
 * @param {Plan} plan
 * @param {(index: number) => Promise<Pixels>} take
 */
export async function encodeGif(plan, take) {
  const { width, height, delays, palette } = plan;
  const { GIFEncoder } = await gifenc();
  const [gif, nearest] = [GIFEncoder(), new Map()];
  const colorDepth = Math.max(2, Math.ceil(Math.log2(palette.length)));
  for (const [index, delay] of delays.entries()) {
    const shot = await take(index);
    const notes = (await drawNotes(plan, shot))?.getImageData(0, 0, width, height);
    if (notes) await overprint(shot.bytes, notes.data, palette, nearest);
    const frame = { palette: index ? undefined : palette, delay, colorDepth };
    gif.writeFrame(shot.bytes, width, height, frame);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
