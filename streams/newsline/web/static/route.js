// Keeps the view, the entity and the filters in the URL, so that Back and bookmarks work.

import { address } from "./api.js";
import { element } from "./dom.js";

const REWRITE_MS = 200; // browsers throttle a page that rewrites its URL on every keystroke

const listeners = [];
const read = () => Object.fromEntries(new URLSearchParams(location.search));
let current = read();
let rewrite = null;

export const route = () => current;
export const onRoute = (listener) => listeners.push(listener);

export function entityLink(id, attributes, ...children) {
  const href = address("/", { entity: id });
  return element("a", { href, "data-route": true, "data-key": id, ...attributes }, ...children);
}

function write() {
  clearTimeout(rewrite);
  rewrite = null;
  history.replaceState(null, "", address("/", current));
}

function announce(isNewPage) {
  for (const listener of listeners) listener(current, isNewPage);
}

// A filter change replaces the history entry, so that Back leads to the previous entity.
export function refine(changes) {
  current = { ...current, ...changes };
  rewrite ??= setTimeout(write, REWRITE_MS);
  announce(false);
}

export function go(href) {
  if (rewrite) write();
  if (href !== location.href) history.pushState(null, "", href);
  current = read();
  announce(true);
}

addEventListener("popstate", () => {
  clearTimeout(rewrite);
  rewrite = null;
  current = read();
  announce(false);
});

addEventListener("click", (click) => {
  const link = click.target.closest?.("a[data-route]");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  click.preventDefault();
  go(link.href);
});
