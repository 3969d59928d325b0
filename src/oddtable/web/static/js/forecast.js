// Shows a forecast's figures as they firm up. Closing the stream is what cancels it.

import { morph } from "./morph.js";

const [running, figures, ended] = ["running", "figures", "ended"].map((id) => document.getElementById(id));

function follow() {
  const stream = new EventSource(running.dataset.stream);
  function end(reason) {
    stream.close();
    running.hidden = true;
    ended.textContent = reason || "The forecast is done.";
    ended.className = reason ? "problem" : "unseen";
  }
  stream.addEventListener("figures", (event) => {
    const { html, done } = JSON.parse(event.data);
    morph(figures, html);
    running.querySelector("progress").value = done;
  });
  stream.addEventListener("ended", (event) => end(JSON.parse(event.data)));
  stream.addEventListener("error", () => end("The table cannot be reached. Reload to try again."));
  document.getElementById("stop").addEventListener("click", () => end("Stopped. The margins say how firm these figures are."));
}

if (running) follow();
