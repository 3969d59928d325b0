// A table's page. The server renders everything; this only sends taps and shows what comes back.

import { listen } from "./connection.js";
import { all, on } from "./dom.js";
import "./filter.js";
import "./focus.js";
import { labelRollButtons, savedInputs, seenIn, valueOf, valuesOf } from "./forms.js";
import "./map.js";
import { morph } from "./morph.js";
import { answersOrAMoment, justTapped, sendLeftovers } from "./outbox.js";
import { lookAtPanes } from "./panes.js";
import { showPause } from "./pause.js";
import { send } from "./sending.js";
import { request } from "./server.js";
import { follow, overruled } from "./steps.js";
import { complain, dismiss } from "./toast.js";

const [dialog, cited] = ["dialog", "cited"].map((id) => document.getElementById(id));
const argsOf = (element) => element.dataset.args && JSON.parse(element.dataset.args);
const keyboard = matchMedia("(min-width: 60rem) and (pointer: fine)");
let sheet = null;
let begun = null; // the sheet that was last shown, since another is shown from its top
let asked = false; // for a sheet that may be on its way
let showing = null;
let draft = null; // a form of several pages, kept until it is sent in case it is closed by mistake
let pressed = "";

// By the time that a tap is answered, another form or menu may be open.
function tidying() {
  const [shown, menus] = [dialog.firstElementChild, all("details.menu[open]")];
  return () => {
    if (dialog.firstElementChild === shown) dialog.close();
    menus.forEach((menu) => (menu.open = false));
  };
}

async function open(where, path, body) {
  try {
    const name = JSON.stringify([path, body]);
    const html = draft?.name === name ? null : await request(path, body);
    if (where === dialog) dismiss();
    if (html === null) where.replaceChildren(...draft.parts);
    else where.innerHTML = html;
    where.dataset.name = name;
    all("form", where).forEach(follow);
    if (!where.open) where.showModal();
    where.scrollTop = 0;
    where.querySelector("[autofocus]")?.focus();
  } catch (refusal) {
    complain(refusal);
  }
}

function showSheet() {
  const sheets = all("[data-sheet-of]");
  if (!asked && !sheets.some((each) => each.dataset.sheetOf === sheet)) sheet = sheets[0]?.dataset.sheetOf;
  sheets.forEach((each) => (each.hidden = each.dataset.sheetOf !== sheet));
  for (const tab of all("#sheets [data-sheet]")) tab.ariaPressed = tab.dataset.sheet === sheet;
  if (sheet !== begun) document.getElementById("sheets").scrollTop = 0;
  begun = sheet;
}

function showPanels(panels, catchingUp) {
  const known = new Set(all(".question, .sheet, [data-news], #stories .story"));
  // A character that a player makes must not take the GM away from the sheet in hand.
  const reading = document.querySelector(".gm #sheets:not([aria-busy])") && !justTapped();
  for (const [id, html] of Object.entries(panels)) {
    morph(document.getElementById(id), html);
    document.getElementById(id).removeAttribute("aria-busy");
  }
  const arrived = (selector) => all(selector).find((each) => !known.has(each));
  if (!asked && !reading) sheet = arrived(".sheet")?.dataset.sheetOf ?? sheet;
  asked &&= !("sheets" in panels);
  showSheet();
  showPause();
  labelRollButtons();
  arrived("[data-news]")?.scrollIntoView({ block: "nearest" });
  if (arrived("#stories .story") && justTapped()) document.getElementById("stories").scrollTop = 0;
  const card = arrived(".question.asked");
  const answered = [...known].some((each) => each.matches(".question") && !each.isConnected);
  // A change of pane is no reason to take the focus, which on a phone raises its keyboard.
  if (card || answered || !catchingUp) focusFaces();
  // When cards pile up, the one that takes the keys stays in sight.
  if (card || answered) (document.activeElement.closest(".question") ?? card)?.scrollIntoView({ block: "nearest" });
}

// A tap's result can outrun its answer, and until that comes the button ignores a second tap.
function showWithAnswers(...news) {
  showing = Promise.allSettled([showing, answersOrAMoment()]).then(() => showPanels(...news));
}

// The GM can type the faces at once, unless that would take the keys from something else.
function focusFaces() {
  if (keyboard.matches) all("[data-at-a-keyboard]").forEach((fold) => (fold.open = true));
  const typing = document.activeElement.matches("textarea, select, input:not([type=checkbox], [type=radio]), .question :focus-visible");
  if (typing || document.querySelector("dialog[open]")) return;
  document.querySelector(".asked .real[open] [data-faces]")?.focus({ preventScroll: true });
}

on("input", "form:has([data-page])", (form) => (draft = { name: dialog.dataset.name, form, parts: [...dialog.children] }));

// A double click's first half may slide another button under its second.
document.addEventListener("click", (event) => {
  const { act, dialog: form } = event.target.closest("[data-act], [data-dialog]")?.dataset ?? {};
  const meant = act ?? form ?? "";
  if (event.detail > 1 && meant && meant !== pressed) event.stopImmediatePropagation();
  else pressed = meant;
}, true);

on("click", "[data-act]", (button) => {
  send(button, button.dataset.act, argsOf(button), { done: tidying(), repeats: !!button.closest(".stepper") });
});
on("click", "[data-dialog]", (button) => {
  const args = argsOf(button);
  // An action found by searching from a sheet is most likely meant for that sheet.
  if ("forSheet" in button.dataset && document.body.dataset.pane === "sheets" && sheet) {
    Object.assign(args, { character: sheet, creature: sheet });
  }
  open(dialog, button.dataset.dialog, args);
});
on("click", "[data-cite]", (button) => open(cited, `cited?ids=${encodeURIComponent(button.dataset.cite)}`));
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("click", "[data-show]", async (button) => {
  const pane = (document.body.dataset.pane = button.dataset.show);
  all("nav [data-show]").forEach((tab) => (tab.ariaCurrent = tab.dataset.show === pane));
  lookAtPanes();
  const rules = document.getElementById("rules");
  if (pane === "rules" && !rules.firstChild) rules.innerHTML = await request("rules").catch((refusal) => (complain(refusal), ""));
});
on("click", "[data-sheet]", (button) => {
  [sheet, asked] = [button.dataset.sheet, !!document.querySelector("#sheets[aria-busy]")];
  showSheet();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (dialog.querySelector("#toast")) dismiss();
  // A closed dialog's field keeps the focus until the next frame.
  if (dialog.contains(document.activeElement)) document.activeElement.blur();
  focusFaces();
});

on("keydown", "body", (_, event) => {
  if (event.key !== "/" || event.target.matches("input, textarea, select") || event.target.closest("dialog[open]") || dialog.open) return;
  event.preventDefault();
  open(dialog, "search");
});

on("submit", "form[data-action]", (form, event) => {
  event.preventDefault();
  const args = valuesOf(form);
  if (event.submitter?.name) args[event.submitter.name] = event.submitter.value;
  const tidyAway = tidying();
  const done = () => {
    if (draft?.form === form) draft = null;
    all("[data-once]", form).forEach((input) => (input.value = ""));
    if ("clears" in form.dataset) clear(form);
    else tidyAway();
  };
  send(form, form.dataset.action, args, { done, seen: seenIn(form, args), insisting: overruled(form) });
});

// Secrecy stays as it was set, lest the next note go out in the open.
function clear(form) {
  const secret = form.elements.secret?.checked;
  form.reset();
  if (secret) form.elements.secret.checked = true;
}

on("submit", "form[data-corrects]", (form, event) => {
  event.preventDefault();
  send(form, "log.correct", { action: Number(form.dataset.corrects), args: valuesOf(form) }, { done: tidying() });
});

// Later choices may depend on this one, as a character's weapons do.
on("change", "form[data-source] [data-kind=one]:not([data-saved])", async (input) => {
  const html = await request(input.form.dataset.source, valuesOf(input.form)).catch(complain);
  if (!html || !dialog.contains(input)) return;
  // Only a choice above a field can say whose it is. Otherwise, what was first seen there stands.
  const above = (field) => input.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_PRECEDING;
  const typed = valuesOf(input.form);
  const kept = savedInputs(input.form).filter((field) => above(field) && field.name in typed);
  const seen = kept.map((field) => field.dataset.saved);
  dismiss();
  morph(dialog, html);
  kept.forEach((field, at) => (field.dataset.saved = seen[at]));
});

on("change", "form[data-question] [data-kind]", (input) => {
  if (["text", "prose"].includes(input.dataset.kind)) return;
  const values = { [input.name]: valueOf(input.form, input.name) };
  send(input, "question.draft", { question: input.form.dataset.question, values }, { repeats: true });
});

on("submit", "form[data-question]", (form, event) => {
  event.preventDefault();
  const choice = event.submitter?.dataset.choice;
  send(form, "question.answer", {
    question: form.dataset.question,
    values: choice ? { choice } : valuesOf(form, false),
    faces: form.querySelector("[data-faces]")?.value.trim() || null,
    always: form.querySelector("[data-always]")?.checked ?? false,
  });
});

showSheet();
showPause();
focusFaces();
lookAtPanes();
listen(showWithAnswers);
sendLeftovers();
