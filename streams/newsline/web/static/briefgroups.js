// Decides the order of the brief's events, and which of them are folded away at first.

import { lastDay, localDay } from "./periods.js";

// One big story brings dozens of events. Beyond this many for a name, the rest are folded.
const SHOWN_BY_DAY = 3;
const SHOWN_BY_NAME = 5;
const BACKGROUND_MS = 31 * 86_400_000;

// History that an article recalls is newly reported, but seldom what the reader came for.
const isBackground = ({ date, first_reported }) =>
  Boolean(date) && Date.parse(first_reported) - Date.parse(lastDay(date)) > BACKGROUND_MS;

const byWeight = (a, b) =>
  b.starred - a.starred || isBackground(a) - isBackground(b) || b.salience - a.salience;

function grouped(events, keyOf) {
  const groups = new Map();
  for (const event of events) {
    if (!groups.has(keyOf(event))) groups.set(keyOf(event), []);
    groups.get(keyOf(event)).push(event);
  }
  return [...groups];
}

// Returns a group for each day or name. Its `runs` are one name's events each, the weightiest first.
export function groupsOf({ events, names }, byName, unfolded) {
  const entityOf = (event) => event.entities[0];
  const groups = grouped(events, byName ? entityOf : (event) => localDay(event.first_reported));
  const nameOf = (id) => names[id] ?? id;
  groups.sort(([a], [b]) => (byName ? nameOf(a).localeCompare(nameOf(b)) : b.localeCompare(a)));
  return groups.map(([key, own]) => {
    const runs = grouped(own.sort(byWeight), entityOf).map(([id, all]) => {
      const [fold, most] = [`${key} ${id}`, byName ? SHOWN_BY_NAME : SHOWN_BY_DAY];
      const shown = unfolded.has(fold) || all.length <= most + 1 ? all : all.slice(0, most);
      return { fold, name: nameOf(id), shown, folded: all.length - shown.length };
    });
    return { key, total: own.length, runs };
  });
}
