// Groups a timeline's dates into the chart's bars.
//
// It picks the finest unit at which most events fit the chart. Outliers go into one bar at either
// end, so that one event of 1955 does not squeeze a busy month into a single bar.

import { firstDay, lastDay, spanName } from "./periods.js";

const FITTING_SHARE = 0.8; // this share of the precise-enough dates must fit in the chart
const PLACED_SHARE = 0.6; // this share of all dates must be precise enough for the unit
const LONGEST_MONTH = 31; // days, which even a phone must show one by one
const DAY_MS = 86_400_000;
const MONDAY = 4; // the day index of the first Monday, 5 January 1970

const pad = (value, width) => String(value).padStart(width, "0");
const dayIndex = (date) => Date.parse(date) / DAY_MS;
const monthIndex = (date) => date.slice(0, 4) * 12 + (date.slice(5, 7) - 1);
const yearIndex = (date) => Number(date.slice(0, 4));
const day = (index) => new Date(index * DAY_MS).toISOString().slice(0, 10);
const month = (index) => `${pad(Math.floor(index / 12), 4)}-${pad((index % 12) + 1, 2)}`;
const year = (index) => pad(index, 4);

function unit(name, precision, indexOf, periodAt, length = 1, origin = 0) {
  return {
    name,
    precision,
    index: (date) => Math.floor((indexOf(date) - origin) / length),
    from: (index) => periodAt(index * length + origin),
    to: (index) => periodAt((index + 1) * length + origin - 1),
  };
}

const UNITS = [
  unit("day", 10, dayIndex, day),
  unit("week", 10, dayIndex, day, 7, MONDAY),
  unit("month", 7, monthIndex, month),
  unit("quarter", 7, monthIndex, month, 3),
  unit("year", 4, yearIndex, year),
  unit("decade", 4, yearIndex, year, 10),
];

const total = (pairs) => pairs.reduce((sum, [, count]) => sum + count, 0);

// Finds the run of at most `room` bars with the most events, given sorted [index, count] pairs.
function densest(pairs, room) {
  let best = { held: 0 };
  let [start, held] = [0, 0];
  for (const [last, count] of pairs) {
    held += count;
    while (last - pairs[start][0] >= room) held -= pairs[start++][1];
    if (held >= best.held) best = { held, first: pairs[start][0], last };
  }
  return best;
}

function choose(dates, room) {
  for (const unit of UNITS) {
    const placed = dates.filter(([date]) => date.length >= unit.precision);
    if (total(placed) < PLACED_SHARE * total(dates)) continue;
    const run = densest(
      placed.map(([date, count]) => [unit.index(date), count]),
      room,
    );
    if (run.held >= FITTING_SHARE * total(placed) || unit === UNITS.at(-1)) return { unit, ...run };
  }
}

// A zoomed chart shows exactly its span, in the next unit down: months for a quarter or a year.
function chooseWithin({ from, to }, room) {
  const [start, end] = [firstDay(from), lastDay(to)];
  const isMonths = from.length < 10 && to.length < 10 && monthIndex(start) < monthIndex(end);
  const fitting = UNITS.filter((unit) => !isMonths || unit.precision < 10)
    .map((unit) => ({ unit, first: unit.index(start), last: unit.index(end) }))
    .filter(({ first, last }) => last - first < Math.max(room, LONGEST_MONTH));
  return fitting[0];
}

// Returns the unit's name, the bars, and `barOf`, which maps a date to the index of the bar that
// contains it, or to -1 if the date is too vague. A bar's list of events follows the same rule.
// `counted` has sorted pairs of a date and its number of events.
export function binsOf(counted, room, zoom) {
  const dates = counted.map(([date]) => date);
  const chosen = (zoom && chooseWithin(zoom, room)) || (dates.length && choose(counted, room));
  if (!chosen) return { unit: "", bars: [], barOf: () => -1 };
  const { unit, first, last } = chosen;
  const bars = [];
  for (let index = first; index <= last; index += 1) {
    const span = clipped({ from: unit.from(index), to: unit.to(index) }, zoom);
    bars.push({ ...span, index, name: spanName(span) });
  }
  const [start, end] = [firstDay(bars[0].from), lastDay(bars.at(-1).to)];
  const early = dates.filter((date) => lastDay(date) < start);
  const late = dates.filter((date) => firstDay(date) > end);
  if (early.length) bars.unshift(tail("Earlier", early[0].slice(0, 4), unit.to(first - 1), zoom));
  if (late.length) bars.push(tail("Later", unit.from(last + 1), late.at(-1).slice(0, 4), zoom));
  const days = bars.map(({ from, to }) => [firstDay(from), lastDay(to)]);
  const found = new Map();

  function barOf(date) {
    if (!found.has(date)) {
      const [first, last] = [firstDay(date), lastDay(date)];
      found.set(
        date,
        days.findIndex(([from, to]) => last <= to && first >= from),
      );
    }
    return found.get(date);
  }
  return { unit: unit.name, bars, barOf };
}

function clipped({ from, to }, zoom) {
  return {
    from: zoom && firstDay(zoom.from) > firstDay(from) ? zoom.from : from,
    to: zoom && lastDay(zoom.to) < lastDay(to) ? zoom.to : to,
  };
}

function tail(side, from, to, zoom) {
  const span = clipped({ from, to }, zoom);
  return { ...span, tail: side, name: `${side}, ${spanName(span)}` };
}
