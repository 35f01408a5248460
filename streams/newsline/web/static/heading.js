// The heading above a timeline: the name, the connection state, the totals and the downloads.

import { address, entityPath } from "./api.js";
import { byId, element, fill, setText, showText } from "./dom.js";
import { spanName } from "./periods.js";
import { capitalised, count, number } from "./wording.js";

const STATES = {
  loading: ["Loading", ""],
  live: ["Live", "good"],
  paused: ["Paused", ""],
  reconnecting: ["Reconnecting", "bad"],
  missing: ["Waiting for news", ""],
};
const SHOWN_ALIASES = 6;
const FORMATS = { csv: "CSV", ical: "iCalendar", timelinejs: "TimelineJS", html: "HTML file" };

const menu = byId("downloads");

addEventListener("click", ({ target }) => {
  if (!menu.firstElementChild.contains(target)) menu.open = false;
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.firstElementChild.focus();
});

export function drawConnection(state) {
  const [text, tone] = STATES[state];
  setText(byId("connection"), text);
  byId("connection").className = `state ${tone}`;
}

export function drawName(name, id) {
  setText(byId("entity-name"), name);
  document.title = `${name} · Newsline`;
  menu.hidden = !id;
  if (!id) return;
  const downloads = Object.entries(FORMATS).map(([format, text]) => {
    const href = address(`${entityPath(id)}/export`, { format });
    return element("a", { href, download: true }, text);
  });
  const feed = element("a", { href: `${entityPath(id)}/atom` }, "Atom feed");
  fill(
    menu.lastElementChild,
    [...downloads, feed].map((link) => element("li", {}, link)),
  );
}

// `dates` are sorted.
export function drawFacts(entity, total, dates, watch) {
  const { kind = "other", aliases = [], tickers = [] } = entity ?? {};
  const names = [...new Set([...(watch?.aliases ?? []), ...aliases])];
  const more = names.splice(SHOWN_ALIASES).length;
  const others = `Also called ${names.join("; ")}${more ? ` and ${number(more)} more` : ""}`;
  showText(byId("entity-aliases"), names.length > 0 && others);
  const facts = [
    kind !== "other" && capitalised(kind),
    tickers.join(", "),
    total && count(total, "event"),
    dates.length && spanName({ from: dates[0], to: dates.at(-1) }),
    total > dates.length && `${number(total - dates.length)} undated`,
    watch && "watched",
  ];
  showText(byId("entity-facts"), facts.filter(Boolean).join(" · "));
}
