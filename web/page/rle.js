// Cells as RLE, the text of a pattern.

/** @import { Cell } from "./types.js" */

/**
 * The cells from the corner of the rectangle around them, on one line.
 *
 * @param {Cell[]} cells
 * @returns {string}
 */
export function toRle(cells) {
  const sorted = cells.toSorted(([x1, y1], [x2, y2]) => y1 - y2 || x1 - x2);
  const left = Math.min(...cells.map(([x]) => x));

  let letters = "";
  let column = left;
  let row = Math.min(...cells.map(([, y]) => y));
  for (const [x, y] of sorted) {
    if (y > row) {
      letters += "$".repeat(y - row);
      column = left;
      row = y;
    }
    letters += `${"b".repeat(x - column)}o`;
    column = x + 1;
  }

  // A run of one letter becomes its length and the letter.
  return `${letters.replace(/(.)\1+/g, (run) => run.length + run[0])}!`;
}
