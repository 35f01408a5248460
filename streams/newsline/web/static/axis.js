// The chart's axis: a cell under each bar, and labels at round dates.

import { element } from "./dom.js";
import { periodName } from "./periods.js";

const LABEL_PIXELS = 95;
const TAIL_PIXELS = 44;
// Bars from label to label, so that labels fall on the same months or on round years.
const STEPS = {
  month: [1, 2, 3, 6, 12, 24, 60],
  quarter: [1, 2, 4, 8, 20],
  year: [1, 2, 5, 10, 20],
};

export function drawAxis(bars, unit, width) {
  const even = bars.filter((bar) => !bar.tail);
  const barWidth = (width - TAIL_PIXELS * (bars.length - even.length)) / even.length;
  const least = Math.ceil(LABEL_PIXELS / barWidth);
  const step = STEPS[unit]?.find((bars) => bars >= least) ?? least;
  const fits = ({ index }) => (even.at(-1).index + 1 - index) * barWidth >= 0.8 * LABEL_PIXELS;
  const round = even.filter((bar) => bar.index % step === 0 && fits(bar));
  const labelled = round.length ? round : even.slice(0, 1);
  const isYearly = labelled.length > 1 && labelled.every(({ from }) => /^\d{4}-01$/.test(from));
  return bars.map((bar) => {
    if (bar.tail) return element("span", { class: "tail" }, bar.tail);
    if (!labelled.includes(bar)) return element("span");
    return element(
      "span",
      { class: "tick" },
      periodName(isYearly ? bar.from.slice(0, 4) : bar.from),
    );
  });
}
