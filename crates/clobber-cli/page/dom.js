// Making elements. Text from the user or the server only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== null && child !== undefined));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces the children, and gives the focus back to the one with the same `data-key`. If that
// is gone, the focus stays nearby.
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  parent.replaceChildren(...children);
  if (!key) return;
  const all = [...parent.querySelectorAll("[data-key]")];
  (all.find((element) => element.dataset.key === key) ?? all[0] ?? byId("undo")).focus({ preventScroll: true });
}

export function showError(message) {
  byId("error").textContent = message ? `Error: ${message}` : "";
  byId("error").hidden = !message;
}

export function save(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function showDialog(title, content, onSave) {
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(content);
  byId("dialog-save").onclick = onSave;
  byId("dialog").showModal();
}
