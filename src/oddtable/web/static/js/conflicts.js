// Someone else changed the same field since the form was opened. Both values are shown.

import { ask } from "./ask.js";

function draw(clash) {
  const part = document.getElementById("clash").content.firstElementChild.cloneNode(true);
  part.querySelector("legend").textContent = clash.label;
  for (const side of ["theirs", "yours"]) part.querySelector(`[data-${side}]`).textContent = clash[side];
  if (clash.kind !== "prose") part.querySelector("[value=both]").parentElement.remove();
  for (const input of part.querySelectorAll("input")) input.name = clash.name;
  return part;
}

// The edit to send instead, or null to go back to the form.
export async function settle(clashes, edit) {
  const choices = await ask("conflict", (form) => form.querySelector("[data-clashes]").append(...clashes.map(draw)));
  if (!choices) return null;
  const [args, seen] = [{ ...edit.args }, { ...edit.seen }];
  for (const { name, saved } of clashes) {
    seen[name] = saved;
    if (choices.get(name) === "both") args[name] = `${saved}\n${args[name]}`;
    if (choices.get(name) === "theirs") [args, seen].forEach((each) => delete each[name]);
  }
  return { args, seen };
}
