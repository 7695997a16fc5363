// How cells and sizes are put into words. A matrix has rows and columns, as in the lesson.
import { formatCount, plural, t } from "../i18n.js";

/** @import { TopologyFacts } from "../python/protocol" */
/** @typedef {string | number | bigint} Whole */

/**
 * A matrix opens as a bounded board of its size, and no file or link tells the two apart.
 * @param {TopologyFacts | undefined} board
 */
export const isMatrix = (board) => board?.kind === "P" && board.width > 0 && board.height > 0;

/**
 * A text that names a cell.
 * @param {TopologyFacts | undefined} board
 * @param {string} key with `{x}` and `{y}`. That of `KEY.matrix` has `{row}` and `{column}`.
 * @param {{x: Whole, y: Whole}} cell
 * @param {Record<string, unknown>} [details]
 */
export function placeText(board, key, { x, y }, details) {
  if (!board || !isMatrix(board)) return t(key, { x, y, ...details });
  const [row, column] = [
    BigInt(y) + BigInt(board.height) / 2n,
    BigInt(x) + BigInt(board.width) / 2n,
  ];
  return t(`${key}.matrix`, { ...details, row, column });
}

/**
 * A text that gives a size.
 * @param {TopologyFacts | undefined} board
 * @param {string} key with `{width}` and `{height}`. That of `KEY.matrix` has `{rows}` and `{columns}`.
 * @param {{width: Whole, height: Whole}} box
 */
export function sizeText(board, key, { width, height }) {
  return isMatrix(board)
    ? t(`${key}.matrix`, {
        rows: plural("size.rows", height),
        columns: plural("size.columns", width),
      })
    : t(key, { width: formatCount(width), height: formatCount(height) });
}
