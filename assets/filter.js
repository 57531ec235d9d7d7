// The filter of a table or a tree. A row must hold every word, and a word in quotes must be a whole cell.
const addFilter = (() => {
  "use strict";

  const { rowsIn, listBelow, cellsOf, allRows, valueOf, noteOf } = cells;

  /** @param {string} text @returns {(row: Element) => boolean} */
  function matcherOf(text) {
    const terms = [...text.toLowerCase().matchAll(/["\u201c]([^"\u201d]+)["\u201d]|[^\s"\u201c\u201d]+/g)];
    return (row) => {
      if (!terms.length) return true;
      const texts = cellsOf(row)
        .filter((cell, column) => !column || cell.matches(".text"))
        .flatMap((cell) => [valueOf(cell).toLowerCase(), noteOf(cell).toLowerCase()]);
      return terms.every(([word, whole]) => (whole ? texts.includes(whole) : texts.some((own) => own.includes(word))));
    };
  }

  /** Shows the rows that match, with those above and inside them, and counts the matches.
   * @param {Element | null} list @param {(row: Element) => boolean} matches @param {boolean} isInMatch
   * @returns {number} */
  function showMatches(list, matches, isInMatch) {
    let count = 0;
    for (const row of rowsIn(list)) {
      const isMatch = !("rest" in row.dataset) && matches(row);
      const below = showMatches(listBelow(row), matches, isInMatch || isMatch);
      if (row instanceof HTMLDetailsElement && below && !isMatch) row.open = true;
      row.hidden = !isInMatch && !isMatch && !below;
      count += Number(isMatch) + below;
    }
    return count;
  }

  /** @param {number} count @param {number} total @param {boolean} isCut */
  function describe(count, total, isCut) {
    const found = count ? `${count} of ${total} rows match${count > 1 ? "" : "es"}.` : "No row matches.";
    return isCut ? `${found} This table leaves out its smaller rows, which were not searched.` : found;
  }

  /** @param {HTMLElement} grid @param {Element} tools @param {Element} list @param {string} key in the address */
  function add(grid, tools, list, key) {
    const total = allRows(list).filter((row) => !("rest" in row.dataset)).length;
    const box = tools.appendChild(document.createElement("input"));
    box.type = "search";
    box.placeholder = "Filter";
    box.title = 'A row must hold every word. Put a name in "quotes" to match it exactly.';
    box.autocomplete = "off";
    box.setAttribute("aria-label", "Filter the rows");
    const result = Object.assign(document.createElement("output"), { className: "matches" });
    tools.after(result);

    let shown = "";
    function restore() {
      if (address.get(key) === shown) return;
      box.value = shown = address.get(key);
      const isEmpty = !shown.trim();
      const count = showMatches(list, matcherOf(shown), isEmpty);
      result.textContent = isEmpty ? "" : describe(count, total, "cut" in grid.dataset);
    }
    /** @param {string} text */
    function filter(text) {
      address.set(key, text);
      restore();
    }
    box.addEventListener("input", () => filter(box.value));
    list.addEventListener("reveal", (event) => {
      const { target, detail: overrules } = /** @type {CustomEvent} */ (event);
      if (overrules && target instanceof Element && target.closest("[hidden]")) filter("");
    });
    address.watch(restore);
  }

  return add;
})();
