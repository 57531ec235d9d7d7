// Shows what the address names, wherever it is folded away, and keeps views of one group in step.
(() => {
  "use strict";

  /** @param {Element} view @returns {HTMLInputElement | null | undefined} */
  const buttonOf = (view) => view.previousElementSibling?.querySelector("input");

  /** @param {Element} target */
  function unfold(target) {
    for (let /** @type {Element | null} */ at = target; at; at = at.parentElement) {
      if (at instanceof HTMLDetailsElement) at.open = true;
      if (at instanceof HTMLElement) at.hidden = false;
      const button = at.matches(".view") ? buttonOf(at) : null;
      if (button) button.checked = true;
    }
  }

  function followAddress() {
    const target = document.getElementById(location.hash.slice(1));
    const page = target?.closest(".page") ?? document.querySelector(".page");
    for (const tab of document.querySelectorAll("nav a")) {
      if (tab.getAttribute("href") === `#${page?.id}`) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    if (!target) return;
    unfold(target);
    target.scrollIntoView();
  }

  /** Choosing a view chooses its namesakes. @param {Event} event */
  function chooseNamesakes({ target }) {
    const label = target instanceof HTMLInputElement ? target.closest(".views > label") : null;
    const group = label?.parentElement?.dataset.group;
    if (!label || !group) return;
    const top = label.getBoundingClientRect().top;
    for (const other of document.querySelectorAll(`.views[data-group="${group}"] > label`)) {
      const button = other.querySelector("input");
      if (button && other.textContent === label.textContent) button.checked = true;
    }
    scrollBy(0, label.getBoundingClientRect().top - top); // panels above it may have changed height
  }

  addEventListener("hashchange", followAddress);
  document.addEventListener("change", chooseNamesakes);
  followAddress();
})();
