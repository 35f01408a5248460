// The watchlist view: adds and removes names and aliases.

import { byId, drawRows, element, showText } from "./dom.js";
import { onSubmit, removeButton } from "./forms.js";
import { entityLink, onRoute, route } from "./route.js";
import { addWatch, onWatches, removeWatch, watches } from "./watches.js";
import { count } from "./wording.js";

const outcome = byId("watch-outcome");

// Removes a name or one alias. Undoing that watches the name again, with these aliases.
const removal = (removed, name, aliases, done) => async () => {
  await removeWatch(removed);
  return [done, async () => [`Watching ${(await addWatch(name, aliases)).name} as before.`]];
};

function drawAlias(name, alias) {
  const action = removal(alias, name, [alias], `Removed the alias ${alias}.`);
  const button = removeButton({ text: "×", label: `Remove the alias ${alias}` }, action);
  return element("span", { class: "chip" }, alias, button);
}

function drawWatch({ id, name, aliases, events }) {
  const action = removal(id, name, aliases, `No longer watching ${name}.`);
  const button = removeButton({ label: `Stop watching ${name}` }, action);
  const chips = aliases.map((alias) => drawAlias(name, alias));
  const facts = element("p", { class: "quiet" }, count(events, "event"), chips);
  return element("li", {}, element("div", {}, entityLink(id, {}, name), facts), button);
}

function draw() {
  if (route().view !== "watchlist") return;
  const { watchlist, only } = watches();
  const notes = [
    !watchlist.length && "No name is watched yet.",
    only
      ? "Only watched names have timelines."
      : "Every name in the news gets a timeline, watched or not.",
  ];
  showText(byId("watch-note"), notes.filter(Boolean).join(" "));
  drawRows(byId("watches"), watchlist, drawWatch);
}

export function startWatchlist() {
  onWatches(draw);
  onRoute(draw);
  onSubmit(byId("watch-form"), outcome, "Adding…", async ({ name, aliases }) => {
    const spellings = aliases.split("\n").map((alias) => alias.trim());
    const watch = await addWatch(name.trim(), spellings.filter(Boolean));
    return `Watching ${watch.name}.`;
  });
}
