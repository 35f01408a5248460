// The timeline view: joins one subscription to the chart, the filters and the listing.

import { Changes } from "./changes.js";
import { Chart } from "./chart.js";
import { byId, setText, showText } from "./dom.js";
import { drawFilters, startFilters } from "./filters.js";
import { drawConnection, drawFacts, drawName } from "./heading.js";
import { showJoins, startJoins } from "./joins.js";
import { Listing } from "./listing.js";
import { isWithin, spanOf } from "./periods.js";
import { refine, route } from "./route.js";
import { during, isMain, matching, ordered, upFrontTest } from "./selection.js";
import { Subscription } from "./subscription.js";
import { addWatch, onWatches, watchOf } from "./watches.js";
import { count } from "./wording.js";

const BATCH_MS = 150; // a burst of updates is drawn once
const QUIET_MS = 3000; // and announced once to a screen reader
const EMPTY = "No current article has events for this name. Events appear here as they arrive.";

const changes = new Changes();
const listing = new Listing();
const chart = new Chart((span) => refine({ from: span?.from, to: span?.to }));
let subscription = null;
let name = null;
let problem = "";
let drawing = null;
let announcing = null;

const listener = {
  state(state, error) {
    drawConnection(state);
    // If a timeline is already displayed, the connection indicator is enough to show the problem.
    problem = subscription.entity ? "" : (error?.message ?? problem);
    drawSteadily();
  },
  read(before) {
    const { entity, events } = subscription;
    problem = "";
    if (before) changes.noteReading(events, before);
    drawName(entity?.name ?? name, entity?.id);
    showJoins(entity?.id);
    drawSteadily();
  },
  updated(update, before) {
    changes.noteUpdate(update, before);
    listing.follow(update.replaced);
    drawing ??= setTimeout(drawSteadily, BATCH_MS);
    announcing ??= setTimeout(announce, QUIET_MS);
  },
};

function announce() {
  announcing = null;
  const news = changes.size ? `${count(changes.size, "event")} changed.` : "An event was removed.";
  setText(byId("announcer"), `Timeline updated. ${news}`);
}

function drawSteadily() {
  clearTimeout(drawing);
  drawing = null;
  if (subscription) listing.steady(draw);
}

function draw(inSight) {
  const { entity } = subscription;
  const events = [...subscription.events.values()];
  const dates = events
    .map((event) => event.date)
    .filter(Boolean)
    .sort();
  const watch = watchOf(entity?.id);
  drawFacts(entity, events.length, dates, watch);
  showText(byId("timeline-problem"), problem || (entity && !events.length && EMPTY));
  byId("watch-entity").hidden = Boolean(watch) || !(entity || problem);
  byId("timeline-body").hidden = !events.length;
  byId("activity").hidden = !dates.length;

  const now = route();
  const zoom = spanOf(...(now.zoom ?? "").split("_"));
  const selected = spanOf(now.from, now.to);
  const span = selected ?? zoom;
  const matched = matching(events, now);
  const { sure, vague } = during(matched, span);
  const all = now.vague ? [...sure, ...vague] : sure;
  const changed = all.filter((event) => changes.has(event.id));

  const charted = during(matched, zoom).sure.filter((event) => event.date);
  const axis = zoom ? dates.filter((date) => isWithin(date, zoom)) : dates;
  const marked = now.zoom === `${now.from}_${now.to}` ? null : selected;
  chart.draw({ dates: axis, events: charted, isMain, span: marked });
  const counts = { "": all.filter(isMain).length, all: all.length, changed: changed.length };
  drawFilters({ span, counts, vague: vague.length, events });
  const listed = ordered(now.show === "changed" ? changed : all, now.order === "oldest");
  const isUpFront = now.show === "all" || now.show === "changed" ? () => true : upFrontTest(all);
  listing.draw({ entity: entity?.id, events: listed, isUpFront, changes }, inSight);
}

// Shows an entity's timeline. Given null, it closes the stream instead.
export function showTimeline(wanted) {
  if (wanted !== name) {
    subscription?.close();
    clearTimeout(announcing);
    changes.clear();
    listing.clear();
    showJoins(null);
    [name, problem, announcing] = [wanted, "", null];
    subscription = name && new Subscription(name, listener);
    if (name) {
      drawName(name);
      drawConnection("loading");
      subscription.read();
    }
  }
  listing.rewind();
  if (name) draw();
}

async function watchEntity() {
  const watched = subscription;
  try {
    await addWatch(watched.entity?.name ?? name, []);
    if (watched === subscription) watched.read();
    byId("main").focus({ preventScroll: true });
  } catch (error) {
    problem = error.message;
    drawSteadily();
  }
}

export function startTimeline() {
  startFilters();
  startJoins(() => subscription?.read());
  onWatches(drawSteadily);
  byId("watch-entity").addEventListener("click", watchEntity);
  byId("seen").addEventListener("click", () => {
    changes.clear();
    refine({ show: route().show === "changed" ? "" : route().show });
    byId("main").focus({ preventScroll: true });
  });
}
