// Decides which events pass the filters, which of them are main events, and their order.

import { isWithin, overlaps } from "./periods.js";
import { fold, textFilter } from "./textfilter.js";

const SHOWN_WITHOUT_MAIN = 12;

export const isMain = (event) => event.main === true;

const searchable = new WeakMap();

export function textOf(event) {
  if (!searchable.has(event)) {
    const sentences = event.mentions.map((mention) => mention.sentence);
    searchable.set(event, fold([event.summary, ...sentences].join(" | ")));
  }
  return searchable.get(event);
}

export function matching(events, { text = "", status = "", type = "" }) {
  if (!(text || status || type)) return events;
  const passes = textFilter(text);
  return events.filter(
    (event) =>
      (!status || event.status === status) &&
      (!type || event.type === type) &&
      (!text || passes(textOf(event))),
  );
}

// An event dated "2025" may or may not fall in March 2025, so it is returned as `vague`.
export function during(events, span) {
  if (!span) return { sure: events, vague: [] };
  const found = { sure: [], vague: [], outside: [] };
  const listOf = byDate((date) => {
    if (!date || !overlaps(date, span)) return found.outside;
    return isWithin(date, span) ? found.sure : found.vague;
  });
  for (const event of events) listOf(event.date).push(event);
  return found;
}

// Many events share a date, so what depends only on that is worked out once.
function byDate(work) {
  const known = new Map();
  return (date) => known.get(date) ?? known.set(date, work(date)).get(date);
}

// Returns the dates as sorted pairs of a date and its number of events.
export function datesOf(events) {
  const counts = new Map();
  for (const { date } of events) if (date) counts.set(date, (counts.get(date) ?? 0) + 1);
  return [...counts.keys()].sort().map((date) => [date, counts.get(date)]);
}

// If none of the events is main, the most salient are shown instead, so that the list is not empty.
export function upFrontTest(events) {
  if (events.some(isMain)) return isMain;
  const ranked = [...events].sort((a, b) => b.salience - a.salience);
  const shown = new Set(ranked.slice(0, SHOWN_WITHOUT_MAIN));
  return (event) => shown.has(event);
}

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

// By date with the undated last; within a date, the most salient first.
export function ordered(events, isOldestFirst) {
  const direction = isOldestFirst ? 1 : -1;
  return [...events].sort((a, b) =>
    a.date === b.date
      ? b.salience - a.salience || compare(a.id, b.id)
      : !a.date - !b.date || direction * compare(a.date, b.date),
  );
}
