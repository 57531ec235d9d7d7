// Keeps a table's headings and its first column in view. CSS can pin the headings of a table that
// fits its panel. A wider table scrolls sideways in a box, where only a script can follow the page.
(() => {
  "use strict";

  /** @type {Set<HTMLElement>} */
  const wideBoxes = new Set();

  /** Scrolls a table by whole columns until its main figure is in view beside the pinned names.
   * The main figure is the one with bars or, in a site's lists of runs, the lost core-hours.
   * @param {HTMLElement} box */
  function showMainFigure(box) {
    const table = box.firstElementChild;
    if (!(table instanceof HTMLTableElement) || box.scrollLeft) return;
    const main = table.querySelector("[data-key=lost_core_hours], td.main, td.slim");
    if (!(main instanceof HTMLTableCellElement)) return;
    const lacking = main.getBoundingClientRect().right - box.getBoundingClientRect().right;
    if (lacking < 1) return;
    const [name, ...others] = [...table.rows[0].cells].map((cell) => cell.getBoundingClientRect());
    const stops = others.slice(0, main.cellIndex).map(({ left }) => left - name.right);
    box.scrollLeft = stops.find((stop) => stop >= lacking) ?? stops.pop() ?? 0;
  }

  /** @param {HTMLElement} box */
  function measure(box) {
    const isWide = box.scrollWidth > box.clientWidth + 1;
    if (isWide && !wideBoxes.has(box)) showMainFigure(box);
    box.classList.toggle("overflows", isWide);
    box.classList.toggle("fits", !isWide && box.clientWidth > 0); // A hidden box has no width.
    if (isWide) wideBoxes.add(box);
    else wideBoxes.delete(box);
  }

  function followPage() {
    for (const box of wideBoxes) {
      const head = /** @type {HTMLElement} */ (box.querySelector(".head"));
      const { top, height } = box.getBoundingClientRect();
      head.style.setProperty("--drop", `${Math.max(Math.min(-top, height - 2 * head.offsetHeight), 0)}px`);
    }
  }

  const observer = new ResizeObserver((entries) =>
    requestAnimationFrame(() => {
      for (const { target } of entries) measure(/** @type {HTMLElement} */ (target.closest(".scroll")));
      followPage();
    }),
  );
  for (const element of document.querySelectorAll(".scroll")) {
    const box = /** @type {HTMLElement} */ (element);
    // The keyboard must be able to scroll a box that holds nothing to focus.
    if (!box.querySelector("button, a, summary")) box.tabIndex = 0;
    if (!box.matches(".grid > *") || box.closest(".inset")) continue;
    for (const part of [box, ...box.children]) observer.observe(part);
    box.addEventListener("scroll", () => {
      box.style.setProperty("--shift", `${box.scrollLeft}px`);
      box.classList.toggle("scrolled", box.scrollLeft > 0);
    });
  }
  addEventListener("scroll", followPage);
})();
