// Keeps the view, the entity and the filters in the URL, and the reader's place with each history
// entry, so that Back, reload and bookmarks work.

import { address } from "./api.js";
import { element } from "./dom.js";
import { recall, remember } from "./storage.js";

const REWRITE_MS = 200; // browsers throttle a page that rewrites its URL on every keystroke

const listeners = [];
const describers = [];
const read = () => Object.fromEntries(new URLSearchParams(location.search));
const newEntry = () => ({ key: `place ${Date.now()} ${Math.random()}` });
let current = read();
let entry = history.state ?? newEntry();
let place = recall("sessionStorage", entry.key); // until a view has restored it
let delayed = null;
let typedIn = null;
let rewrite = null;

history.scrollRestoration = "manual"; // the browser would try before the events have loaded
history.replaceState(entry, "");

export const route = () => current;
export const onRoute = (listener) => listeners.push(listener);

// `describe` returns what a view needs, besides the scroll position, to look the same again.
export const onLeave = (describe) => describers.push(describe);

// A view calls this once it has its data. `restore` gets what `describe` returned. While
// `isReady` refuses that, the place is kept for a later call, unless the reader has moved on.
export function restorePlace(restore = () => {}, isReady = () => true) {
  const saved = place;
  delayed = saved && !isReady(saved) ? saved : null;
  if (delayed) return;
  place = null;
  if (!saved) return;
  restore(saved);
  scrollTo(0, saved.y);
}

export function entityLink(id, attributes, ...children) {
  const href = address("/", { entity: id });
  return element("a", { href, "data-route": true, "data-key": id, ...attributes }, ...children);
}

function write() {
  clearTimeout(rewrite);
  rewrite = null;
  history.replaceState(entry, "", address("/", current));
}

function leave() {
  const described = describers.map((describe) => describe());
  if (!place) remember("sessionStorage", entry.key, Object.assign({ y: scrollY }, ...described));
}

function push(href) {
  if (rewrite) write();
  leave();
  if (new URL(href, location).href !== location.href) {
    history.pushState((entry = newEntry()), "", href);
  }
  [current, place, typedIn] = [read(), null, null];
}

function announce(isNewPage) {
  for (const listener of listeners) listener(current, isNewPage);
}

// Each change is a step for Back, but all the keystrokes in one `field` are a single step.
export function refine(changes, field = null) {
  if (field && field === typedIn) {
    current = { ...current, ...changes };
    rewrite ??= setTimeout(write, REWRITE_MS);
  } else push(address("/", { ...current, ...changes }));
  typedIn = field;
  announce(false);
}

// Corrects the address without a step for Back.
export function redirect(changes) {
  current = { ...current, ...changes };
  write();
  announce(false);
}

export function go(href) {
  push(href);
  announce(true);
}

addEventListener("pagehide", leave);

for (const type of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(type, () => place === delayed && (place = null), { passive: true });
}

addEventListener("popstate", ({ state }) => {
  clearTimeout(rewrite);
  leave();
  history.replaceState((entry = state ?? newEntry()), "");
  [current, place, typedIn, rewrite] = [read(), recall("sessionStorage", entry.key), null, null];
  announce(false);
});

addEventListener("click", (click) => {
  const link = click.target.closest?.("a[data-route]");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  click.preventDefault();
  go(link.href);
});
