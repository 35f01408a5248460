// Decides which events pass the filters, which of them are main events, and their order.

import { isWithin, overlaps } from "./periods.js";

const FEWEST_MAIN = 12;
const MAIN_SHARE = 0.25;

const searchable = new WeakMap();

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function textOf(event) {
  if (!searchable.has(event)) {
    const sentences = event.mentions.map((mention) => mention.sentence);
    searchable.set(event, fold([event.summary, ...sentences].join(" ")));
  }
  return searchable.get(event);
}

export function matching(events, { text = "", status = "" }) {
  const words = fold(text).split(/\s+/).filter(Boolean);
  return events.filter(
    (event) =>
      (!status || event.status === status) && words.every((word) => textOf(event).includes(word)),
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

// The threshold is relative to the selection, so a narrower one promotes less salient events.
export function mainTest(events) {
  const saliences = events.map((event) => event.salience).sort((a, b) => b - a);
  const least = saliences[Math.max(FEWEST_MAIN, Math.ceil(MAIN_SHARE * events.length)) - 1] ?? 0;
  return (event) => event.salience >= least;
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
