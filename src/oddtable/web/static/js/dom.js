export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Panels come and go, so every listener lives on the document.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const found = event.target.closest?.(selector);
    if (found) handle(found, event);
  });
}
