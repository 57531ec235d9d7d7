// The button that copies the summary, as Markdown, for a ticket.
(() => {
  "use strict";

  const text = document.querySelector("textarea#summary-text");
  const panel = document.querySelector(".verdict")?.closest(".panel");
  if (!(text instanceof HTMLTextAreaElement) || !panel) return;

  const button = document.createElement("button");
  button.className = "copy";
  button.textContent = "Copy summary";
  panel.prepend(button);

  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text.value);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy summary"), 2000);
    } catch {
      // A page on plain HTTP, or in a sandbox, may not write to the clipboard.
      panel.append(text);
      text.hidden = false;
      text.select();
      button.textContent = "Press Ctrl-C to copy";
    }
  });
})();
