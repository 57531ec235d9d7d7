// Keeps the reader's place. The fragment names a tab or an element, and the query holds filters,
// searches, sort orders, views and zooms. The history entry holds the scroll position and the open rows.
const address = (() => {
  "use strict";

  const SCROLL_REST = 400; // milliseconds; Safari refuses frequent changes of the history
  const INDEX = "../index.html"; // a site's list of runs, as its other pages link to it
  const folds = [...document.querySelectorAll("details")];
  /** @type {(() => void)[]} */
  const restorers = [];
  let query = new URLSearchParams(location.search);

  /** @param {string} key */
  const get = (key) => query.get(key) ?? "";

  function save() {
    const url = new URL(location.href);
    url.search = query.toString();
    const open = folds.flatMap((fold, index) => (fold.open ? [index] : []));
    try {
      history.replaceState({ scroll: scrollY, open }, "", url);
    } catch {
      // A sandboxed page may not change its address. Its controls still work.
    }
  }

  /** An empty value removes the key. @param {string} key @param {string} value */
  function set(key, value) {
    if (value) query.set(key, value);
    else query.delete(key);
    save();
  }

  /** Calls `restore` now, and whenever Back or Forward changes the query. @param {() => void} restore */
  function watch(restore) {
    restorers.push(restore);
    restore();
  }

  /** Names elements for the query, each after the panel or row that holds it, and numbered from the second there.
   * @param {string} selector @returns {[HTMLElement, string][]} */
  function keysOf(selector) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    return [...document.querySelectorAll(selector)].map((element) => {
      const holder = element.closest("[id]")?.id ?? "";
      const number = (counts.get(holder) ?? 0) + 1;
      counts.set(holder, number);
      return [/** @type {HTMLElement} */ (element), number > 1 ? `${holder}.${number}` : holder];
    });
  }

  /**
   * Opens everything around an element, and scrolls to it. Views and filters hear of it by the
   * event "reveal", whose detail says whether they may overrule the query.
   * @param {Element} target @param {boolean} overrules
   */
  function reveal(target, overrules) {
    target.dispatchEvent(new CustomEvent("reveal", { bubbles: true, detail: overrules }));
    for (let /** @type {Element | null} */ at = target; at; at = at.parentElement)
      if (at instanceof HTMLDetailsElement) at.open = true;
    target.scrollIntoView();
  }

  /** @param {boolean} isLoading */
  function arrive(isLoading) {
    const target = document.getElementById(location.hash.slice(1));
    const page = target?.closest(".page") ?? document.querySelector(".page");
    for (const tab of document.querySelectorAll("nav a")) {
      if (tab.getAttribute("href") === `#${page?.id}`) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    if (history.state) {
      const open = new Set(history.state.open);
      folds.forEach((fold, index) => (fold.open = open.has(index)));
      scrollTo(0, history.state.scroll);
      return;
    }
    const wanted = (isLoading && page?.querySelector(".linked")) || target;
    if (wanted) reveal(wanted, !isLoading);
  }

  /** In a site, links hand on the index's query as "index", so that "All runs" returns to the same list.
   * @param {Event} event */
  function handOnIndex({ target }) {
    const link = target instanceof Element ? target.closest("a") : null;
    const path = link?.getAttribute("href")?.match(/^(?!\/)[^:?#]+\.html(?=\?|$)/)?.[0];
    if (!link || !path) return;
    // A program's page has a list of runs too, but unlike the index it links to the index.
    const isIndex = document.getElementById("all-runs") && !document.querySelector(`a[href^="${INDEX}"]`);
    const index = isIndex ? query.toString() : get("index");
    const search = new URLSearchParams(path === INDEX ? index : { index });
    const tab = path === INDEX ? "#runs" : ""; // The index opens with the losses otherwise.
    link.setAttribute("href", index ? `${path}?${search}${tab}` : path);
  }

  /** @param {Event} event */
  function leave({ target }) {
    const href = target instanceof Element ? target.closest("a")?.getAttribute("href") : null;
    if (!href) return;
    save();
    // A link to the present fragment causes no "hashchange".
    const again = href === location.hash && document.getElementById(href.slice(1));
    if (again) reveal(again, true);
  }

  let resting = 0;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(save, SCROLL_REST);
  });
  addEventListener("popstate", () => {
    clearTimeout(resting);
    const now = new URLSearchParams(location.search);
    if (now.toString() === query.toString()) return;
    query = now;
    for (const restore of restorers) restore();
  });
  document.querySelector("nav")?.classList.add("scripted"); // See current-tab-style in frame.xsl.
  addEventListener("hashchange", () => arrive(false));
  addEventListener("DOMContentLoaded", () => arrive(true));
  for (const type of ["pointerdown", "click"]) addEventListener(type, handOnIndex);
  addEventListener("click", leave);
  return { get, set, watch, keysOf };
})();
