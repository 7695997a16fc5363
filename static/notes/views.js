// Where a board's script wants the camera, and how fast it wants to play.

/** @import { Screen } from "../board/screen.js" */
/** @import { Notes, View } from "../python/protocol" */

/**
 * @param {Notes} notes
 * @param {number} generation
 * @returns {View} between two waypoints, part of the way from one to the other
 */
export function viewAt({ views }, generation) {
  const next = views.find((view) => view.generation >= generation);
  const last = views.findLast((view) => view.generation < generation);
  if (!last || !next) return { .../** @type {View} */ (last ?? next), generation };
  const along = (generation - last.generation) / (next.generation - last.generation);
  /** @type {(from: number, to: number) => number} */
  const between = (from, to) => from + (to - from) * along;
  const [near, far] = [last.zoom, next.zoom];
  const zoom = near && far ? near * (far / near) ** along : along < 1 ? near : far;
  return { ...next, generation, x: between(last.x, next.x), y: between(last.y, next.y), zoom };
}

/**
 * That of the way to the next waypoint.
 * @param {Notes} notes
 * @param {number} generation
 */
export function paceAt({ views }, generation) {
  return (views.find((view) => view.generation > generation) ?? views.at(-1))?.pace ?? null;
}

/**
 * How much smaller than the script says this screen must draw.
 * @param {Screen} screen
 * @param {readonly number[]} needed the width and height that the script is made for
 */
export function scaleFor(screen, [wide = 1, high = 1]) {
  const { width, height } = screen.freeBox(0);
  const { ratio } = screen.camera;
  return Math.min(1, width / ratio / wide, height / ratio / high);
}

/**
 * @param {Screen} screen
 * @param {Notes} notes
 * @param {View} view
 */
export function lookAt(screen, notes, { generation, x, y, zoom }) {
  const [dx, dy] = notes.track;
  // The camera rounds down to whole pixels, and a script's numbers are rounded too.
  const size = zoom && 1.001 * zoom * scaleFor(screen, notes.screen);
  screen.camera.centreOn(x + dx * generation, y + dy * generation, size, screen.freeBox(0));
}
