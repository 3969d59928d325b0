// A form of several pages, which follows what has been picked and checks each page as it is left.

import { all, on } from "./dom.js";
import { valueOf, valuesOf } from "./forms.js";
import { Refusal, request } from "./server.js";
import { complain, dismiss } from "./toast.js";

// `{"race": "human", "twos": 5}` holds for a human with five of `twos` ticked.
function holds(form, condition) {
  return Object.entries(JSON.parse(condition)).every(([name, wanted]) => {
    const value = valueOf(form, name);
    return (Array.isArray(value) ? value.length : value) === wanted;
  });
}

export function follow(form) {
  for (const part of all("[data-if]", form)) part.hidden = !holds(form, part.dataset.if);
  for (const part of all("[data-unless]", form)) part.hidden = holds(form, part.dataset.unless);
  for (const output of all("[data-count]", form)) {
    const { count: name, want, most } = output.dataset;
    const picked = all("input:checked", form).filter((input) => input.name === name);
    const sum = picked.reduce((total, input) => total + Number(input.dataset.weight ?? 1), 0);
    output.value = `${sum} of ${sum > want || want === "0" ? most : want}`;
    output.className = sum > most ? "over" : sum >= want ? "met" : "";
  }
}
on("change", "form", follow);

// Someone went past a limit on purpose, so the finished form needs the GM's leave.
export const overruled = (form) => !!form.querySelector("[data-overruled]");

// The rules do the checking. `data-check` stands in for later pages, and `data-heeds` names
// the one rule that matters where a stand-in might break another.
async function objection(form, page) {
  if (!page.dataset.check) return null;
  const args = { ...valuesOf(form), ...JSON.parse(page.dataset.check) };
  const refusal = await request("rehearse", args).then(() => null, (refused) => refused);
  if (!refusal?.allowable) return refusal;
  const settled = all("[data-overruled]", form).map((each) => each.dataset.overruled).join(" ");
  const reasons = refusal.breaches
    .filter(({ reason, rule }) => !settled.includes(reason) && (page.dataset.heeds ?? rule) === rule)
    .map(({ reason }) => reason);
  return reasons.length ? new Refusal(reasons.join(" "), { allowable: true }) : null;
}

function show(pages, page) {
  dismiss();
  pages.forEach((each) => (each.hidden = each !== page));
  page.closest("dialog").scrollTop = 0;
  page.querySelector("h3").focus();
}

on("click", "[data-turn]", async (button) => {
  const [pages, page] = [all("[data-page]", button.form), button.closest("[data-page]")];
  const step = Number(button.dataset.turn);
  const turn = () => show(pages, pages[pages.indexOf(page) + step]);
  if (step < 0) return turn();
  if (!all("input", page).every((input) => input.reportValidity())) return;
  delete page.dataset.overruled;
  const refusal = await objection(button.form, page);
  if (!refusal) return turn();
  complain(refusal, () => {
    page.dataset.overruled = refusal.message;
    turn();
  });
});

// Enter turns the page, where the browser would send the whole form.
on("keydown", "[data-page] input", (input, event) => {
  const next = input.closest("[data-page]").querySelector("[data-turn='1']");
  if (event.key !== "Enter" || !next) return;
  event.preventDefault();
  next.click();
});
