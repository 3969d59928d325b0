// A tap is kept, and sent again under the same id, until the table has answered it.

import { ask } from "./ask.js";
import { comesBack, expectNews, reconnect, showWaiting, whenOnline } from "./connection.js";
import { Refusal, attempt, sleep } from "./server.js";
import { complain } from "./toast.js";

const STALE = 2 * 60_000; // by then play has moved on, so a tap goes only if it is still wanted
const [RESEND, SLOW, MOMENT] = [2000, 3000, 1000];
// The table knows a repeated id only from the same seat.
const SHELF = `tap ${location.pathname} ${document.body.dataset.seat} `;
const unanswered = new Set();
let queue = Promise.resolve();
let [stuck, answeredAt] = [false, 0];

function newTap(label, body) {
  // Plain HTTP is no secure context, so there is no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { label, at: Date.now(), order: unanswered.size, body: { id, ...body } };
}

// Storage only carries taps over a reload, so play goes on where a browser refuses it.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function count() {
  stuck &&= unanswered.size > 0;
  showWaiting(stuck ? unanswered.size : 0);
}

async function confirm(tap) {
  await whenOnline();
  const wanted = await ask("late-tap", (form) => (form.querySelector("q").textContent = tap.label));
  if (!wanted) throw new Refusal(`“${tap.label}” was not sent again.`);
  tap.at = Date.now();
}

function worry() {
  if (!stuck) reconnect();
  stuck = true;
  count();
}

async function deliver(tap) {
  try {
    for (;;) {
      if (Date.now() - tap.at > STALE) await confirm(tap);
      const sentAt = Date.now();
      const slow = setTimeout(worry, SLOW);
      const answer = await attempt("act", tap.body).finally(() => clearTimeout(slow));
      if (answer !== null) {
        answeredAt = Date.now();
        return expectNews(sentAt);
      }
      worry();
      await Promise.race([sleep(RESEND), comesBack()]);
    }
  } finally {
    stored((shelf) => shelf.removeItem(SHELF + tap.body.id));
    unanswered.delete(tap);
    count();
  }
}

// One at a time, so that a choice cannot arrive after the roll that it was made for.
function enqueue(tap) {
  unanswered.add(tap);
  count();
  const sent = queue.then(() => deliver(tap));
  queue = sent.catch(() => {});
  return sent;
}

export function act(action, args, insist = false, { label = "Your last tap", seen } = {}) {
  const tap = newTap(label, { action, args, insist, seen });
  stored((shelf) => shelf.setItem(SHELF + tap.body.id, JSON.stringify(tap)));
  return enqueue(tap);
}

// It waits behind nothing, and leaves no trace in this browser's storage.
export function actUnnamed(label, action, args) {
  const tap = newTap(label, { action, args });
  unanswered.add(tap);
  return deliver(tap);
}

export const answersOrAMoment = () => unanswered.size && Promise.race([queue, sleep(MOMENT)]);
export const justTapped = () => unanswered.size > 0 || Date.now() - answeredAt < SLOW;

export function sendLeftovers() {
  const shelved = (shelf) => Object.keys(shelf).filter((key) => key.startsWith(SHELF)).map((key) => JSON.parse(shelf[key]));
  for (const tap of (stored(shelved) ?? []).sort((a, b) => a.at - b.at || a.order - b.order)) {
    enqueue(tap).catch(complain);
  }
}
