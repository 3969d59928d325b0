// Reading forms, and the controls inside them.

import { all, on } from "./dom.js";

function changed(input) {
  if (input.options) return !input.selectedOptions[0]?.defaultSelected;
  if (["checkbox", "radio"].includes(input.type)) return input.checked !== input.defaultChecked;
  return input.value !== input.defaultValue;
}

export function valueOf(form, name) {
  const inputs = all("[data-kind]", form).filter((input) => input.name === name);
  const [first] = inputs;
  const ticked = inputs.filter((input) => input.checked).map((input) => input.value);
  switch (first.dataset.kind) {
    case "flag": return first.checked;
    case "many": return ticked;
    case "number": return first.value === "" ? null : Number(first.value);
    case "one": return (first.options ? first.value : ticked[0]) || null;
    default: return first.value;
  }
}

// Untouched fields are left out, so that two people editing one sheet keep both their changes.
export function valuesOf(form, alsoMarked = true) {
  const sent = all("[data-kind]", form).filter(
    (input) => changed(input) || (alsoMarked && "send" in input.dataset),
  );
  return Object.fromEntries(sent.map((input) => [input.name, valueOf(form, input.name)]));
}

export const savedInputs = (form) => all("[data-saved]", form);

// What the form showed in the fields that these values overwrite.
export function seenIn(form, values) {
  const overwritten = savedInputs(form).filter((input) => input.name in values);
  return Object.fromEntries(overwritten.map((input) => [input.name, JSON.parse(input.dataset.saved)]));
}

// Its other arguments only say what is being edited, unless they were touched.
export const changesAnything = (form, args) =>
  all("[data-kind]", form).some((input) => input.name in args && changed(input)) ||
  savedInputs(form).some((input) => input.name in args);

function announce(input, type) {
  input.dispatchEvent(new Event(type, { bubbles: true }));
}

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  announce(input, "change");
});

on("click", "[data-face]", (key) => {
  const input = key.form.querySelector("[data-faces]");
  const faces = input.value.split(/[\s,]+/).filter(Boolean);
  input.value = (key.dataset.face ? [...faces, key.dataset.face] : faces.slice(0, -1)).join(" ");
  announce(input, "input");
});

export function labelRollButtons() {
  for (const button of all("[data-roll]")) {
    button.textContent = button.form.querySelector("[data-faces]").value.trim() ? "Use these dice" : "Roll";
  }
}
on("input", "[data-faces]", labelRollButtons);

on("change", "[data-exclusive] input", (input) => {
  for (const other of all("input", input.closest("[data-exclusive]"))) {
    if (other !== input) other.checked = false;
  }
});
