// The filter controls above the events. Their state is kept in the page's URL.

import { byId, drawRows, element, setText, showText } from "./dom.js";
import { firstDay, isPeriod, lastDay, spanName, spanOf } from "./periods.js";
import { refine, route } from "./route.js";
import { problemOf } from "./textfilter.js";
import { capitalised, count, number } from "./wording.js";

const FIELDS = { words: "text", status: "status", type: "type", order: "order" };
const SCOPES = { "": "Main", all: "All", changed: "Changed", hidden: "Hidden" };
const LOADING = "Still loading. More events may match.";
const ALL_TIME = { from: "", to: "", zoom: "", vague: "" };

export const zoomOf = ({ from = "", to = "" }) => `${from}_${to}`;

const scopes = [...byId("scope").children];

// These buttons hide themselves when pressed, so each moves the focus to the element `next`.
function onPress(id, next, changes) {
  byId(id).addEventListener("click", () => {
    refine(changes());
    byId(next).focus({ preventScroll: true });
  });
}

export function startFilters() {
  for (const [id, name] of Object.entries(FIELDS)) {
    const field = id === "words" && id;
    byId(id).addEventListener("input", ({ target }) => refine({ [name]: target.value }, field));
  }
  for (const end of ["from", "to"]) {
    byId(end).addEventListener("input", () => {
      refine({ ...ALL_TIME, from: byId("from").value, to: byId("to").value }, end);
    });
  }
  for (const button of scopes) {
    button.addEventListener("click", () => refine({ show: button.dataset.show }));
  }
  byId("vague").addEventListener("click", () => refine({ vague: route().vague ? "" : "1" }));
  onPress("zoom", "chart", () => ({ zoom: zoomOf(route()) }));
  onPress("all-time", "chart", () => ALL_TIME);
  onPress("clear", "main", () => ({ ...ALL_TIME, text: "", status: "", type: "", show: "" }));
}

// `counts` has the number of events in each scope. `vague` is the number whose dates overlap the
// period but are not inside it. While the timeline is loading, both may still grow.
export function drawFilters({ span, counts, vague, events, isLoading }) {
  const now = route();
  drawTypes(events, now.type);
  const show = Object.hasOwn(SCOPES, now.show) ? now.show : "";
  for (const [id, name] of Object.entries(FIELDS)) {
    if (byId(id).value !== (now[name] ?? "")) byId(id).value = now[name] ?? "";
  }
  drawDates(now);
  const more = isLoading ? "+" : "";
  for (const button of scopes) {
    const scope = button.dataset.show;
    setText(button, `${SCOPES[scope]} ${number(counts[scope])}${scope === "changed" ? "" : more}`);
    button.setAttribute("aria-pressed", scope === show);
    button.hidden = ["changed", "hidden"].includes(scope) && !counts[scope] && show !== scope;
  }
  byId("zoom").hidden =
    !span || !(now.from || now.to) || now.zoom === zoomOf(now) || isOneDay(span);
  byId("all-time").hidden = !span;
  byId("chart-hint").hidden = Boolean(span) || isLoading;
  byId("clear").hidden = !(span || now.text || now.status || now.type);
  byId("seen").hidden = !counts.changed;
  const verb = now.vague ? "Leave out" : "Include";
  showText(byId("vague"), vague > 0 && `${verb} ${number(vague)}${more} with a vaguer date`);
  const isReversed = now.from && now.to && !spanOf(now.from, now.to);
  const problem = isReversed ? "The period ends before it starts." : problemOf(now.text);
  const told = isLoading ? LOADING : tally(counts[show], counts.all, show, span);
  setText(byId("tally"), problem || told);
  byId("tally").className = problem ? "bad" : "";
}

function drawDates(now) {
  const [from, to] = now.from || now.to ? [now.from, now.to] : (now.zoom ?? "").split("_");
  const days = { from: isPeriod(from) ? firstDay(from) : "", to: isPeriod(to) ? lastDay(to) : "" };
  for (const [id, day] of Object.entries(days)) if (byId(id).value !== day) byId(id).value = day;
}

// Offers the types that the timeline has, and the one that the URL names.
function drawTypes(events, chosen) {
  const types = new Set(["", chosen ?? ""]);
  for (const event of events) types.add(event.type ?? "");
  drawRows(byId("type"), [...types].sort(), (value) =>
    element("option", { value }, capitalised(value) || "Any type"),
  );
}

const isOneDay = ({ from, to }) => from === to && from.length === 10;

function tally(shown, all, show, span) {
  const during = span ? ` in ${spanName(span)}` : "";
  if (show === "hidden") return `${count(shown, "hidden event")}${during}. Open one to restore it.`;
  if (show === "changed") return `${count(shown, "event")}${during} changed while you watched.`;
  if (!all) return `No event${during} matches.`;
  if (shown === all) return `${count(all, "event")}${during}.`;
  if (!shown) return `${count(all, "event")}${during}, none of them main.`;
  return `The ${count(shown, "main event")} of ${number(all)}${during}.`;
}
