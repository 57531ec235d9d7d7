// Reads the rows and cells of a table or a tree. In a tree, a row that opens is its <details>.
const cells = (() => {
  "use strict";

  /** @param {Element | null} list */
  const rowsIn = (list) => /** @type {HTMLElement[]} */ ([...(list?.children ?? [])]);

  /** @param {Element} row */
  const listBelow = (row) => row.querySelector(":scope > .rows");

  /** @param {Element} row */
  const cellsOf = (row) => rowsIn(row.matches("details") ? row.firstElementChild : row);

  /** @param {Element | null} list @returns {HTMLElement[]} */
  const allRows = (list) => rowsIn(list).flatMap((row) => [row, ...allRows(listBelow(row))]);

  /** An element's text without its small print. @param {Element} element */
  function textOf(element) {
    const copy = /** @type {Element} */ (element.cloneNode(true));
    for (const small of copy.querySelectorAll("small")) small.remove();
    return (copy.textContent ?? "").trim();
  }

  /** A cell's value, neither rounded nor shortened. @param {HTMLElement} cell */
  const valueOf = (cell) => (cell.matches(".absent") ? "" : (cell.dataset.exact ?? (cell.title || textOf(cell))));

  /** The value of a cell's small print. @param {HTMLElement} cell */
  const noteOf = (cell) => cell.dataset.noteExact ?? cell.querySelector("small")?.textContent ?? "";

  return { rowsIn, listBelow, cellsOf, allRows, textOf, valueOf, noteOf };
})();
