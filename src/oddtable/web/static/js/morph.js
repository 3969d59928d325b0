// Brings part of the page up to date without replacing it, so that a half-typed field,
// the focus, an open menu and the scroll position all survive.

const THE_PAGES_OWN = ["open", "aria-busy"];

export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(target, template.content);
}

// A form's `id` property can be shadowed by a field, so ask for the attribute.
const keyOf = (node) => node.getAttribute?.("id") ?? "";
const alike = (one, other) =>
  one.nodeName === other.nodeName &&
  keyOf(one) === keyOf(other) &&
  ["name", "type"].every((each) => one.getAttribute?.(each) === other.getAttribute?.(each));

function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((each) => alike(each, node));
    if (at < 0) return node;
    const [kept] = spare.splice(at, 1);
    update(kept, node);
    return kept;
  });
  spare.forEach((node) => node.remove());
  wanted.forEach((node, at) => {
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // What someone has entered stands until the server says something new about that field.
  const before = [old.defaultValue, old.defaultChecked, old.defaultSelected];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (THE_PAGES_OWN.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  const writing = old === document.activeElement && ["text", "textarea"].includes(old.type);
  if (before[0] !== old.defaultValue && !writing) old.value = old.defaultValue;
  if (before[1] !== old.defaultChecked) old.checked = old.defaultChecked;
  if (before[2] !== old.defaultSelected) old.selected = old.defaultSelected;
}
