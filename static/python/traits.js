// Made from life/app/ by `python -m life.site.typescript`. Do not edit.

/** If the worker dies before it answers, the next one can be asked. */
export const REPEATABLE = new Set([
  "board.about",
  "board.bounds",
  "board.summary",
  "files.export",
  "files.link",
  "frame",
  "pause",
  "speed",
]);
