// Remembers which events changed while the page was open, and how. An event that has left the
// timeline is kept, so that the reader sees it go.

import { periodName } from "./periods.js";

const NEW = "New";

function label(event, old, isCorrected) {
  if (!old) return NEW;
  if (old.date === event.date) return isCorrected ? "Corrected" : "Updated";
  return old.date ? `Was ${periodName(old.date)}` : "Was undated";
}

const placesOf = (event) => event.mentions.map(({ article, sentence }) => `${article} ${sentence}`);

export class Changes extends Map {
  gone = new Map();

  clear() {
    super.clear();
    this.gone.clear();
  }

  // `before` holds the affected events as they were before the update. While a timeline is loading,
  // an event that it lacks may be one that has not been read yet.
  noteUpdate({ removes, upserts, replaced, corrected = [], withdrawn = [] }, before, isLoading) {
    const predecessors = new Map(Object.entries(replaced).map(([old, id]) => [id, old]));
    for (const event of upserts) {
      const oldId = before.get(event.id) ? event.id : predecessors.get(event.id);
      const [old, earlier] = [before.get(oldId), this.get(oldId)];
      const isCorrected = corrected.includes(event.id);
      const told = !old && isLoading ? `${NEW} or changed` : label(event, old, isCorrected);
      const now = this.gone.delete(event.id) ? "Restored" : told;
      if (!earlier) this.set(event.id, now);
      else if (now === "Updated") this.set(event.id, earlier);
      else this.set(event.id, earlier.startsWith(NEW) ? `${NEW} · ${now}` : now);
    }
    for (const id of removes) {
      this.delete(id);
      if (id in replaced || !before.get(id)) continue;
      this.#noteGone(before.get(id), withdrawn.includes(id) ? "Withdrawn" : "Removed");
    }
  }

  // A reset provides no updates, so compare the old and new copies of the timeline.
  noteReading(events, before) {
    const places = new Set([...events.values()].flatMap(placesOf));
    for (const [id, old] of before) {
      if (events.has(id)) continue;
      this.delete(id);
      if (!placesOf(old).some((place) => places.has(place))) this.#noteGone(old, "Removed");
    }
    for (const [id, event] of events) {
      const old = before.get(id);
      this.gone.delete(id);
      if (JSON.stringify(old) !== JSON.stringify(event)) this.set(id, label(event, old));
    }
  }

  #noteGone(event, text) {
    this.gone.set(event.id, { ...event, gone: true });
    this.set(event.id, text);
  }
}
