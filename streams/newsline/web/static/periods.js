// Years, months and days as the API writes them. No time zone is involved.

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const PERIOD = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/;

export const isPeriod = (text) => PERIOD.test(text ?? "");

export const firstDay = (period) => `${period}-01-01`.slice(0, 10);

export function lastDay(period) {
  if (period.length === 10) return period;
  if (period.length === 4) return `${period}-12-31`;
  const [year, month] = period.split("-").map(Number);
  return `${period}-${new Date(Date.UTC(year, month, 0)).getUTCDate()}`;
}

// A span is {from, to}, both inclusive.
export function spanOf(from, to) {
  return isPeriod(from) && isPeriod(to) && firstDay(from) <= lastDay(to) ? { from, to } : null;
}

export function isWithin(period, span) {
  return firstDay(period) >= firstDay(span.from) && lastDay(period) <= lastDay(span.to);
}

export function overlaps(period, span) {
  return lastDay(period) >= firstDay(span.from) && firstDay(period) <= lastDay(span.to);
}

export function periodName(period) {
  const [year, month, day] = period.split("-");
  return [day && Number(day), MONTHS[month - 1], year].filter(Boolean).join(" ");
}

export function spanName({ from, to }) {
  return from === to ? periodName(from) : `${periodName(from)} – ${periodName(to)}`;
}
