// A table's side page, such as the journal, follows the table only to tell of a pause.

const notice = document.getElementById("side-pause");
let stream;

// A browser allows few connections to one host, so a hidden tab gives its own up.
function follow() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource(notice.dataset.stream);
  stream.addEventListener("gone", () => stream.close());
  stream.addEventListener("panels", (event) => {
    const { pause } = JSON.parse(event.data).panels;
    if (pause !== undefined) notice.firstElementChild.hidden = !pause.trim();
  });
}

document.addEventListener("visibilitychange", follow);
window.addEventListener("pageshow", follow);
