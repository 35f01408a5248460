// The entity search. It lists watched names separately, and the busiest while the box is empty.

import { get } from "./api.js";
import { byId, drawRows, element, setText, showText } from "./dom.js";
import { entityLink, go, onRoute, route } from "./route.js";
import { onWatches, watches } from "./watches.js";
import { count, number } from "./wording.js";

const STEP = 40;
const TYPING_MS = 120;

const box = byId("search");
const finder = byId("finder");
let answer = null;
let limit = STEP;
let latestRequest = 0;
let shownRequest = 0;
let typing = null;

export const hasSearchFailed = () => Boolean(answer?.problem);

export async function search() {
  clearTimeout(typing);
  const [request, q] = [++latestRequest, box.value.trim()];
  const show = (found) => {
    if (request < shownRequest || (request < latestRequest && q !== box.value.trim())) return;
    [shownRequest, answer] = [request, { ...found, q }];
    draw();
  };
  try {
    const page = await get("/v1/entities", { q, limit });
    show(page);
    return page;
  } catch (error) {
    show({ entities: [], problem: error.message });
  }
}

// A refresh may overtake this search, so its own result is returned.
async function currentAnswer() {
  return answer?.q === box.value.trim() && !answer.problem ? answer : await search();
}

function drawEntity({ id, name, events, tickers = [], isCurrent }) {
  const labels = {
    "aria-current": isCurrent && "page",
    "aria-label": `${name}, ${count(events, "event")}`,
  };
  const ticker = tickers.length > 0 && element("small", {}, ` ${tickers[0]}`);
  const label = element("span", { title: name }, name, ticker);
  const parts = [label, element("small", {}, number(events))];
  return element("li", {}, entityLink(id, labels, parts));
}

function draw() {
  if (!answer) return;
  const { entities, q, next_page, problem } = answer;
  const hadFocus = finder.contains(document.activeElement);
  const { watchlist } = watches();
  const ids = new Set(watchlist.map((watch) => watch.id));
  const watched = q ? entities.filter(({ id }) => ids.has(id)) : watchlist.slice(0, limit);
  const others = entities.filter(({ id }) => !ids.has(id));
  for (const [list, items] of Object.entries({ watched, found: others })) {
    const rows = items.map((item) => ({ ...item, isCurrent: item.id === route().entity }));
    drawRows(byId(list), rows, drawEntity);
  }
  byId("watched-title").hidden = !watched.length;
  showText(byId("found-title"), others.length > 0 && (q ? "Matches" : "Busiest"));
  byId("more-entities").hidden = !next_page;
  const none = q
    ? `No name contains “${q}”. Press Enter for close matches, or to watch it.`
    : "Names appear here as articles arrive.";
  setText(
    byId("search-note"),
    problem ? `The search failed. ${problem}` : entities.length ? "" : none,
  );
  byId("search-note").className = problem ? "bad" : "quiet";
  if (hadFocus && !finder.contains(document.activeElement)) box.focus();
}

async function openBest(submit) {
  submit.preventDefault();
  const q = box.value.trim();
  if (!q) return;
  const found = await currentAnswer();
  if (found) go(entityLink(found.entities[0]?.id ?? q).href);
  else finder.classList.add("open");
}

async function onKey(key) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key.key];
  if (key.key === "Escape") finder.classList.remove("open");
  if (!step || !key.target.matches("#search, a")) return;
  key.preventDefault();
  await currentAnswer(); // or the focus would go to a name that is about to be replaced
  const stops = [box, ...finder.querySelectorAll("a")];
  const at = stops.indexOf(document.activeElement);
  if (at >= 0) stops[at + step]?.focus();
}

export function startSearch() {
  box.addEventListener("input", () => {
    limit = STEP;
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_MS);
  });
  // On a phone, the list of names is shown only during a search.
  for (const type of ["focus", "input"])
    box.addEventListener(type, () => finder.classList.add("open"));
  byId("main").addEventListener("click", () => finder.classList.remove("open"));
  byId("search-form").addEventListener("submit", openBest);
  byId("more-entities").addEventListener("click", () => {
    limit += 2 * STEP;
    search();
  });
  finder.addEventListener("keydown", onKey);
  addEventListener("keydown", (key) => {
    if (
      key.key !== "/" ||
      key.ctrlKey ||
      key.metaKey ||
      key.target.matches("input, select, textarea")
    )
      return;
    key.preventDefault();
    box.focus();
    box.select();
  });
  onWatches(draw);
  onRoute((_, isNewPage) => {
    if (isNewPage) finder.classList.remove("open");
    draw();
  });
}
