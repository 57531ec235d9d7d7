// Shows a long tab sooner. Just after a click on it, the browser skips the rows of trees that are out of sight.
// Their heights are then only estimates, so they are all laid out a moment later, or before any jump in the page.
(() => {
  "use strict";

  const DELAY = 250; // milliseconds, in which the first frame is painted

  for (const tab of document.querySelectorAll("nav a")) {
    const { hash } = /** @type {HTMLAnchorElement} */ (tab);
    const page = document.getElementById(hash.slice(1));
    const finish = () => page?.classList.remove("opening");
    tab.addEventListener("click", () => {
      page?.classList.add("opening");
      setTimeout(finish, DELAY);
    });
    // Only a history entry that was visited before has a state, with the scroll position to restore.
    addEventListener("popstate", () => (history.state || location.hash !== hash) && finish());
  }
})();
