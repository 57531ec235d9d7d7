// Downloads a table or a tree as it is filtered and sorted, with exact values and their units.
const downloadCsv = (() => {
  "use strict";

  const { rowsIn, listBelow, cellsOf, textOf, valueOf, noteOf } = cells;

  /** @typedef {{ name: string, read: (row: HTMLElement, depth: number) => string }} Field */

  /** A spreadsheet must not take text for a formula. @param {string} text */
  function quote(text) {
    const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }

  /** A column gives one field, and a second for its small print.
   * @param {HTMLElement} heading @param {number} column @returns {Field[]} */
  function fieldsOf(heading, column) {
    const { key, exactUnit, noteHeading, side } = heading.dataset;
    const title = textOf(heading).replaceAll("\u00a0", " ");
    if (!title || key === "bar") return []; // The column holds only drawings.
    const unit = exactUnit && !title.endsWith(`(${exactUnit})`) ? ` (${exactUnit})` : "";
    const run = side ? `: ${side}` : "";
    /** @type {Field["read"]} */
    const read = (row) => {
      const cell = cellsOf(row)[column];
      return ("lowerBound" in cell.dataset ? "at least " : "") + valueOf(cell);
    };
    /** @type {Field[]} */
    const fields = [{ name: title + unit + run, read }];
    if (noteHeading) fields.push({ name: noteHeading + run, read: (row) => noteOf(cellsOf(row)[column]) });
    return fields;
  }

  /** What the page says around the table: whose run it is, and which region or view.
   * @param {Element} grid @returns {[string, string][]} */
  function contextOf(grid) {
    const view = grid.closest(".view");
    const viewName = view?.parentElement?.dataset.group === "region" ? "Region" : "View";
    /** @type {[string, string][]} */
    const context = [
      ["Run", grid.closest(".side")?.querySelector("h4")?.textContent ?? ""],
      [viewName, view?.previousElementSibling?.textContent ?? ""],
    ];
    return context.filter(([, value]) => value);
  }

  /** @param {Element | null} list @param {Field[]} fields @param {number} depth @returns {string[][]} */
  function records(list, fields, depth) {
    return rowsIn(list)
      .filter((row) => !row.hidden)
      .flatMap((row) => [fields.map(({ read }) => read(row, depth)), ...records(listBelow(row), fields, depth + 1)]);
  }

  /** @param {HTMLElement} grid @param {HTMLElement[]} headings @param {Element} list */
  function download(grid, headings, list) {
    const fields = headings.flatMap(fieldsOf);
    if (list.tagName !== "TBODY") fields.push({ name: "Depth", read: (_, depth) => String(depth) });
    for (const [name, value] of contextOf(grid)) fields.push({ name, read: () => value });
    const lines = [fields.map(({ name }) => name), ...records(list, fields, 0)];
    const text = lines.map((line) => `${line.map(quote).join(",")}\r\n`).join("");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    link.download = `${grid.dataset.name}.csv`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  return download;
})();
