// Keeps a keyboard's place while the page changes under it, and leads it to the next step:
// an offer to overrule, a card that waits for this seat, or what the game marks with `data-next`.

import { all, on } from "./dom.js";

const CONTROLS = "button:enabled, summary, a[href], input, select, textarea";
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";
let byKeyboard = false;
let last = null; // what had the focus, and what it did then
let trail = []; // the same outside any card, with all that held it
let led = null; // where this module put the focus
let known = null; // the next step when it last looked
let entered = null; // the head of the form that it last saw open

const shown = (element) => element?.checkVisibility() ?? false;
const firstOf = (selector, within) => all(selector, within).find(shown);
const purpose = (element) => element.dataset.act ?? element.dataset.dialog;

function nextStep() {
  const [overrule, card] = [firstOf("[data-insist]"), firstOf(".question.asked")];
  if (overrule || !card) return overrule ?? firstOf("[data-next]");
  return ["[data-faces]", ".primary", CONTROLS].map((each) => firstOf(each, card)).find(Boolean);
}

// An update may hand a button's element to another action, or draw the same control anew.
function survivor() {
  if (!last) return null;
  const { element, did } = last;
  const heirs = [element, document.getElementById(element.getAttribute("id"))];
  const menu = element.closest("details.menu")?.querySelector("summary");
  return [...heirs.filter((each) => each && purpose(each) === did), menu].find(shown);
}

function nearby() {
  const near = trail.filter(shown).map((each) => (each.matches(CONTROLS) ? each : firstOf(CONTROLS, each)));
  return near.find(Boolean) ?? firstOf("nav [aria-current=true]");
}

function lead(control) {
  led = control;
  control?.focus({ preventScroll: true });
  control?.scrollIntoView({ block: "nearest" });
}

// A form starts at its first field, where Enter sends it, rather than at Close.
function enter(dialog) {
  if (dialog.id !== "dialog" || dialog.firstElementChild === entered) return;
  entered = dialog.firstElementChild;
  if (document.activeElement.matches("[autofocus]")) return;
  const first = firstOf("form :is(input, select, textarea, button:not([type=button]))", dialog);
  const radio = first?.type === "radio" && first.form.querySelector(`[name="${first.name}"]:checked`);
  lead(radio || (first ?? firstOf(CONTROLS, dialog)));
}

function keepFocus() {
  if (!byKeyboard) return;
  const dialog = all("dialog[open]").at(-1);
  if (dialog) return enter(dialog);
  const [step, before, here] = [nextStep(), known, document.activeElement];
  const isNew = step && step !== before;
  known = step;
  const lost = here === document.body || !shown(here) || (here === last?.element && purpose(here) !== last.did);
  if (last && lost && document.hasFocus()) return lead((isNew ? step : survivor()) ?? step ?? nearby());
  const busy = here.matches(FIELDS) || here.closest(".question");
  if (isNew && (step.closest("#toast") || (!busy && (here === led || step.closest(".question"))))) lead(step);
}

const attributeFilter = ["hidden", "open", "data-next", "data-act", "data-dialog"];
new MutationObserver(keepFocus).observe(document.body, { subtree: true, childList: true, attributeFilter });

document.addEventListener("pointerdown", () => ([byKeyboard, last, led] = [false, null, null]));
document.addEventListener("keydown", () => {
  if (byKeyboard) return;
  [byKeyboard, known, entered] = [true, nextStep(), document.getElementById("dialog").firstElementChild];
});

on("focusin", "body", (_, { target }) => {
  if (target.closest("dialog")) return;
  last = { element: target, did: purpose(target) };
  if (target.closest(".question, #toast")) return;
  trail = [];
  for (let each = target; !each.matches("main, body"); each = each.parentElement) trail.push(each);
});

const firstIn = (place) => firstOf(`:is(${place}) :is(${CONTROLS})`);
const SKIPS = {
  n: () => nextStep() ?? firstIn("main"),
  r: () => firstIn("#hindsight") ?? firstIn("#latest, #stories") ?? firstOf("[data-show=log]"),
};
on("click", "[data-skip]", (button) => lead(SKIPS[button.dataset.skip]()));

on("keydown", "body", (_, event) => {
  const { key, target } = event;
  // A held key would otherwise answer every card that the focus is led to.
  if (key === "Enter" && event.repeat && target === led) event.preventDefault();
  if (target.closest("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  const menu = target.closest("details.menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (key in SKIPS && !target.matches(FIELDS)) {
    event.preventDefault();
    lead(SKIPS[key]());
  }
});
