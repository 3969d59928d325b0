// Moves tokens on a map: pick one up and choose a cell, or drag it there. Keys work as taps do.
//
//   [data-map]    holds the rest. Its value names the argument that takes the cell's id.
//   [data-token]  has data-move and perhaps data-place, each `[action, args]`, and data-near,
//                 the cells to highlight. A checked [data-freely] in the map picks data-place.
//   [data-cell]   holds a [data-drop] button, which shows while a token is held.

import { all, on } from "./dom.js";
import { act } from "./outbox.js";
import { complain, dismiss } from "./toast.js";

const DRAG_FROM = 8; // pixels, so that an unsteady tap is still a tap
let held = null; // the id of a token's button, which outlives the button itself
let drag = null;
let dragEnded = -Infinity;

// The server may redraw the map while a token is held.
const redraws = new MutationObserver(paint);

function hold(id) {
  held = id;
  paint();
}

function paint() {
  redraws.disconnect();
  const token = held && document.getElementById(held);
  const map = token?.closest("[data-map]");
  const near = token?.dataset.near.split(" ") ?? [];
  all("[data-token]").forEach((each) => (each.ariaPressed = each === token));
  for (const drop of all("[data-drop]")) {
    const cell = drop.closest("[data-cell]");
    drop.hidden = !map?.contains(cell) || cell.contains(token);
    drop.toggleAttribute("data-near", near.includes(cell.dataset.cell));
  }
  if (map) redraws.observe(map, { subtree: true, childList: true, attributeFilter: ["aria-pressed"] });
  else held = null;
}

async function send(action, args, insisting = false) {
  dismiss();
  await act(action, args, insisting).catch((refusal) => complain(refusal, () => send(action, args, true)));
}

function putDown(cell) {
  const token = document.getElementById(held);
  const map = cell.closest("[data-map]");
  hold(null);
  if (!token || !map.contains(token) || cell.contains(token)) return;
  const freely = map.querySelector("[data-freely]:checked") && token.dataset.place;
  const [action, args] = JSON.parse(freely || token.dataset.move);
  send(action, { ...args, [map.dataset.map]: cell.dataset.cell });
}

// The token's button is made anew in its new cell, and the keys should go with it.
function focusOnArrival(id, cell) {
  const arrival = new MutationObserver(() => {
    const token = document.getElementById(id);
    if (!cell.contains(token)) return;
    arrival.disconnect();
    if (document.activeElement === document.body || cell.closest("[data-map]").contains(document.activeElement)) token.focus();
  });
  arrival.observe(cell, { subtree: true, childList: true });
  document.getElementById(id)?.focus();
}

on("click", "[data-token]", (token, event) => {
  if (event.timeStamp - dragEnded < 50) return;
  hold(held === token.id ? null : token.id);
  const byKeys = event.detail === 0;
  if (held && byKeys) {
    const map = token.closest("[data-map]");
    (map.querySelector("[data-drop][data-near]") ?? map.querySelector("[data-drop]:not([hidden])"))?.focus();
  }
});

on("click", "[data-drop]", (drop, event) => {
  const [id, cell] = [held, drop.closest("[data-cell]")];
  putDown(cell);
  if (event.detail === 0) focusOnArrival(id, cell);
});

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function middleOf(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

on("keydown", "[data-map]", (map, event) => {
  if (!held) return;
  if (event.key === "Escape") {
    document.getElementById(held).focus();
    hold(null);
  } else if (event.key in ARROWS) {
    event.preventDefault();
    const [[across, down], [x, y]] = [ARROWS[event.key], middleOf(event.target)];
    const ahead = all("[data-drop]:not([hidden])", map)
      .map((drop) => {
        const [dx, dy] = [middleOf(drop)[0] - x, middleOf(drop)[1] - y];
        return { drop, along: dx * across + dy * down, aside: Math.abs(dx * down + dy * across) };
      })
      .filter((each) => each.along > DRAG_FROM);
    ahead.sort((one, other) => one.along + 4 * one.aside - (other.along + 4 * other.aside))[0]?.drop.focus();
  }
});

const cellUnder = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-cell]");

on("pointerdown", "[data-token]", (token, event) => {
  if (event.isPrimary && event.button === 0) drag = { token, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  if (!drag.ghost) {
    if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_FROM) return;
    hold(drag.token.id);
    drag.ghost = Object.assign(document.createElement("div"), { className: `${drag.token.className} dragged`, ariaHidden: true });
    drag.ghost.append(...drag.token.cloneNode(true).childNodes);
    document.body.append(drag.ghost);
  }
  drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  const cell = cellUnder(event);
  all("[data-cell]").forEach((each) => each.toggleAttribute("data-over", each === cell));
});

function letGo(event) {
  const ghost = drag?.ghost;
  drag = null;
  if (!ghost) return;
  ghost.remove();
  dragEnded = event.timeStamp;
  all("[data-over]").forEach((each) => each.removeAttribute("data-over"));
  const cell = event.type === "pointerup" && cellUnder(event);
  if (cell) putDown(cell);
  else hold(null);
}
document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);
