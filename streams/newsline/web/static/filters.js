// The filter controls above the events. Their state is kept in the page's URL.

import { byId, setText, showText } from "./dom.js";
import { spanName } from "./periods.js";
import { refine, route } from "./route.js";
import { count, number } from "./wording.js";

const FIELDS = { words: "text", status: "status", order: "order" };
const SCOPES = { "": "Main", all: "All", changed: "Changed" };
const ALL_TIME = { from: "", to: "", zoom: "", vague: "" };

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
    byId(id).addEventListener("input", ({ target }) => refine({ [name]: target.value }));
  }
  for (const button of scopes) {
    button.addEventListener("click", () => refine({ show: button.dataset.show }));
  }
  byId("vague").addEventListener("click", () => refine({ vague: route().vague ? "" : "1" }));
  onPress("zoom", "chart", () => ({ zoom: `${route().from}_${route().to}` }));
  onPress("all-time", "chart", () => ALL_TIME);
  onPress("clear", "main", () => ({ ...ALL_TIME, text: "", status: "", show: "" }));
}

// `counts` has the number of events in each scope. `vague` is the number whose dates overlap the
// period but are not inside it.
export function drawFilters({ span, counts, vague }) {
  const now = route();
  const show = Object.hasOwn(SCOPES, now.show) ? now.show : "";
  for (const [id, name] of Object.entries(FIELDS)) {
    if (byId(id).value !== (now[name] ?? "")) byId(id).value = now[name] ?? "";
  }
  for (const button of scopes) {
    const scope = button.dataset.show;
    setText(button, `${SCOPES[scope]} ${number(counts[scope])}`);
    button.setAttribute("aria-pressed", scope === show);
    button.hidden = scope === "changed" && !counts.changed && show !== scope;
  }
  byId("zoom").hidden = !span || now.zoom === `${span.from}_${span.to}` || isOneDay(span);
  byId("all-time").hidden = !span;
  byId("chart-hint").hidden = Boolean(span);
  byId("clear").hidden = !(span || now.text || now.status);
  byId("seen").hidden = !counts.changed;
  const verb = now.vague ? "Leave out" : "Include";
  showText(byId("vague"), vague > 0 && `${verb} ${number(vague)} with a vaguer date`);
  setText(byId("tally"), tally(counts[show], counts.all, show, span));
}

const isOneDay = ({ from, to }) => from === to && from.length === 10;

function tally(shown, all, show, span) {
  const during = span ? ` in ${spanName(span)}` : "";
  if (!all) return `No event${during} matches.`;
  if (show === "changed") return `${count(shown, "event")}${during} changed while you watched.`;
  if (shown === all) return `${count(all, "event")}${during}.`;
  return `The ${number(shown)} main events of ${number(all)}${during}.`;
}
