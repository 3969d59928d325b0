// The creatures that were read. Each card holds its entry until the GM adds them.

import { all, on } from "./dom.js";
import { act, at, attempt, edit, request } from "./entries.js";

const add = document.getElementById("add");
const entryOf = (card) => JSON.parse(card.dataset.entry);
const kept = () => all(".found").filter((card) => card.querySelector("[data-keep]").checked);

function count() {
  if (!add) return;
  const ticked = kept().length;
  add.disabled = !ticked;
  add.textContent = ticked ? `Add ${ticked} to the bestiary` : "Nothing is ticked";
}

async function correct(card, data) {
  const checked = JSON.parse(await request(at("paste/check"), data));
  card.dataset.entry = JSON.stringify(checked.data);
  card.ariaLabel = checked.name;
  for (const part of all("[data-shows]", card)) part.textContent = checked[part.dataset.shows];
  card.querySelector("[data-keep]").checked = true;
  count();
}

on("click", "[data-correct]", (button) => {
  const card = button.closest(".found");
  edit({ kind: "foes", data: entryOf(card) }, (data) => correct(card, data));
});

on("click", "[data-attack]", (button) =>
  attempt(async () => {
    const card = button.closest(".found");
    const entry = entryOf(card);
    entry.foe.items = [...Object.values(entry.foe.items ?? {}), JSON.parse(button.dataset.attack)];
    await correct(card, entry);
    card.querySelector("[data-correct]").focus();
    button.remove();
  }),
);

on("click", "[data-tick]", (button) => {
  for (const box of all("[data-keep]")) {
    if (box.offsetParent) box.checked = button.dataset.tick === "all";
  }
  count();
});

on("change", ".found input", (box) => {
  if (box.dataset.entering && box.checked) box.closest(".found").querySelector("[data-keep]").checked = true;
  count();
});

on("click", "#add", () =>
  attempt(async () => {
    const entries = kept().map((card) => ({
      kind: "foes",
      data: entryOf(card),
      entering: Number(card.querySelector("[data-entering]:checked")?.dataset.entering ?? 0),
    }));
    location.assign(at(`homebrew?did=${await act("homebrew.add", { entries })}`));
  }),
);

count();
