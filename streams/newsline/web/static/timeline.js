// The timeline view: joins one subscription to the chart, the filters and the listing.

import { entityPath, get } from "./api.js";
import { Changes } from "./changes.js";
import { Chart } from "./chart.js";
import { byId, drawRows, element, setText, showText } from "./dom.js";
import { onEdit } from "./editing.js";
import { drawFilters, startFilters, zoomOf } from "./filters.js";
import { drawConnection, drawExports, drawFacts, drawName } from "./heading.js";
import { showJoins } from "./joins.js";
import { Listing } from "./listing.js";
import { isRealPeriod, isWithin, spanName, spanOf } from "./periods.js";
import { entityLink, onLeave, redirect, refine, restorePlace, route } from "./route.js";
import { datesOf, during, isMain, matching, ordered, textOf, upFrontTest } from "./selection.js";
import { Subscription } from "./subscription.js";
import { toast } from "./toast.js";
import { addWatch, onWatches, watches, watchOf } from "./watches.js";
import { count } from "./wording.js";

const BATCH_MS = 150; // a burst of updates is drawn once
const QUIET_MS = 3000; // and announced once to a screen reader
const EMPTY = "No current article has events for this name. Events appear here as they arrive.";
const NO_CHART = "The chart appears once all events have loaded";

const changes = new Changes();
const listing = new Listing();
const chart = new Chart((span) => refine({ from: span?.from, to: span?.to, vague: "" }));
let subscription = null;
let name = null;
let shownEntity = null;
let hidden = [];
let spellings = null; // of the watchlist, which decides where a name leads
let wasLoading = false;
let hiddenReading = null; // the request in flight
let problem = null;
let drawing = null;
let announcing = null;

const listener = {
  state(state, error) {
    drawConnection(state);
    // If a timeline is already displayed, the connection indicator is enough to show the problem.
    problem = subscription.entity ? null : (error ?? problem);
    drawSteadily();
  },
  read(before) {
    const { entity, events } = subscription;
    const isOther = entity && shownEntity && entity.id !== shownEntity.id;
    if (isOther) followJoin(entity);
    [problem, shownEntity] = [null, entity ?? shownEntity];
    if (before && !isOther) changes.noteReading(events, before);
    if (wasLoading) changes.clear(); // a part of a timeline cannot be compared with the new one
    wasLoading = Boolean(subscription.loading);
    drawName(entity?.name ?? name);
    showJoins(entity?.id);
    readHidden();
    drawSteadily();
  },
  view: () => viewOf(route()),
  loaded(events) {
    events.forEach(textOf); // or the first letter of a text filter would have to wait for them all
    wasLoading = Boolean(subscription.loading);
    if (!wasLoading) readHidden();
    drawSteadily();
  },
  updated(update, before) {
    changes.noteUpdate(update, before, Boolean(subscription.loading));
    listing.follow(update.replaced);
    if (update.withdrawn?.length || hidden.length) readHidden();
    // Events that leave without a correction may have gone to a timeline that this one has joined.
    if (!subscription.events.size && !update.withdrawn?.length) subscription.read();
    drawing ??= setTimeout(drawSteadily, BATCH_MS);
    announcing ??= setTimeout(announce, QUIET_MS);
  },
};

// The address keeps its name, so that the page comes back if the alias is removed.
function followJoin(entity) {
  toast(`This name now leads to the timeline of ${entity.name}.`);
  changes.clear();
  listing.clear();
  hidden = [];
}

// The server reads the whole timeline for this, so it waits for the loading, and for its last call.
async function readHidden() {
  const asked = subscription;
  if (!asked?.entity || asked.loading) return;
  if (hiddenReading?.asked === asked) return void (hiddenReading.isOutdated = true);
  const reading = (hiddenReading = { asked });
  // An outage is reported elsewhere.
  const found = await get(`${entityPath(asked.entity.id)}/edits`).catch(() => null);
  if (reading === hiddenReading) hiddenReading = null;
  if (reading.isOutdated) readHidden();
  if (!found || asked !== subscription || !(hidden.length || found.events.length)) return;
  hidden = found.events.filter((event) => event.hidden);
  drawSteadily();
}

function announce() {
  announcing = null;
  setText(byId("announcer"), `Timeline updated. ${count(changes.size, "event")} changed.`);
}

function drawSteadily() {
  clearTimeout(drawing);
  drawing = null;
  if (!subscription) return;
  listing.steady(draw);
  returnToPlace();
}

function returnToPlace() {
  if (!subscription.entity) return;
  const isReady = (place) => !subscription.loading || listing.hasRowsFor(place);
  restorePlace((place) => listing.restore(place), isReady);
}

function drawProblem(isEmpty) {
  const close = Object.entries(problem?.close ?? {});
  const text = close.length
    ? `There is no timeline for “${name}”. Did you mean:`
    : problem?.message;
  showText(byId("problem-text"), text || (isEmpty && EMPTY));
  drawRows(byId("close-names"), close, ([id, own]) => element("li", {}, entityLink(id, {}, own)));
  byId("timeline-problem").hidden = byId("problem-text").hidden;
}

function periodsOf(now) {
  const zoom = spanOf(...(now.zoom ?? "").split("_"));
  const selected = spanOf(now.from, now.to);
  return { zoom, selected, span: selected ?? zoom };
}

function viewOf(now) {
  const { span } = periodsOf(now);
  // The address may name a day such as 31 February, which the server would refuse.
  const isReal = span && [span.from, span.to].every(isRealPeriod);
  return { ...(isReal && span), order: now.order === "oldest" ? "oldest" : "newest" };
}

function draw(inSight) {
  const { entity, loading } = subscription;
  const isLoading = Boolean(loading);
  const events = [...subscription.events.values()];
  const dates = isLoading ? null : datesOf(events);
  const watch = watchOf(entity?.id);
  drawFacts(entity, loading?.total ?? events.length, dates, watch);
  byId("progress").hidden = !isLoading;
  if (isLoading) Object.assign(byId("progress"), { max: loading.total, value: events.length });
  drawProblem(entity && !events.length && !hidden.length);
  byId("watch-entity").hidden = Boolean(watch) || !(entity || problem);
  byId("timeline-body").hidden = !(events.length || hidden.length || changes.gone.size);
  byId("activity").hidden = !(isLoading || dates.length);

  const now = route();
  const { zoom, selected, span } = periodsOf(now);
  const inSpan = ({ sure, vague }) => (now.vague ? [...sure, ...vague] : sure);
  const passing = (some) => inSpan(during(matching(some, now), span));
  const matched = matching(events, now);
  const near = during(matched, span);
  const all = inSpan(near);
  const away = passing(hidden.filter(({ id }) => !subscription.events.has(id)));
  const gone = passing([...changes.gone.values()]).map(
    (one) => away.find(({ id }) => id === one.id) ?? one,
  );
  const changed = [...all.filter((event) => changes.has(event.id)), ...gone];

  if (isLoading) chart.draw({ dates: [], events: [], absence: NO_CHART });
  else {
    const charted = during(matched, zoom).sure.filter((event) => event.date);
    const axis = zoom ? dates.filter(([date]) => isWithin(date, zoom)) : dates;
    const marked = now.zoom === zoomOf(now) ? null : selected;
    chart.draw({ dates: axis, events: charted, isMain, span: marked, zoom });
  }
  const main = all.filter(isMain).length;
  const counts = { "": main, all: all.length, changed: changed.length, hidden: away.length };
  drawFilters({ span, counts, vague: near.vague.length, events, isLoading });
  drawFilteredExports(entity, now, span, !now.show && main > 0 && (isLoading || main < all.length));

  const reached = (some) => (isLoading ? some.filter(loading.reachOf(viewOf(now))) : some);
  const listed = { changed, hidden: away }[now.show] ?? reached([...all, ...gone]);
  const isLeading = Object.hasOwn(counts, now.show || "none")
    ? () => true
    : upFrontTest(reached(all));
  const isUpFront = (event) => changes.has(event.id) || isLeading(event);
  const shown = { entity: entity?.id, events: ordered(listed, now.order === "oldest") };
  listing.draw({ ...shown, isUpFront, changes, isLoading }, inSight);
}

function drawFilteredExports(entity, { text, status, type }, span, isMainOnly) {
  const described = [isMainOnly && "main events", type, status, text && `“${text}”`];
  described.push(span && `dates that may fall in ${spanName(span)}`);
  const filters = { main: isMainOnly && "true", type, status, text, ...span };
  drawExports(entity?.id, filters, described.filter(Boolean));
}

// Shows an entity's timeline. Given null, it closes the stream instead.
export function showTimeline(wanted) {
  if (wanted !== name) {
    subscription?.close();
    clearTimeout(announcing);
    changes.clear();
    listing.clear();
    showJoins(null);
    [name, shownEntity, hidden, problem, announcing] = [wanted, null, [], null, null];
    wasLoading = false;
    subscription = name && new Subscription(name, listener);
    if (name) {
      drawName(name);
      drawConnection("loading");
      subscription.read();
    }
  }
  listing.rewind();
  if (!name) return;
  draw();
  returnToPlace();
}

function noteWatches() {
  const before = spellings;
  spellings = JSON.stringify(watches().watchlist.map(({ id, aliases }) => [id, aliases]));
  if (before && before !== spellings) subscription?.read();
  drawSteadily();
}

async function watchEntity() {
  try {
    await addWatch(subscription.entity?.name ?? name, []);
    byId("main").focus({ preventScroll: true });
  } catch (error) {
    toast(error.message, { tone: "bad" });
  }
}

export function startTimeline() {
  startFilters();
  onWatches(noteWatches);
  onEdit(readHidden);
  onLeave(() => (subscription ? listing.place : {}));
  byId("watch-entity").addEventListener("click", watchEntity);
  byId("seen").addEventListener("click", () => {
    changes.clear();
    redirect({ show: route().show === "changed" ? "" : route().show });
    byId("main").focus({ preventScroll: true });
  });
}
