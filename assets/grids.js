// Gives the tables and trees their controls: sorting, a filter, a download and a link to each row.
(() => {
  "use strict";

  const { rowsIn, listBelow, cellsOf, allRows, valueOf } = cells;
  const FILTER_FROM = 12; // rows
  const byName = new Intl.Collator("en", { numeric: true }).compare;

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

  /** @param {Element} parent @param {string} label @param {(button: HTMLElement) => void} act */
  function addButton(parent, label, act) {
    const button = parent.appendChild(document.createElement("button"));
    button.textContent = label;
    button.addEventListener("click", () => act(button));
    return button;
  }

  /** The address names the sorted column, after a minus sign if it descends.
   * @param {HTMLElement[]} headings @param {Element} list @param {string} key */
  function addSorting(headings, list, key) {
    const names = headings.map(({ dataset }) => [dataset.key, dataset.side].filter(Boolean).join("."));
    const original = allRows(list);
    let shown = "";
    function restore() {
      if (address.get(key) === shown) return;
      shown = address.get(key);
      const sign = shown.startsWith("-") ? -1 : 1;
      const column = shown ? names.indexOf(shown.replace(/^-/, "")) : -1;
      for (const heading of headings) {
        delete heading.dataset.order;
        heading.removeAttribute("aria-sort");
      }
      for (const row of original) row.parentElement?.append(row); // Ties keep this order.
      if (column < 0) return;
      const order = (headings[column].dataset.order = sign > 0 ? "ascending" : "descending");
      if (headings[column].tagName === "TH") headings[column].setAttribute("aria-sort", order);
      sortRows(list, column, sign);
    }
    headings.forEach((heading, column) => {
      const words = [...heading.childNodes];
      if (!words.length) return; // The column holds only drawings.
      addButton(heading, "", () => {
        const was = heading.dataset.order;
        const rises = was ? was === "descending" : heading.matches(".text") || !column;
        address.set(key, (rises ? "" : "-") + names[column]);
        restore();
      }).append(...words);
    });
    address.watch(restore);
  }

  /** @param {Element} tools @param {HTMLElement[]} rows */
  function addExpansion(tools, rows) {
    addButton(tools, "Expand all", (button) => {
      const opens = button.textContent === "Expand all";
      for (const row of rows) if (row instanceof HTMLDetailsElement) row.open = opens;
      button.textContent = opens ? "Collapse all" : "Expand all";
    });
  }

  /** One link moves to the row under the pointer or the focus. The query names a row that has no id.
   * @param {Element} list @param {HTMLElement[]} rows @param {string} key */
  function addRowLink(list, rows, key) {
    const link = Object.assign(document.createElement("a"), { className: "row-link", title: "Link to this row" });
    /** Rows of one name are numbered from the second on. @param {HTMLElement} row */
    function nameOf(row) {
      const name = valueOf(cellsOf(row)[0]);
      const before = rows.slice(0, rows.indexOf(row)).filter((other) => valueOf(cellsOf(other)[0]) === name);
      return before.length ? `${name}~${before.length + 1}` : name;
    }
    /** @param {Event} event */
    function offer({ target }) {
      const line = target instanceof Element ? target.closest("tr, .row") : null;
      const row = rows.find((own) => own === (line?.matches("summary") ? line.parentElement : line));
      if (!row || line?.contains(link)) return;
      const url = new URL(location.href);
      url.hash = row.id || (list.closest("[id]")?.id ?? "");
      if (!row.id) url.searchParams.set("row", `${key}:${nameOf(row)}`);
      link.href = row.id ? url.hash : url.href;
      cellsOf(row)[0].append(link);
    }
    for (const type of ["pointerover", "focusin"]) list.addEventListener(type, offer);
    const wanted = address.get("row");
    if (!wanted.startsWith(`${key}:`)) return;
    const namesakes = rows.filter((row) => wanted.startsWith(`${key}:${valueOf(cellsOf(row)[0])}`));
    namesakes.find((row) => wanted === `${key}:${nameOf(row)}`)?.classList.add("linked");
  }

  /** Lets a long C++ name wrap after "::" rather than in the middle of a word. @param {Element} cell */
  function allowBreaks(cell) {
    const text = (cell.querySelector("a") ?? cell).firstChild;
    if (!(text instanceof Text) || !text.data.includes("::")) return;
    const [first, ...others] = text.data.split("::");
    text.replaceWith(first, ...others.flatMap((part) => ["::", document.createElement("wbr"), part]));
  }

  /** @param {HTMLElement} grid @param {string} key its name in the address */
  function equip(grid, key) {
    const headings = rowsIn(grid.querySelector(".head"));
    const list = grid.querySelector(".rows");
    const rows = allRows(list);
    if (!list) return;
    for (const row of rows) allowBreaks(cellsOf(row)[0]);
    addRowLink(list, rows, key);
    if (rows.length < 2) return;
    addSorting(headings, list, `${key}.sort`);
    if (grid.closest(".inset") && rows.length < FILTER_FROM) return;
    const tools = document.createElement("div");
    tools.className = "tools";
    grid.prepend(tools);
    if (rows.length >= FILTER_FROM) addFilter(grid, tools, list, `${key}.filter`);
    if (rows.some((row) => row.matches("details"))) addExpansion(tools, rows);
    addButton(tools, "CSV", () => downloadCsv(grid, headings, list)).title = "Download these rows";
  }

  /** @param {Event} event */
  function showExact({ target }) {
    if (target instanceof HTMLElement && target.dataset.exact) target.title = target.dataset.exact;
  }

  for (const [grid, key] of address.keysOf(".grid")) equip(grid, key);
  document.addEventListener("mouseover", showExact);
})();
