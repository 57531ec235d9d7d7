// Sorts, filters, expands and downloads the tables and trees that are drawn.
(() => {
  "use strict";

  const FILTER_FROM = 12; // rows
  const byName = new Intl.Collator("en", { numeric: true }).compare;

  /** The rows of a list, where a row that opens is its <details>. @param {Element | null} list */
  const rowsIn = (list) => /** @type {HTMLElement[]} */ ([...(list?.children ?? [])]);

  /** @param {Element} row */
  const listBelow = (row) => row.querySelector(":scope > .rows");

  /** @param {Element} row */
  const cellsOf = (row) => rowsIn(row.matches("details") ? row.firstElementChild : row);

  /** @param {Element | null} list @returns {HTMLElement[]} */
  const allRows = (list) => rowsIn(list).flatMap((row) => [row, ...allRows(listBelow(row))]);

  /** A cell's whole value, without its small print. @param {HTMLElement} cell */
  function valueOf(cell) {
    const shown = [...cell.childNodes].filter((node) => node.nodeName !== "SMALL");
    return cell.dataset.exact ?? (cell.title || shown.map((node) => node.textContent).join(""));
  }

  /** @param {Element | null} list @param {number} column @param {number} sign */
  function sortRows(list, column, sign) {
    const entries = rowsIn(list).map((row) => {
      sortRows(listBelow(row), column, sign);
      const text = valueOf(cellsOf(row)[column]);
      return { row, text, last: "rest" in row.dataset ? 2 : text ? 0 : 1 };
    });
    entries.sort((a, b) => {
      const difference = Number(a.text) - Number(b.text);
      return a.last - b.last || sign * (Number.isNaN(difference) ? byName(a.text, b.text) : difference);
    });
    list?.append(...entries.map(({ row }) => row));
  }

  /** Keeps the rows that hold the text, and those around them. True if any is left.
   * @param {Element | null} list @param {string} wanted @returns {boolean} */
  function filterRows(list, wanted) {
    return rowsIn(list).reduce((found, row) => {
      const holds = cellsOf(row).some(
        (cell, column) =>
          (!column || cell.matches(".text")) && valueOf(cell).toLowerCase().includes(wanted),
      );
      const holdsBelow = filterRows(listBelow(row), holds ? "" : wanted);
      if (row instanceof HTMLDetailsElement && holdsBelow && !holds) row.open = true;
      row.hidden = !holds && !holdsBelow;
      return found || !row.hidden;
    }, false);
  }

  /** A spreadsheet must not take text for a formula. @param {string} text */
  function csvField(text) {
    const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  }

  /** @param {Element | null} list @param {string[]} depth one number in a tree, none in a table
   * @returns {string[][]} */
  function records(list, depth) {
    return rowsIn(list).flatMap((row) => [
      [...cellsOf(row).map(valueOf), ...depth],
      ...records(listBelow(row), depth.map((level) => `${Number(level) + 1}`)),
    ]);
  }

  /** @param {HTMLElement} grid @param {HTMLElement[]} headings @param {Element} list */
  function download(grid, headings, list) {
    const isTree = list.tagName !== "TBODY";
    const names = headings.map((heading) => (heading.textContent ?? "").replaceAll("\u00a0", " "));
    const lines = [isTree ? [...names, "Depth"] : names, ...records(list, isTree ? ["0"] : [])];
    const text = lines.map((line) => `${line.map(csvField).join(",")}\r\n`).join("");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    link.download = `${grid.dataset.name}.csv`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  /** @param {Element} parent @param {string} label @param {(button: HTMLElement) => void} act */
  function addButton(parent, label, act) {
    const button = parent.appendChild(document.createElement("button"));
    button.textContent = label;
    button.addEventListener("click", () => act(button));
    return button;
  }

  /** @param {HTMLElement[]} headings @param {Element} list */
  function addSorting(headings, list) {
    headings.forEach((heading, column) => {
      const words = [...heading.childNodes];
      if (!words.length) return; // the column holds only drawings
      const sort = () => {
        const was = heading.dataset.order;
        const rises = was ? was === "descending" : heading.matches(".text") || !column;
        for (const other of headings) {
          delete other.dataset.order;
          other.removeAttribute("aria-sort");
        }
        heading.dataset.order = rises ? "ascending" : "descending";
        if (heading.tagName === "TH") heading.setAttribute("aria-sort", heading.dataset.order);
        sortRows(list, column, rises ? 1 : -1);
      };
      addButton(heading, "", sort).append(...words);
    });
  }

  /** @param {Element} tools @param {Element} list */
  function addFilter(tools, list) {
    const box = tools.appendChild(document.createElement("input"));
    box.type = "search";
    box.placeholder = "Filter";
    box.setAttribute("aria-label", "Filter the rows");
    box.addEventListener("input", () => filterRows(list, box.value.trim().toLowerCase()));
  }

  /** @param {Element} tools @param {HTMLElement[]} rows */
  function addExpansion(tools, rows) {
    addButton(tools, "Expand all", (button) => {
      const opens = button.textContent === "Expand all";
      for (const row of rows) if (row instanceof HTMLDetailsElement) row.open = opens;
      button.textContent = opens ? "Collapse all" : "Expand all";
    });
  }

  /** @param {HTMLElement} grid */
  function equip(grid) {
    const headings = rowsIn(grid.querySelector(".head"));
    const list = grid.querySelector(".rows");
    const rows = allRows(list);
    if (!list || rows.length < 2) return;
    addSorting(headings, list);
    if (grid.closest(".inset") && rows.length < FILTER_FROM) return;
    const tools = document.createElement("div");
    tools.className = "tools";
    if (rows.length >= FILTER_FROM) addFilter(tools, list);
    if (rows.some((row) => row.matches("details"))) addExpansion(tools, rows);
    addButton(tools, "CSV", () => download(grid, headings, list)).title = "Download these rows";
    grid.prepend(tools);
  }

  /** @param {Event} event */
  function showExact({ target }) {
    if (target instanceof HTMLElement && target.dataset.exact) target.title = target.dataset.exact;
  }

  for (const grid of document.querySelectorAll(".grid")) equip(/** @type {HTMLElement} */ (grid));
  document.addEventListener("mouseover", showExact);

  // Where a table is wider than its panel, the keyboard must be able to move it.
  for (const box of document.querySelectorAll(".scroll"))
    if (!box.querySelector("button, a, summary")) box.setAttribute("tabindex", "0");
})();
