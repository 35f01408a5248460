// Remembers, in this browser, when the brief was last read and which events it had then.
//
// An article can arrive well after its time of publication. So "since my last visit" looks further
// back than that visit, and leaves out the events that were already there.

import { recall, remember } from "./storage.js";

const KEY = "visits";
const HOUR_MS = 3_600_000;
const BREAK_MS = HOUR_MS / 2; // a shorter absence, or a reload, continues the same visit
export const LATE_HOURS = 72;

const stored = () => recall("localStorage", KEY) ?? {};

function hash(text) {
  let value = 0;
  for (const character of text) value = (Math.imul(value, 31) + character.codePointAt(0)) | 0;
  return value;
}

// An event's id can change with a further source, but its mentions stay.
export const marksOf = ({ mentions }) =>
  mentions.map((one) => hash(`${one.article} ${one.sentence} ${one.offset}`));

// Returns null on the first visit.
export function lastVisit() {
  const { previous, current } = stored();
  const isOver = current && Date.now() - current.readAt > BREAK_MS;
  if (isOver) endVisit();
  const visit = isOver ? current : previous;
  if (!visit) return null;
  const since = new Date(Date.parse(visit.time) - LATE_HOURS * HOUR_MS).toISOString();
  return { time: visit.time, since, isNew: newTo(visit.marks) };
}

// Returns a test of whether an event is none of those that have these marks.
export function newTo(marks) {
  const seen = new Set(marks);
  return (event) => !marksOf(event).some((mark) => seen.has(mark));
}

// `brief` is the unfiltered answer. Its time is the server's, whatever this machine's clock says.
export function noteVisit({ now, events }) {
  const current = { time: now, readAt: Date.now(), marks: events.flatMap(marksOf) };
  remember("localStorage", KEY, { ...stored(), current });
}

export function continueVisit() {
  const { previous, current } = stored();
  if (!current || Date.now() - current.readAt > BREAK_MS) return;
  remember("localStorage", KEY, { previous, current: { ...current, readAt: Date.now() } });
}

// Returns a function that undoes it.
export function endVisit() {
  const before = stored();
  remember("localStorage", KEY, { previous: before.current ?? before.previous });
  return () => remember("localStorage", KEY, before);
}
