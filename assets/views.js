// Keeps the chosen views in the address. The panels of one group, such as "region", show the same view.
(() => {
  "use strict";

  const blocks = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".views")]);

  /** @param {Element} label */
  const buttonOf = (label) => /** @type {HTMLInputElement} */ (label.querySelector("input"));

  /** @param {HTMLElement} block */
  const keyOf = (block) => `view.${block.dataset.group || buttonOf(block).name}`;

  function showChosen() {
    for (const block of blocks) {
      const labels = [...block.querySelectorAll(":scope > label")];
      const chosen = address.get(keyOf(block));
      buttonOf(labels.find((label) => label.textContent === chosen) ?? labels[0]).checked = true;
    }
  }

  /** @param {HTMLElement} block @param {Element} label */
  function choose(block, label) {
    const isDefault = !label.previousElementSibling && !block.dataset.group;
    address.set(keyOf(block), isDefault ? "" : (label.textContent ?? ""));
    showChosen();
    buttonOf(label).checked = true; // Two views may have one title.
  }

  for (const block of blocks)
    for (const label of block.querySelectorAll(":scope > label")) {
      label.addEventListener("change", () => {
        const top = label.getBoundingClientRect().top;
        choose(block, label);
        scrollBy(0, label.getBoundingClientRect().top - top); // Panels above it may have changed height.
      });
      label.nextElementSibling?.addEventListener("reveal", (event) => {
        const mayChoose = /** @type {CustomEvent} */ (event).detail || !address.get(keyOf(block));
        if (mayChoose && !buttonOf(label).checked) choose(block, label);
      });
    }
  address.watch(showChosen);

  // A site's long list shows its first rows until this box is cleared.
  for (const box of document.querySelectorAll(".roster > label")) {
    const button = buttonOf(box);
    const key = `${box.closest("[id]")?.id}.rows`;
    button.addEventListener("change", () => address.set(key, button.checked ? "" : "all"));
    address.watch(() => (button.checked = !address.get(key)));
  }
})();
