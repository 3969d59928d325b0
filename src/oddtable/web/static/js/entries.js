// The dialog in which one homebrew entry is written, and what its two pages share.

import { all, on } from "./dom.js";
import { valueOf } from "./forms.js";
import { attempt as send } from "./server.js";

const dialog = document.getElementById("dialog");
const children = (element, selector) => all(`:scope > ${selector}`, element);
export const at = (path) => document.body.dataset.base + path;
let save = null;
let busy = false;

// These pages have no stream to reconnect, and what was typed stays for another try.
export async function request(path, body) {
  const text = await send(path, body);
  if (text === null) throw new Error("The table cannot be reached. Try again in a moment.");
  return text;
}

// One request at a time, so that a second tap does nothing twice.
export async function attempt(work, problem = document.getElementById("problem")) {
  if (busy) return;
  busy = true;
  problem.hidden = true;
  try {
    await work();
  } catch (refusal) {
    problem.textContent = refusal.message;
    problem.hidden = false;
  } finally {
    busy = false;
  }
}

// It gives the number of the action.
export async function act(action, args) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return JSON.parse(await request(at("act"), { id, action, args })).action;
}

export function edit(wanted, onSave) {
  return attempt(async () => {
    dialog.innerHTML = await request(at("homebrew/form"), wanted);
    save = onSave;
    dialog.showModal();
    dialog.scrollTop = 0;
    if (!wanted.id && !wanted.data) dialog.querySelector("[data-kind]").focus();
  });
}

function read(record) {
  const data = {};
  for (const own of children(record, "[data-own]")) {
    for (const { name } of all("[data-kind]", own)) data[name] = valueOf(own, name);
  }
  for (const inner of children(record, "[data-record]")) data[inner.dataset.record] = read(inner);
  for (const rows of children(record, "[data-rows]")) {
    data[rows.dataset.rows] = children(rows, "[data-row]").map(read);
  }
  return data;
}

on("submit", "form.entry", (form, event) => {
  event.preventDefault();
  attempt(async () => {
    await save(read(form));
    dialog.close();
  }, form.querySelector(".problem"));
});

on("click", "[data-add-row]", (button) => {
  const blank = button.previousElementSibling;
  blank.before(blank.content.cloneNode(true));
  blank.previousElementSibling.querySelector("[data-kind]").focus();
});

on("click", "[data-remove-row]", (button) => {
  button.closest("[data-rows]").lastElementChild.focus();
  button.closest("[data-row]").remove();
});

on("click", "[data-close]", () => dialog.close());
on("click", "#problem", (problem) => (problem.hidden = true));
