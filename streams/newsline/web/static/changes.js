// Remembers which events changed while the page was open, and how.

import { periodName } from "./periods.js";

function label(event, old) {
  if (!old) return "New";
  if (old.date === event.date) return "Updated";
  return old.date ? `Was ${periodName(old.date)}` : "Was undated";
}

export class Changes extends Map {
  // `before` holds the touched events as they were.
  noteUpdate({ removes, upserts, replaced }, before) {
    const forebears = new Map(Object.entries(replaced).map(([old, id]) => [id, before.get(old)]));
    for (const id of removes) this.delete(id);
    for (const event of upserts) {
      const old = before.get(event.id);
      if (old && this.has(event.id)) continue; // "New" says more than "Updated"
      this.set(event.id, label(event, old ?? forebears.get(event.id)));
    }
  }

  // After a reset there are no updates to go by, so the two copies are compared.
  noteReading(events, before) {
    for (const id of this.keys()) if (!events.has(id)) this.delete(id);
    for (const [id, event] of events) {
      const old = before.get(id);
      if (JSON.stringify(old) !== JSON.stringify(event)) this.set(id, label(event, old));
    }
  }
}
