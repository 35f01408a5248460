// Starts the page: shows the view that the URL names, and polls the data that has no stream.

import { get } from "./api.js";
import { refreshBrief, showBrief, startBrief } from "./brief.js";
import { refreshDeadLetters, startDeadLetters } from "./deadletters.js";
import { byId } from "./dom.js";
import { readFeeds, startFeeds } from "./feeds.js";
import { drawHealth, drawOutage, drawSignedOut } from "./health.js";
import { onRoute, restorePlace, route } from "./route.js";
import { hasSearchFailed, search, startSearch } from "./search.js";
import { showTimeline, startTimeline } from "./timeline.js";
import { readWatches } from "./watches.js";
import { startWatchlist } from "./watchlist.js";

const POLL_MS = 4000;
const SILENCE_MS = 6000; // a paused server or Redis refuses nothing: it just never answers
const SILENT = new Error("Newsline is not answering, so what you see may be out of date.");
const TITLES = new Map([
  ["brief", "Brief"],
  ["watchlist", "Watchlist"],
  ["feeds", "Feeds"],
  ["status", "Status"],
]);

let position = null; // in the log of all updates, when the names and the brief were last read
let isPolling = false;
let isSignedOut = false;

const viewOf = ({ entity, view }) => (entity ? "timeline" : TITLES.has(view) ? view : "brief");

function show(now, isNewPage) {
  const view = viewOf(now);
  const isNewView = document.body.dataset.showing !== view;
  document.body.dataset.showing = view;
  for (const section of document.querySelectorAll("[data-view]")) {
    section.hidden = section.dataset.view !== view;
  }
  for (const link of document.querySelectorAll(".masthead nav a")) {
    const named = new URLSearchParams(link.search).get("view") ?? "brief";
    link.setAttribute("aria-current", named === view && "page");
  }
  if (view !== "timeline") document.title = `${TITLES.get(view)} · Newsline`;
  showTimeline(now.entity || null);
  showBrief(view === "brief" ? now : null);
  if (isNewPage) {
    scrollTo(0, 0);
    byId("main").focus({ preventScroll: true });
  }
  if (isNewView && !["brief", "timeline"].includes(view)) poll();
}

async function readAll(view) {
  const feeds = view === "feeds" && readFeeds();
  const [status] = await Promise.all([get("/v1/status"), readWatches(), feeds]);
  if (status.position !== position || hasSearchFailed()) search();
  refreshBrief(status.position !== position);
  position = status.position;
  drawHealth(status);
  if (view === "status") await refreshDeadLetters(status);
}

async function poll() {
  if (document.hidden || isPolling || isSignedOut) return;
  isPolling = true;
  const view = viewOf(route());
  const silence = setTimeout(() => drawOutage(SILENT), SILENCE_MS);
  try {
    await readAll(view);
    if (view === viewOf(route()) && !["brief", "timeline"].includes(view)) restorePlace();
  } catch (error) {
    position = null;
    isSignedOut = error.status === 401; // asking on would make the browser prompt again and again
    if (isSignedOut) drawSignedOut();
    else drawOutage(error);
  } finally {
    clearTimeout(silence);
    isPolling = false;
  }
  if (view !== viewOf(route())) poll();
}

onRoute(show);
startSearch();
search();
startBrief();
startTimeline();
startWatchlist();
startFeeds();
startDeadLetters(poll);
show(route(), false);
poll();
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
