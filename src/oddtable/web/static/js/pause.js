// The pause button. Whoever pressed it sees just what everyone else sees.

import { on } from "./dom.js";
import { actUnnamed } from "./outbox.js";
import { complain, dismiss } from "./toast.js";

const curtain = document.getElementById("paused");
const inForce = () => Number(document.querySelector("[data-paused]")?.dataset.paused ?? 0);
let shown = 0;

export function showPause() {
  const pause = inForce();
  if (!pause) curtain.close();
  else if (pause !== shown && !curtain.open) curtain.showModal();
  shown = pause;
}

on("click", "[data-pause]", () => {
  shown = 0;
  showPause();
  actUnnamed("Pause", "table.pause", {}).catch(complain);
});
on("click", "[data-resume]", () => actUnnamed("Resume play", "table.resume", { pause: inForce() }).catch(complain));
curtain.addEventListener("close", () => curtain.querySelector("#toast") && dismiss());
