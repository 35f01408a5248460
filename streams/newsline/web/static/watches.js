// The page's copy of the watchlist, which the search, the timeline and the editor share.

import { get, post, remove } from "./api.js";

const PATH = "/v1/watchlist";

const listeners = [];
let current = { watchlist: [], only: false };
let known = null;
let latestRequest = 0;

export const watches = () => current;
export const watchOf = (id) => current.watchlist.find((watch) => watch.id === id);
export const onWatches = (listener) => listeners.push(listener);

export async function readWatches() {
  const request = ++latestRequest;
  const read = await get(PATH);
  if (request !== latestRequest || JSON.stringify(read) === known) return;
  [current, known] = [read, JSON.stringify(read)];
  for (const listener of listeners) listener(current);
}

export async function addWatch(name, aliases) {
  const watch = await post(PATH, { name, aliases });
  await readWatches();
  return watch;
}

export async function removeWatch(nameOrAlias) {
  await remove(PATH, nameOrAlias);
  await readWatches();
}
