// Python's pixels as files: PNG by the canvas, and GIF by gifenc.
import { LifeError } from "../i18n.js";

/** @import { Plan } from "../python/protocol" */

/**
 * @param {Plan} plan
 * @param {Uint8Array} pixels
 * @returns {Promise<Blob>}
 */
export async function encodePng({ width, height, palette }, pixels) {
  const image = new ImageData(width, height);
  const colours = new Uint32Array(image.data.buffer);
  const packed = palette.map((rgb) => new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0]);
  for (let at = 0; at < colours.length; at++) colours[at] = packed[pixels[at] ?? 0] ?? 0;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const file = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!file) throw new LifeError("error.memory");
  return file;
}

/**
 * @param {Plan} plan
 * @param {(index: number) => Promise<Uint8Array>} shot
 */
export async function encodeGif({ width, height, frames, delay, palette }, shot) {
  const { GIFEncoder } = await import("gifenc/dist/gifenc.esm.js");
  const gif = GIFEncoder();
  const colorDepth = Math.max(2, Math.ceil(Math.log2(palette.length)));
  for (let index = 0; index < frames; index++) {
    const frame = { palette: index ? undefined : palette, delay, colorDepth };
    gif.writeFrame(await shot(index), width, height, frame);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
