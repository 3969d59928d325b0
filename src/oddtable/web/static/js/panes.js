// Only the panes in sight are kept up to date. One that comes into sight is busy until it is.

import { follow } from "./connection.js";
import { all } from "./dom.js";

const panes = all("#table, #sheets, #stories");
let followed = panes; // a page comes with all of them

export function lookAtPanes() {
  const inSight = panes.filter((pane) => pane.getClientRects().length);
  for (const pane of inSight) if (!followed.includes(pane)) pane.setAttribute("aria-busy", "true");
  followed = inSight;
  follow(`stream?panes=${inSight.map((pane) => pane.id)}`);
}

// A wide window shows the log beside the others.
const resized = new ResizeObserver(lookAtPanes);
panes.forEach((pane) => resized.observe(pane));
