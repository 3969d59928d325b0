// A question from the page itself, drawn from a <template> and put on top of whatever is open.

import { on } from "./dom.js";

// A browser would also close the half-filled form beneath a dialog that opened by itself.
on("keydown", "#paused, .asking", (dialog, event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  dialog.close();
});

// Resolves to the form's data, or to null if the answer is no.
export function ask(template, fill) {
  const dialog = document.getElementById(template).content.firstElementChild.cloneNode(true);
  const form = dialog.querySelector("form");
  fill(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => {
      answer(dialog.returnValue === "yes" ? new FormData(form) : null);
      dialog.remove();
    });
  });
}
