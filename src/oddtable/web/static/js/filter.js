// A search box over a list that is already on the page.

import { all, on } from "./dom.js";

on("input", "[data-filter]", (box) => {
  const list = box.closest("[data-filtered]");
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  const holds = (element) => words.every((word) => element.textContent.toLowerCase().includes(word));
  for (const item of all("[data-item]", list)) {
    item.hidden = !holds(item);
    item.classList.toggle("named", words.length > 0 && holds(item.firstElementChild));
  }
  for (const group of all("[data-group]", list)) {
    group.hidden = !group.querySelector("[data-item]:not([hidden])");
    group.open = words.length > 0;
  }
  list.querySelector("[data-nothing]").hidden = !!list.querySelector("[data-item]:not([hidden])");
});

on("keydown", "[data-filter]", (box, event) => {
  if (event.key !== "Enter") return;
  const list = box.closest("[data-filtered]");
  (list.querySelector("button.named") ?? list.querySelector("button:not([hidden])"))?.click();
  event.preventDefault();
});
