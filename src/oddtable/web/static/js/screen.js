// The Big screen. Nobody can scroll a TV, so each part is drawn as large as fits its frame.

import { listen } from "./connection.js";
import { all } from "./dom.js";
import { morph } from "./morph.js";

// A few steps and no sliding scale, so that a small change seldom resizes everything.
const ZOOMS = [1.4, 1.25, 1.1, 1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.5, 0.4];
const framed = matchMedia("(orientation: landscape)");

function fit() {
  for (const part of all("[data-fits]")) {
    const frame = part.parentElement;
    for (const zoom of framed.matches ? ZOOMS : [1]) {
      part.style.zoom = zoom;
      if (frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth) break;
    }
  }
}

function showPanels(panels) {
  for (const [id, html] of Object.entries(panels)) morph(document.getElementById(id), html);
  fit();
}

const resized = new ResizeObserver(fit);
all(".frame").forEach((frame) => resized.observe(frame));
listen(showPanels);
