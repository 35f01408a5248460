// The brief view: what is new across the watched names, with its filters and exports.

import { address, get } from "./api.js";
import { filtersOf, readBrief } from "./briefreading.js";
import { BriefRows } from "./briefrows.js";
import { byId, drawRows, element, keepInPlace, setText, showText } from "./dom.js";
import { onEdit } from "./editing.js";
import { drawMenu } from "./menu.js";
import { localDay, momentName, periodName } from "./periods.js";
import { onLeave, refine, restorePlace, route } from "./route.js";
import { toast } from "./toast.js";
import { continueVisit, endVisit, marksOf, newTo } from "./visits.js";
import { onWatches, watches } from "./watches.js";
import { capitalised, count, number } from "./wording.js";

const TYPING_MS = 250;
const SUGGESTIONS = 8;
const FILES = { markdown: "Markdown", html: "HTML file", text: "Plain text", csv: "CSV" };
const TYPED = { "brief-words": "text", "brief-party": "party", since: "since", until: "until" };
const ASKED = ["period", "since", "until", "name", "party", "text", "starred"];
const NO_FILTERS = { name: "", party: "", text: "", starred: "", types: "" };

const rows = new BriefRows();
let brief = null;
let watchedIds = null;
let asked = null; // the part of the address that the server needs, while the view is shown
let latestRequest = 0;
let isBehind = true; // the last read failed, or none has ended since the address changed
let hasArrived = null; // tests whether an event came after the list was first drawn
let typing = null;

const chosenTypes = () => (route().types ?? "").split(",").filter(Boolean);

async function read() {
  if (asked === null) return;
  const request = ++latestRequest;
  let [found, problem] = [brief, ""];
  try {
    found = await readBrief(route());
  } catch (error) {
    // An outage has its own notice, and what was read before it is still of use.
    if (error.status === 422) [found, problem] = [null, error.message];
    if (request === latestRequest) isBehind = error.status !== 422;
  }
  if (request !== latestRequest) return;
  if (found !== brief) isBehind = false;
  brief = found;
  if (brief && !isBehind) hasArrived ??= newTo(brief.events.flatMap(marksOf));
  showText(byId("brief-problem"), problem || brief?.warnings.join(" "));
  keepInPlace(byId("news").querySelectorAll(".event"), draw);
}

function draw() {
  const [now, types] = [route(), chosenTypes()];
  drawControls(now, types);
  byId("brief-body").hidden = !brief;
  byId("brief-downloads").hidden = !brief;
  if (!brief) return setText(byId("brief-tally"), "");
  const passes = (event) => event && (!types.length || types.includes(event.type));
  const isCorrected = ({ id }) => brief.corrections.some(({ after }) => after?.id === id);
  const shown = {
    names: brief.names,
    arrivals: new Set(brief.events.filter((event) => hasArrived?.(event) && !isCorrected(event))),
    events: brief.events.filter(passes),
    upcoming: brief.upcoming.filter(passes),
    corrections: brief.corrections.filter(({ before, after }) => passes(before) || passes(after)),
  };
  rows.draw(shown, now.by === "name");
  setText(byId("brief-tally"), tally(shown.events.length));
  showText(
    byId("to-upcoming"),
    shown.upcoming.length > 0 && `${number(shown.upcoming.length)} coming up`,
  );
  const isFiltered = Object.keys(NO_FILTERS).some((name) => now[name]);
  byId("brief-clear").hidden = !isFiltered;
  const none = isFiltered
    ? "No plan matches these filters."
    : "No source reports a plan for today or later.";
  showText(byId("no-upcoming"), !shown.upcoming.length && none);
  byId("caught-up").hidden =
    isFiltered || now.period || !(shown.events.length || shown.corrections.length);
  const offersLatest =
    !shown.events.length && brief.latest && brief.kind !== "latest" && !isFiltered;
  showText(
    byId("show-latest"),
    offersLatest && `Show the latest news, from ${periodName(localDay(brief.latest))}`,
  );
  drawExports(now, types);
  restorePlace((place) => rows.restore(place));
}

function tally(shown) {
  const total = shown ? count(shown, "main event") : "No main events";
  const [since, until] = [brief.since, brief.until].map((time) => time && momentName(time));
  if (brief.next_page)
    return `Only the latest ${count(brief.events.length, "event")} are loaded. Choose a shorter period.`;
  if (brief.kind === "visit") {
    return `${shown ? total : "Nothing new"} since your last visit, ${since}.`;
  }
  if (brief.kind === "latest" && brief.latest) {
    const quiet = route().period ? "" : "Nothing in the last three days. ";
    return `${quiet}${total} in the latest week with news, up to ${periodName(localDay(brief.latest))}.`;
  }
  const period = [since && `${until ? "from" : "since"} ${since}`, until && `up to ${until}`];
  return since || until
    ? `${total} first reported ${period.filter(Boolean).join(" ")}.`
    : `${total}.`;
}

function drawControls(now, types) {
  const watched = watches().watchlist.length;
  const scope = watched ? count(watched, "watched name") : "All names";
  setText(byId("brief-scope"), now.name ? (brief?.names[now.name] ?? now.name) : scope);
  byId("brief-hint").hidden = Boolean(watched || now.name);
  for (const [id, name] of Object.entries({ ...TYPED, period: "period" })) {
    if (byId(id).value !== (now[name] ?? "")) byId(id).value = now[name] ?? "";
  }
  byId("brief-dates").hidden = now.period !== "dates";
  for (const button of byId("grouping").children) {
    button.setAttribute("aria-pressed", button.dataset.by === (now.by ?? ""));
  }
  const counts = new Map(types.map((type) => [type, 0]));
  for (const { type } of brief?.events ?? []) counts.set(type, (counts.get(type) ?? 0) + 1);
  const busiest = [...counts].sort(([a, x], [b, y]) => y - x || a.localeCompare(b));
  const chips = busiest.map(([type, total]) => ({ type, total, isOn: types.includes(type) }));
  drawRows(byId("types"), [{ isOn: Boolean(now.starred) }, ...chips], drawChip);
}

// The chip without a type is for the starred events.
function drawChip({ type, total, isOn }) {
  function onclick() {
    if (!type) return refine({ starred: isOn ? "" : "1" });
    const others = chosenTypes().filter((one) => one !== type);
    refine({ types: (isOn ? others : [...others, type]).join() });
  }
  const label = type ? [capitalised(type), " ", element("small", {}, number(total))] : "★ Starred";
  return element(
    "button",
    { "aria-pressed": String(isOn), "data-key": type ?? "★", onclick },
    label,
  );
}

function drawExports(now, type) {
  const link = (query) => address("/v1/brief", { ...filtersOf(now), type, ...query });
  // An article that arrived late was reported before the last visit.
  const times = brief.kind === "visit" ? brief.events.map((event) => event.first_reported) : [];
  const since = [brief.since, ...times].sort((a, b) => Date.parse(a) - Date.parse(b))[0];
  const isWider = since !== brief.since;
  const files = Object.entries(FILES).map(([format, text]) => {
    return { text, href: link({ since, until: brief.until, by: now.by, format }), isFile: true };
  });
  drawMenu(byId("brief-downloads"), [
    {
      text: `${isWider ? `All since ${momentName(since)}, read or not` : "This period"}, with the filters on screen`,
    },
    ...files,
    { text: "Addresses to subscribe to" },
    { text: "Atom feed", href: link({ since: "7d", format: "atom" }) },
    { text: "Calendar of plans", href: link({ upcoming: "true", format: "ical" }) },
  ]);
}

// Given null, it stops reading.
export function showBrief(now) {
  const wanted = now && JSON.stringify(ASKED.map((name) => now[name] ?? ""));
  const [isSame, isTyping] = [wanted === asked, document.activeElement.id in TYPED];
  asked = wanted;
  clearTimeout(typing);
  rows.rewind();
  if (isSame && brief && !isBehind) return draw();
  latestRequest += 1;
  [isBehind, hasArrived] = [true, null];
  if (!now) {
    brief = null;
    return rows.clear();
  }
  if (brief) drawControls(now, chosenTypes());
  else draw();
  typing = setTimeout(read, isTyping ? TYPING_MS : 0);
}

// The page calls this regularly while it is visible. `hasChanged` says whether any timeline has.
export function refreshBrief(hasChanged) {
  if (asked === null) return;
  if (hasChanged || isBehind) read();
  else if (!route().period) continueVisit();
}

async function suggestParties({ target }) {
  const q = target.value.trim();
  // The field works without suggestions, and an outage is reported elsewhere.
  const found = q && (await get("/v1/entities", { q, limit: SUGGESTIONS }).catch(() => null));
  if (q !== target.value.trim()) return;
  drawRows(byId("parties"), found?.entities ?? [], ({ name }) =>
    element("option", { value: name }),
  );
}

export function startBrief() {
  for (const [id, name] of Object.entries(TYPED)) {
    byId(id).addEventListener("input", ({ target }) => refine({ [name]: target.value }, id));
  }
  byId("brief-party").addEventListener("input", suggestParties);
  byId("period").addEventListener("input", ({ target }) => {
    const since = target.value === "dates" && brief?.since ? localDay(brief.since) : "";
    refine({ period: target.value, since, until: "" });
  });
  for (const button of byId("grouping").children) {
    button.addEventListener("click", () => refine({ by: button.dataset.by }));
  }
  const presses = {
    "brief-clear": () => refine(NO_FILTERS),
    "show-latest": () => refine({ period: "latest" }),
    "caught-up": () => {
      const restore = endVisit();
      const onUndo = () =>
        Promise.resolve(restore())
          .then(read)
          .then(() => ["Marked as unread."]);
      toast("Marked as read.", { onUndo });
      read();
    },
  };
  for (const [id, press] of Object.entries(presses)) {
    byId(id).addEventListener("click", () => {
      press();
      byId("main").focus({ preventScroll: true }); // the button hides itself
    });
  }
  byId("to-upcoming").addEventListener("click", () => byId("coming-up").scrollIntoView());
  onLeave(() => (brief ? rows.place : {}));
  onEdit(read);
  onWatches(() => {
    const ids = watches()
      .watchlist.map(({ id }) => id)
      .join();
    if (ids !== watchedIds) hasArrived = null; // another name's events are not arrivals
    watchedIds = ids;
    read();
  });
  document.addEventListener("visibilitychange", () => document.hidden || read());
}
