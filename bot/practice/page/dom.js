// Building elements. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

// `tag` may carry classes, as in "div.embed". Empty children are left out.
export function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (key === "role" || key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

// Redraws only the items that changed, so that focus, selection and loaded pictures survive.
export function reconcile(parent, items, draw) {
  const stale = new Map([...parent.children].map((child) => [child.drawnFrom, child]));
  const wanted = items.map((item) => {
    const source = JSON.stringify(item);
    const child = stale.get(source) ?? Object.assign(draw(item), { drawnFrom: source });
    stale.delete(source);
    return child;
  });
  for (const child of stale.values()) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

// A modal dialog that a tap outside closes, and that leaves nothing behind.
export function showDialog(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog && !dialog.querySelector("form")) {
      event.preventDefault();
      dialog.close();
    }
  });
  document.body.append(dialog);
  dialog.showModal();
}
