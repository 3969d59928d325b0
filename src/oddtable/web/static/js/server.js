// Requests to the table. Each is safe to repeat.

import { reconnect } from "./connection.js";

export class Refusal extends Error {
  constructor(message, { allowable = false, breaches = [], clashes = [] } = {}) {
    super(message);
    Object.assign(this, { allowable, breaches, clashes });
  }
}

export class Unreachable extends Refusal {}

const [TIMEOUT, PERSISTENCE] = [10_000, 3000];
const PASSING_TROUBLE = [502, 503, 504]; // a proxy with no server, or a server with no database
export const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Null unless the whole answer came in time.
async function exchange(path, body) {
  const timer = new AbortController();
  const timeout = setTimeout(() => timer.abort(), TIMEOUT);
  const options = { headers: { "X-CSRFToken": document.body.dataset.csrf }, signal: timer.signal };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  try {
    const response = await fetch(path, options);
    const { ok, status } = response;
    return PASSING_TROUBLE.includes(status) ? null : { ok, status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timeout);
  }
}

// The token's cookie may have gone since the page was loaded. A fresh page brings a new pair.
async function withFreshToken(path, body) {
  const page = await exchange(".");
  if (!page?.ok) return page;
  const fresh = new DOMParser().parseFromString(page.text, "text/html");
  document.body.dataset.csrf = fresh.body.dataset.csrf;
  return exchange(path, body);
}

function refusalIn(text) {
  try {
    const said = JSON.parse(text);
    return new Refusal(said.error, said);
  } catch {
    return new Refusal("The server failed.");
  }
}

// The answer's text, or null if nobody knows whether the request arrived.
export async function attempt(path, body) {
  let answer = await exchange(path, body);
  if (body && answer?.status === 403) answer = await withFreshToken(path, body);
  if (answer && !answer.ok) throw refusalIn(answer.text);
  return answer?.text ?? null;
}

export async function request(path, body) {
  const until = Date.now() + PERSISTENCE;
  do {
    const text = await attempt(path, body);
    if (text !== null) return text;
    await sleep(750);
  } while (Date.now() < until);
  reconnect();
  throw new Unreachable("The table cannot be reached. Try again in a moment.");
}
