// The list of a table's homebrew.

import { all, on } from "./dom.js";
import { act, at, attempt, edit, request } from "./entries.js";
import "./filter.js";

// In place, so that a long list keeps its scroll, its search and its open sections.
async function show(action) {
  const html = await request(at(`homebrew?did=${action}`));
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("shelves");
  const words = document.getElementById("search").value;
  for (const section of all("details", fresh)) section.open = document.getElementById(section.id).open;
  document.getElementById("shelves").replaceWith(fresh);
  if (!words) return;
  const search = Object.assign(document.getElementById("search"), { value: words, hidden: false });
  search.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-edit]", (button) => {
  const wanted = JSON.parse(button.dataset.edit);
  edit(wanted, async (data) => show(await act("homebrew.add", { entries: [{ ...wanted, data }] })));
});

on("click", "[data-act]", (button) =>
  attempt(async () => show(await act(button.dataset.act, JSON.parse(button.dataset.args)))),
);
