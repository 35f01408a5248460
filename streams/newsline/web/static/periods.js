// Years, months and days as the API writes them, and times as the reader's clock shows them.

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const PERIOD = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/;
const WEEKDAY = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: "UTC" });
const OPEN = { from: "0001", to: "9999" };
const DAY_MS = 86_400_000;

export const isPeriod = (text) => PERIOD.test(text ?? "");

export const firstDay = (period) =>
  period.length === 10 ? period : `${period}-01-01`.slice(0, 10);

export const isRealPeriod = (period) =>
  period >= OPEN.from && (period.length < 10 || period <= lastDay(period.slice(0, 7)));

export function lastDay(period) {
  if (period.length === 10) return period;
  if (period.length === 4) return `${period}-12-31`;
  const [year, month] = period.split("-").map(Number);
  return `${period}-${new Date(Date.UTC(year, month, 0)).getUTCDate()}`;
}

// A span is {from, to}, both inclusive. One end may be left open.
export function spanOf(from, to) {
  if (from || to) [from, to] = [from || OPEN.from, to || OPEN.to];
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
  if (from === OPEN.from) return `the time up to ${periodName(to)}`;
  if (to === OPEN.to) return `the time from ${periodName(from)}`;
  return from === to ? periodName(from) : `${periodName(from)} – ${periodName(to)}`;
}

// Writes a time as the reader's clock shows it. For the server, one without an offset is in UTC.
function local(time) {
  const moment = new Date(/T[^Z+-]*$/.test(time) ? `${time}Z` : time);
  return new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString();
}

// A bare date is the same day everywhere.
export const localDay = (time) =>
  !time || isPeriod(time) ? (time ?? "") : local(time).slice(0, 10);

export function dayName(day) {
  if (!day) return "Reported at an unknown time";
  const ago = (Date.parse(localDay(new Date().toISOString())) - Date.parse(day)) / DAY_MS;
  return `${["Today", "Yesterday"][ago] ?? WEEKDAY.format(new Date(day))}, ${periodName(day)}`;
}

export const momentName = (time) => `${periodName(localDay(time))}, ${local(time).slice(11, 16)}`;
