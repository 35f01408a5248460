// Reads the brief that the page's address asks for.

import { get } from "./api.js";
import { LATE_HOURS, lastVisit, noteVisit } from "./visits.js";

const PATH = "/v1/brief";
const MOST_EVENTS = 5000;
const LATEST_MS = 7 * 86_400_000;

export const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function filtersOf({ name, party, text, starred }) {
  return { entity: name, with: party, text, starred: starred && "true", time_zone: timeZone };
}

// Adds to the server's answer: `upcoming`, and `kind`, which says how the period was chosen.
export async function readBrief(asked) {
  const filters = filtersOf(asked);
  const read = (period) => get(PATH, { ...filters, ...period, limit: MOST_EVENTS });
  const isFiltered = asked.name || asked.party || asked.text || asked.starred || asked.types;
  const [brief, upcoming] = await Promise.all([
    readPeriod(asked, read, isFiltered),
    read({ upcoming: "true" }),
  ]);
  return { ...brief, upcoming: upcoming.events, names: { ...upcoming.names, ...brief.names } };
}

async function readPeriod({ period, since, until }, read, isFiltered) {
  if (period === "dates") return { ...(await read({ since, until })), kind: "dates" };
  if (period === "all") return { ...(await read({})), kind: "all" };
  if (period === "latest") return readLatest(await read({ since: "1m" }), read);
  if (period) return { ...(await read({ since: period })), kind: "recent" };
  const visit = lastVisit();
  const brief = await read({ since: visit?.since ?? `${LATE_HOURS}h` });
  if (!isFiltered && !document.hidden && !brief.next_page) noteVisit(brief);
  if (!visit) {
    const isQuiet = brief.latest && brief.latest < brief.since;
    return isQuiet ? readLatest(brief, read) : { ...brief, kind: "recent" };
  }
  const corrections = brief.corrections.filter(({ time }) => time >= visit.time);
  // A corrected sentence makes an event look new, but it is listed among the corrections.
  const corrected = corrections.filter(({ before }) => before && !visit.isNew(before));
  const known = new Set(corrected.map(({ after }) => after?.id));
  const events = brief.events.filter((event) => visit.isNew(event) && !known.has(event.id));
  return { ...brief, events, corrections, since: visit.time, kind: "visit" };
}

async function readLatest(brief, read) {
  if (!brief.latest) return { ...brief, kind: "latest" };
  const since = new Date(Date.parse(brief.latest) - LATEST_MS).toISOString();
  return { ...(await read({ since })), kind: "latest" };
}
