// Formats numbers, counts and relative times.

const NUMBERS = new Intl.NumberFormat("en");
const RELATIVE = new Intl.RelativeTimeFormat("en");
const SECONDS = { day: 86400, hour: 3600, minute: 60 };

export const number = (value) => NUMBERS.format(value);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

export function fromNow(moment) {
  const seconds = (Date.parse(moment) - Date.now()) / 1000;
  for (const [unit, length] of Object.entries(SECONDS)) {
    if (Math.abs(seconds) >= length) return RELATIVE.format(Math.round(seconds / length), unit);
  }
  return seconds > 0 ? "within a minute" : "just now";
}
