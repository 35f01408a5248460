// The heading above a timeline: the name, the connection state, the totals and the downloads.

import { address, entityPath } from "./api.js";
import { byId, setText, showText } from "./dom.js";
import { isStalled, onHealth } from "./health.js";
import { drawMenu } from "./menu.js";
import { spanName } from "./periods.js";
import { capitalised, count, number } from "./wording.js";

const STATES = {
  loading: ["Loading", ""],
  live: ["Live", "good"],
  paused: ["Paused", ""],
  reconnecting: ["Reconnecting", "bad"],
  stalled: ["Not updating", "bad"],
  refused: ["Stopped", "bad"],
  missing: ["Waiting for news", ""],
};
const SHOWN_ALIASES = 6;
const FORMATS = { csv: "CSV", ical: "iCalendar", timelinejs: "TimelineJS", html: "HTML file" };

const menu = byId("downloads");
let connection = "loading";

// An open stream says nothing of Redis or the workers, so "Live" also needs a healthy service.
export function drawConnection(state = connection) {
  connection = state;
  const [text, tone] =
    STATES[isStalled() && ["live", "missing"].includes(state) ? "stalled" : state];
  setText(byId("connection"), text);
  byId("connection").className = `state ${tone}`;
}

onHealth(() => drawConnection());

export function drawName(name) {
  setText(byId("entity-name"), name);
  document.title = `${name} · Newsline`;
}

// `filters` are the API's, and `described` names those that are set.
export function drawExports(id, filters, described) {
  menu.hidden = !id;
  if (!id) return;
  const files = Object.entries(FORMATS).map(([format, text]) => {
    return {
      text,
      href: address(`${entityPath(id)}/export`, { ...filters, format }),
      isFile: true,
    };
  });
  drawMenu(menu, [
    { text: described.length ? `Filtered: ${described.join(", ")}` : "The whole timeline" },
    ...files,
    { text: "Atom feed", href: address(`${entityPath(id)}/atom`, filters) },
  ]);
}

// `dates` are sorted pairs of a date and its number of events, or null while they are not known.
export function drawFacts(entity, total, dates, watch) {
  const { kind = "other", aliases = [], tickers = [] } = entity ?? {};
  const names = [...new Set([...(watch?.aliases ?? []), ...aliases])];
  const more = names.splice(SHOWN_ALIASES).length;
  const others = `Also called ${names.join("; ")}${more ? ` and ${number(more)} more` : ""}`;
  showText(byId("entity-aliases"), names.length > 0 && others);
  const undated = dates && dates.reduce((left, [, dated]) => left - dated, total);
  const facts = [
    kind !== "other" && capitalised(kind),
    tickers.join(", "),
    total && count(total, "event"),
    dates?.length && spanName({ from: dates[0][0], to: dates.at(-1)[0] }),
    undated && `${number(undated)} undated`,
    watch && "watched",
  ];
  showText(byId("entity-facts"), facts.filter(Boolean).join(" · "));
}
