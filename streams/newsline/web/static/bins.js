// Groups a timeline's dates into the chart's bars.
//
// It picks the finest unit at which most events fit the chart. Outliers go into one bar at either
// end, so that one event of 1955 does not squeeze a busy month into a single bar.

import { firstDay, lastDay, spanName } from "./periods.js";

const FITTING_SHARE = 0.8; // this share of the precise-enough dates must fit in the chart
const PLACED_SHARE = 0.6; // this share of all dates must be precise enough for the unit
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

// Finds the run of at most `room` bars that contains the most of the sorted indexes.
function densest(indexes, room) {
  let best = { held: 0 };
  let start = 0;
  indexes.forEach((last, end) => {
    while (last - indexes[start] >= room) start += 1;
    if (end - start + 1 >= best.held) best = { held: end - start + 1, first: indexes[start], last };
  });
  return best;
}

function choose(dates, room) {
  for (const unit of UNITS) {
    const placed = dates.filter((date) => date.length >= unit.precision);
    if (placed.length < PLACED_SHARE * dates.length) continue;
    const run = densest(placed.map(unit.index), room);
    if (run.held >= FITTING_SHARE * placed.length || unit === UNITS.at(-1)) return { unit, ...run };
  }
}

// Returns the unit's name, the bars, and `barOf`, which maps a date to its bar's index, or to null
// if the date is too vague.
export function binsOf(dates, room) {
  if (!dates.length) return { unit: "", bars: [], barOf: () => null };
  dates = [...dates].sort();
  const { unit, first, last } = choose(dates, room);
  const bars = [];
  for (let index = first; index <= last; index += 1) {
    const span = { from: unit.from(index), to: unit.to(index) };
    bars.push({ ...span, index, name: spanName(span) });
  }
  const [start, end] = [firstDay(unit.from(first)), lastDay(unit.to(last))];
  const early = dates.filter((date) => lastDay(date) < start);
  const late = dates.filter((date) => firstDay(date) > end);
  if (early.length) bars.unshift(tail("Earlier", early[0].slice(0, 4), unit.to(first - 1)));
  if (late.length) bars.push(tail("Later", unit.from(last + 1), late.at(-1).slice(0, 4)));

  function barOf(date) {
    if (lastDay(date) < start) return 0;
    if (firstDay(date) > end) return bars.length - 1;
    return date.length < unit.precision ? null : unit.index(date) - first + (early.length ? 1 : 0);
  }
  return { unit: unit.name, bars, barOf };
}

function tail(side, from, to) {
  return { from, to, tail: side, name: `${side}, ${spanName({ from, to })}` };
}
