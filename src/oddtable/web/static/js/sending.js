// Sends what a button or a form asks for, and sees it through to an answer.

import { settle } from "./conflicts.js";
import { on } from "./dom.js";
import { changesAnything } from "./forms.js";
import { act } from "./outbox.js";
import { complain, dismiss } from "./toast.js";

const retyped = new WeakSet();
on("input", "form[aria-busy=true]", (form) => retyped.add(form));

function labelOf(source) {
  const words = (element) => element?.ariaLabel ?? element?.textContent.trim();
  const about = source.closest(".question, dialog")?.querySelector("h2");
  const button = source.matches("button") ? source : source.querySelector("button:not([type=button], [data-choice])");
  return [...new Set([words(about), words(button)])].filter(Boolean).join(": ");
}

async function deliver(source, action, edit, insisting) {
  try {
    await act(action, edit.args, insisting, { label: labelOf(source), seen: edit.seen });
    return true;
  } catch (refusal) {
    if (!refusal.clashes?.length) throw refusal;
    const settled = await settle(refusal.clashes, edit);
    if (!settled) return false;
    Object.assign(edit, settled);
    return !changesAnything(source, edit.args) || deliver(source, action, edit, insisting);
  }
}

// A second tap while the first is on its way would do the thing twice, unless it `repeats`.
export async function send(source, action, args, options = {}) {
  const { done, seen, repeats, insisting = false } = options;
  if (source.hasAttribute("aria-busy")) return;
  if (!repeats) source.setAttribute("aria-busy", "true");
  dismiss();
  const edit = { args, seen };
  try {
    // An answer can take long, and what has been typed meanwhile must not be cleared away.
    if ((await deliver(source, action, edit, insisting)) && !retyped.has(source)) done?.();
  } catch (refusal) {
    complain(refusal, () => send(source, action, edit.args, { ...options, seen: edit.seen, insisting: true }));
  } finally {
    source.removeAttribute("aria-busy");
    retyped.delete(source);
  }
}
