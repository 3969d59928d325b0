// The creatures that were read. Each card holds its entry until the GM adds them.

import { all, on } from "./dom.js";
import { act, at, attempt, edit, request } from "./entries.js";

const add = document.getElementById("add");
const entryOf = (card) => JSON.parse(card.dataset.entry);
const kept = () => all(".found").filter((card) => card.querySelector("[data-keep]").checked);

// What the GM has done to each card outlasts a new reading of the text, under the entry as read.
const DRAFTS = at("paste");
const drafts = new Map(JSON.parse(sessionStorage.getItem(DRAFTS) ?? "[]"));
const draftOf = new Map();

function keepDrafts() {
  for (const [card, draft] of draftOf) draft.ticks = all("input", card).map((box) => box.checked);
  try {
    sessionStorage.setItem(DRAFTS, JSON.stringify([...drafts]));
  } catch {
    sessionStorage.removeItem(DRAFTS); // no room: the cards still hold everything
  }
}

function takeUpDrafts() {
  const cards = all(".found");
  if (!cards.length && !document.querySelector(".pasted").value) drafts.clear();
  const twins = new Map();
  for (const card of cards) {
    const { entry } = card.dataset;
    twins.set(entry, (twins.get(entry) ?? 0) + 1);
    const key = twins.get(entry) + entry;
    const draft = drafts.get(key) ?? { attacks: [] };
    drafts.set(key, draft);
    draftOf.set(card, draft);
    if (draft.checked) show(card, draft.checked);
    draft.ticks?.forEach((ticked, place) => (all("input", card)[place].checked = ticked));
    for (const button of all("[data-attack]", card)) {
      if (draft.attacks.includes(button.dataset.attack)) button.remove();
    }
  }
}

function count() {
  keepDrafts();
  if (!add) return;
  const ticked = kept().length;
  add.disabled = !ticked;
  add.textContent = ticked ? `Add ${ticked} to the bestiary` : "Nothing is ticked";
}

function show(card, checked) {
  card.dataset.entry = JSON.stringify(checked.data);
  card.ariaLabel = checked.name;
  for (const part of all("[data-shows]", card)) part.textContent = checked[part.dataset.shows];
  card.querySelector("[data-corrected]").hidden = false;
}

async function correct(card, data, ...attacks) {
  const draft = draftOf.get(card);
  draft.checked = JSON.parse(await request(at("paste/check"), data));
  draft.attacks.push(...attacks);
  show(card, draft.checked);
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
    await correct(card, entry, button.dataset.attack);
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
    const action = await act("homebrew.add", { entries });
    sessionStorage.removeItem(DRAFTS);
    location.assign(at(`homebrew?did=${action}`));
  }),
);

takeUpDrafts();
count();
