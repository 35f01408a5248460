// Decides which events pass the filters, which of them are main events, and their order.

import { isWithin, overlaps } from "./periods.js";
import { fold, textFilter } from "./textfilter.js";

const SHOWN_WITHOUT_MAIN = 12;

export const isMain = (event) => event.main === true;

const searchable = new WeakMap();

function textOf(event) {
  if (!searchable.has(event)) {
    const sentences = event.mentions.map((mention) => mention.sentence);
    searchable.set(event, fold([event.summary, ...sentences].join(" | ")));
  }
  return searchable.get(event);
}

export function matching(events, { text = "", status = "", type = "" }) {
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
  const near = events.filter((event) => event.date && overlaps(event.date, span));
  return {
    sure: near.filter((event) => isWithin(event.date, span)),
    vague: near.filter((event) => !isWithin(event.date, span)),
  };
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
  return [...events].sort(
    (a, b) =>
      !a.date - !b.date ||
      direction * compare(a.date, b.date) ||
      b.salience - a.salience ||
      compare(a.id, b.id),
  );
}
