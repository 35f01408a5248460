// Builds and updates elements. Strings always become text nodes, so an article cannot add markup.

export const byId = (id) => document.getElementById(id);

const isShown = (child) => child || child === 0;

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(isShown));
  return node;
}

// Writing the same text again would make a screen reader repeat it.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function showText(node, text) {
  setText(node, text || "");
  node.hidden = !text;
}

export function outwardLink(address, text) {
  if (!/^https?:\/\//i.test(address ?? "")) return element("span", {}, text);
  return element("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, text);
}

// Makes `nodes` the parent's children. It leaves correctly placed nodes alone, because a moved node
// loses its focus and text selection.
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = next.nextElementSibling;
    else parent.insertBefore(node, next);
  }
}

const drawnFrom = new WeakMap();

// Redraws the rows whose item changed. Focus returns to the control with the same `data-key`.
export function drawRows(parent, items, draw) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const old = new Map([...parent.children].map((row) => [drawnFrom.get(row), row]));
  const rows = items.map((item) => {
    const source = JSON.stringify(item);
    const row = old.get(source) ?? draw(item);
    old.delete(source);
    drawnFrom.set(row, source);
    return row;
  });
  arrange(parent, rows);
  if (focused && !parent.contains(document.activeElement)) {
    parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

// Runs `change`, then scrolls so that the first of `nodes` in sight stays where it was on screen.
export function keepInPlace(nodes, change) {
  const top = (node) => node.getBoundingClientRect().top;
  const marks = [...nodes].map((node) => [node, top(node)]).filter(([, at]) => at > 0);
  const before = scrollY;
  change();
  const mark = marks.find(([node]) => node.isConnected);
  if (mark && before > 0 && scrollY === before) scrollBy(0, top(mark[0]) - mark[1]);
}
