// Starts the page: shows the view that the URL names, and polls the data that has no stream.

import { get } from "./api.js";
import { byId } from "./dom.js";
import { readFeeds, startFeeds } from "./feeds.js";
import { drawHealth, drawOutage } from "./health.js";
import { onRoute, route } from "./route.js";
import { search, startSearch } from "./search.js";
import { showTimeline, startTimeline } from "./timeline.js";
import { readWatches } from "./watches.js";
import { startWatchlist } from "./watchlist.js";

const POLL_MS = 4000;
const TITLES = new Map([
  ["watchlist", "Watchlist"],
  ["feeds", "Feeds"],
  ["status", "Status"],
]);

let totals = null;
let isPolling = false;

function show({ entity, view: named }, isNewPage) {
  const view = entity ? "timeline" : TITLES.has(named) ? named : "home";
  document.body.dataset.showing = view;
  for (const section of document.querySelectorAll("[data-view]")) {
    section.hidden = section.dataset.view !== view;
  }
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.setAttribute("aria-current", link.search === `?view=${view}` && "page");
  }
  if (!entity) document.title = TITLES.has(view) ? `${TITLES.get(view)} · Newsline` : "Newsline";
  showTimeline(entity || null);
  if (view === "feeds") readFeeds().catch(drawOutage);
  if (isNewPage) {
    scrollTo(0, 0);
    byId("main").focus({ preventScroll: true });
  }
}

async function readStatus() {
  const status = await get("/v1/status");
  // Listing entities is the most expensive request, so repeat it only when the totals change.
  const now = [status.articles, status.entities, status.events].join();
  if (now !== totals) search();
  totals = now;
  return status;
}

async function poll() {
  if (document.hidden || isPolling) return;
  isPolling = true;
  try {
    const feeds = route().view === "feeds" && readFeeds();
    const [status] = await Promise.all([readStatus(), readWatches(), feeds]);
    drawHealth(status);
  } catch (error) {
    totals = null;
    drawOutage(error);
  } finally {
    isPolling = false;
  }
}

onRoute(show);
startSearch();
startTimeline();
startWatchlist();
startFeeds();
show(route(), false);
poll();
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
