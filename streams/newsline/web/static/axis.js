// The chart's axis: a cell under each bar, and labels at round dates.

import { element } from "./dom.js";
import { periodName } from "./periods.js";

const DATE_PIXELS = 95;
const YEAR_PIXELS = 42;
const TAIL_PIXELS = 44;
const ROUND_YEARS = [1, 2, 5, 10, 20];
const BARS_A_YEAR = { month: 12, quarter: 4, year: 1, decade: 1 };
const WITHIN_A_YEAR = { month: [1, 2, 3, 6], quarter: [1, 2] };

// Returns the number of bars between labels, and whether the labels show only the year.
function spacing(unit, barWidth) {
  const least = Math.ceil(DATE_PIXELS / barWidth);
  if (!BARS_A_YEAR[unit]) return [least, false];
  const within = WITHIN_A_YEAR[unit]?.find((step) => step >= least);
  if (within) return [within, false];
  const steps = ROUND_YEARS.map((years) => years * BARS_A_YEAR[unit]);
  return [steps.find((step) => step * barWidth >= YEAR_PIXELS) ?? least, true];
}

export function drawAxis(bars, unit, width) {
  const even = bars.filter((bar) => !bar.tail);
  const barWidth = (width - TAIL_PIXELS * (bars.length - even.length)) / even.length;
  const [step, isYearly] = spacing(unit, barWidth);
  const needed = 0.8 * (isYearly ? YEAR_PIXELS : DATE_PIXELS);
  const fits = ({ index }) => (even.at(-1).index + 1 - index) * barWidth >= needed;
  const round = even.filter((bar) => bar.index % step === 0 && fits(bar));
  const labelled = round.length ? round : even.slice(0, 1);
  return bars.map((bar) => {
    if (bar.tail) return element("span", { class: "tail" }, bar.tail);
    if (!labelled.includes(bar)) return element("span");
    const period = isYearly && round.length ? bar.from.slice(0, 4) : bar.from;
    return element("span", { class: "tick" }, periodName(period));
  });
}
