// The watchlist view: adds and removes names and aliases.

import { byId, drawRows, element, showText } from "./dom.js";
import { onSubmit, removeButton } from "./forms.js";
import { entityLink, onRoute, route } from "./route.js";
import { addWatch, onWatches, removeWatch, watches } from "./watches.js";
import { count } from "./wording.js";

const outcome = byId("watch-outcome");

function drawAlias(alias) {
  const button = removeButton(
    { text: "×", label: `Remove the alias ${alias}`, outcome },
    async () => {
      await removeWatch(alias);
      return `Removed the alias ${alias}.`;
    },
  );
  return element("span", { class: "chip" }, alias, button);
}

function drawWatch({ id, name, aliases, events }) {
  const question = aliases.length && `Stop watching ${name}, and forget its aliases?`;
  const button = removeButton({ label: `Stop watching ${name}`, question, outcome }, async () => {
    await removeWatch(id);
    return `No longer watching ${name}.`;
  });
  const facts = element("p", { class: "quiet" }, count(events, "event"), aliases.map(drawAlias));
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
    const spellings = aliases.split(",").map((alias) => alias.trim());
    const watch = await addWatch(name.trim(), spellings.filter(Boolean));
    return `Watching ${watch.name}.`;
  });
}
