// Talking to the table: requests that are safe to repeat, and the stream of panels.

export class Refusal extends Error {
  constructor(message, allowable = false, breaches = []) {
    super(message);
    this.allowable = allowable;
    this.breaches = breaches;
  }
}

const TRIES = 4;
const PASSING_TROUBLE = [502, 503, 504]; // a proxy with no server, or a server with no database
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

export async function request(path, body) {
  const options = { headers: { "X-CSRFToken": document.body.dataset.csrf } };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  for (let tried = 1; ; tried++) {
    const response = await fetch(path, options).catch(() => null);
    if (response?.ok) return response.text();
    if (response && !PASSING_TROUBLE.includes(response.status)) {
      const said = await response.json().catch(() => ({ error: "The server failed." }));
      throw new Refusal(said.error, said.allowable, said.breaches);
    }
    if (tried === TRIES) throw new Refusal("The table cannot be reached. Try again in a moment.");
    await pause(500 * tried);
  }
}

let queue = Promise.resolve();

// One at a time, so that a choice cannot arrive after the roll that it was made for.
export function act(action, args, insist = false) {
  // Plain HTTP is no secure context, so there is no crypto.randomUUID.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const sent = queue.then(() => request("act", { id, action, args, insist }));
  queue = sent.catch(() => {});
  return sent;
}

export function listen(onPanels, onOnline) {
  let stream;
  function connect() {
    stream?.close();
    // A browser allows few connections to one host, so a hidden tab gives its own up.
    if (document.hidden) return;
    const opened = (stream = new EventSource("stream"));
    opened.addEventListener("panels", (event) => {
      onOnline(true);
      onPanels(JSON.parse(event.data));
    });
    opened.addEventListener("gone", () => {
      opened.close();
      location.reload();
    });
    opened.addEventListener("error", () => {
      onOnline(false);
      if (opened.readyState === EventSource.CLOSED) setTimeout(connect, 2000);
    });
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
