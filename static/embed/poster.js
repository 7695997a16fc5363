// Reads a player's address: a link, and the picture that life/pictures/poster.py puts after it.

/** @import { Rect, Status, Viewport } from "../python/protocol" */
/**
 * @typedef {object} Poster
 * @property {Status} status as much of one as drawing needs
 * @property {Rect} area the cells to fit
 * @property {Viewport} view
 * @property {Uint8Array} dots
 * @property {[number, number]} speed steps a second, and log2 of the generations in each
 * @property {[number, number, number] | null} drift a spaceship's dx, dy and period
 */

/** More than any real poster, and little enough that a crafted one does no harm. */
const MOST_BYTES = 2 ** 23;

/** @param {string} fragment */
export function splitFragment(fragment) {
  const [link = "", ...rest] = fragment.split(/&(?:amp;)?(?=e\d+=)/);
  return { link, poster: rest.find((part) => part.startsWith("e1="))?.slice(3) };
}

/** @param {string} letters */
async function inflate(letters) {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  let total = 0;
  const guard = new TransformStream({
    transform(chunk, output) {
      total += chunk.length;
      if (total > MOST_BYTES) throw new RangeError("The poster is too large");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"))
    .pipeThrough(guard);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * It throws if the poster is damaged.
 * @param {string} letters
 * @returns {Promise<Poster>}
 */
export async function readPoster(letters) {
  const record = await inflate(letters);
  const end = record.indexOf("\n".charCodeAt(0));
  const header = JSON.parse(new TextDecoder().decode(record.subarray(0, end)));
  const { name, generation, colours, hexagonal, speed, drift } = header;
  const [left, top, columns, rows, shrink] = header.view;
  const dots = record.subarray(end + 1);
  if (dots.length !== columns * rows || (!columns && rows))
    throw new RangeError("The poster's dots do not fill it");

  const [x, y, width, height] = header.area.map(BigInt).map(String);
  const [kind, boardWidth, boardHeight, notation] = header.board;
  // The poster's layout is fixed, and has each pair of edges as Golly writes it, such as `30*+1`.
  const joins = [0, 1].map((pair) => {
    const side = String(notation).split(",")[pair] ?? "";
    const twisted = side.includes("*") || kind === "C";
    return { twisted, shift: Number(/[+-]\d+/.exec(side)?.[0] ?? 0) };
  });
  const status = {
    name: String(name),
    generation: String(BigInt(generation)),
    rule: { states: colours ? 256 : 2, colours, suffix: hexagonal ? "H" : "" },
    topology: { kind: notation && kind, width: boardWidth, height: boardHeight, joins },
  };
  return {
    status: /** @type {Status} */ (status),
    area: { x, y, width, height },
    view: { x: String(BigInt(left)), y: String(BigInt(top)), columns, rows, shrink },
    dots,
    speed,
    drift,
  };
}
