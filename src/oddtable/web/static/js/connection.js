// The stream of panels, and the notice that says when the table is out of reach.

import { all } from "./dom.js";
import { assembler } from "./panels.js";

// In milliseconds. The server beats every 15 seconds.
const [SILENCE, CONNECTING, AFTER_A_TAP, GRACE, RETRY] = [22_000, 8000, 5000, 2000, 1000];
const notice = document.getElementById("offline");
const returns = new EventTarget();
let [online, waiting, heardAt] = [true, 0, 0];
let stream, showPanels;
let address = "stream";
// By the wall clock, since timers stand still while a phone sleeps.
let due = {};

function tell() {
  const taps = waiting === 1 ? "1 tap is waiting" : `${waiting} taps are waiting`;
  const state = online ? "The table is slow to answer." : "Offline. Trying to reconnect…";
  const words = waiting ? `${state} ${taps} to be sent.` : online ? "" : state;
  if (notice.textContent !== words) notice.textContent = words;
  notice.hidden = !words;
  // A dialog covers the notice, so it repeats it.
  for (const dialog of all("dialog")) dialog.dataset.notice = words;
}

export function showWaiting(taps) {
  waiting = taps;
  tell();
}

export const comesBack = () => new Promise((go) => returns.addEventListener("back", go, { once: true }));
export const whenOnline = async () => online || comesBack();

function setOnline(now) {
  const back = now && !online;
  online = now;
  tell();
  if (back) returns.dispatchEvent(new Event("back"));
}

function heard() {
  heardAt = Date.now();
  due = { retry: heardAt + SILENCE };
  setOnline(true);
}

function connect() {
  stream?.close();
  // A browser allows few connections to one host, so a hidden tab gives its own up.
  due = document.hidden ? {} : { retry: Date.now() + CONNECTING };
  if (document.hidden) return;
  const opened = (stream = new EventSource(address));
  const assemble = assembler();
  let catchingUp = true; // a stream starts with every panel, whether or not it has changed
  opened.addEventListener("open", () => (due.retry = Date.now() + SILENCE));
  opened.addEventListener("beat", heard);
  opened.addEventListener("panels", (event) => {
    heard();
    showPanels(assemble(JSON.parse(event.data)), catchingUp);
    catchingUp = false;
  });
  opened.addEventListener("gone", leave);
  opened.addEventListener("error", async () => {
    const refused = opened.readyState === EventSource.CLOSED;
    opened.close();
    due = { retry: Date.now() + (refused ? 3 * RETRY : RETRY) };
    setOnline(false);
    const page = refused && (await fetch(".", { method: "HEAD" }).catch(() => null));
    if ([403, 404].includes(page?.status)) leave();
  });
}

// The page itself explains why the seat is gone.
function leave() {
  stream.close();
  due = {};
  location.reload();
}

// A connection can die without a word, so after any doubt only a new one is trusted.
export function reconnect() {
  connect();
  if (!document.hidden) due.offline = Date.now() + GRACE;
}

export function follow(wanted) {
  if (wanted === address) return;
  address = wanted;
  if (stream) reconnect();
}

export function expectNews(since) {
  if (heardAt < since) due.doubt ??= Date.now() + AFTER_A_TAP;
}

function watch() {
  const now = Date.now();
  if (now > due.retry || now > due.offline) setOnline(false);
  if (now > due.retry) connect();
  else if (now > due.doubt) reconnect();
}

export function listen(onPanels) {
  showPanels = onPanels;
  for (const type of ["visibilitychange", "resume"]) document.addEventListener(type, reconnect);
  for (const type of ["online", "offline"]) window.addEventListener(type, reconnect);
  window.addEventListener("pageshow", (event) => event.persisted && reconnect());
  setInterval(watch, 250);
  connect();
}
