// A refusal, with the offer to overrule it where the rules allow that.

import { comesBack } from "./connection.js";
import { on } from "./dom.js";
import { Unreachable } from "./server.js";

const toast = document.getElementById("toast");
let [shown, insist] = [null, null];

export function complain(refusal, overrule) {
  shown = refusal;
  if (refusal instanceof Unreachable) comesBack().then(() => shown === refusal && dismiss());
  insist = refusal.allowable ? overrule : null;
  toast.querySelector("p").textContent = refusal.message;
  toast.querySelector("[data-insist]").hidden = !insist;
  // Everything outside an open dialog is inert.
  (document.querySelector("#paused[open]") ?? document.querySelector("#dialog[open]") ?? document.body).append(toast);
  toast.hidden = false;
}

export function dismiss() {
  toast.hidden = true;
  document.body.append(toast);
}

on("click", "[data-dismiss]", dismiss);
on("click", "[data-insist]", () => insist());
