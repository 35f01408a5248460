// Remembers which events changed while the page was open, and how.

import { periodName } from "./periods.js";

function label(event, old) {
  if (!old) return "New";
  if (old.date === event.date) return "Updated";
  return old.date ? `Was ${periodName(old.date)}` : "Was undated";
}

export class Changes extends Map {
  // `before` holds the affected events as they were before the update.
  noteUpdate({ removes, upserts, replaced }, before) {
    const predecessors = new Map(Object.entries(replaced).map(([old, id]) => [id, before.get(old)]));
    for (const id of removes) this.delete(id);
    for (const event of upserts) {
      const old = before.get(event.id);
      if (old && this.has(event.id)) continue; // keep the earlier label, such as "New"
      this.set(event.id, label(event, old ?? predecessors.get(event.id)));
    }
  }

  // A reset provides no updates, so compare the old and new copies of the timeline.
  noteReading(events, before) {
    for (const id of this.keys()) if (!events.has(id)) this.delete(id);
    for (const [id, event] of events) {
      const old = before.get(id);
      if (JSON.stringify(old) !== JSON.stringify(event)) this.set(id, label(event, old));
    }
  }
}
