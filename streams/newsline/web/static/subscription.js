// Keeps a copy of one timeline current: reads every page, then follows the updates.
//
// A browser has only six connections to a host, so a hidden tab gives up its stream and resumes
// from its cursor when it is shown again.

import { address, entityPath, get } from "./api.js";
import { hasNoToken } from "./health.js";

const PAGE_EVENTS = 2500;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const FINAL_STATUSES = [400, 401, 403, 414, 422]; // trying again would not help
const START = "0-0";

export class Subscription {
  entity = null; // null until it is read, and while there is no such timeline
  events = new Map();
  #name;
  #listener;
  #cursor = null;
  #stream = null;
  #retry = null;
  #wait = FIRST_RETRY_MS;
  #requestId = 0; // incremented to invalidate requests that are still in flight
  #closing = new AbortController();

  // The listener has `state(name, error)`, `read(before)` and `updated(update, before)`.
  constructor(name, listener) {
    this.#name = name;
    this.#listener = listener;
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => this.#resume(), { signal });
    addEventListener("online", () => this.#resume(), { signal });
  }

  close() {
    this.#closing.abort();
    this.#release();
  }

  async read() {
    const requestId = this.#release();
    this.#cursor = null;
    const events = new Map();
    let first, page;
    try {
      do {
        const query = { limit: PAGE_EVENTS, page: page?.next_page };
        page = await get(`${entityPath(this.#name)}/timeline`, query);
        if (requestId !== this.#requestId) return;
        first ??= page;
        for (const event of page.events) events.set(event.id, event);
      } while (page.next_page);
    } catch (error) {
      if (requestId === this.#requestId) this.#fail(error);
      return;
    }
    const before = this.entity && this.events;
    // Later pages may be newer than this cursor. Applying the updates after it reconciles them.
    this.#cursor = first.cursor ?? START;
    Object.assign(this, { entity: first.entity, events });
    this.#listener.read(before);
    this.#resume();
  }

  #fail(error) {
    if (FINAL_STATUSES.includes(error.status)) return this.#listener.state("refused", error);
    if (error.status !== 404) return this.#retryLater(error);
    Object.assign(this, { entity: null, events: new Map() });
    this.#listener.read(null);
    this.#listener.state("missing", error);
    if (!document.hidden && /[\p{L}\p{N}]/u.test(this.#name)) {
      this.#awaitFirstEvent();
    }
  }

  // Without a cursor, the stream misses events that arrive while it opens, so check again then.
  #awaitFirstEvent() {
    const [stream, requestId] = [this.#open(this.#name), this.#requestId];
    const read = () => requestId === this.#requestId && this.read();
    stream.addEventListener("update", read);
    stream.addEventListener("open", () => {
      get(`${entityPath(this.#name)}/timeline`, { limit: 1 }).then(read, () => {});
    });
  }

  #release() {
    this.#stream?.close();
    clearTimeout(this.#retry);
    return ++this.#requestId;
  }

  #resume() {
    this.#release();
    if (document.hidden) this.#listener.state("paused");
    else if (this.#cursor) this.#follow();
    else this.read();
  }

  // The browser would reconnect by itself, but gives up for good after one answer such as 503.
  #retryLater(error) {
    this.#release();
    if (hasNoToken()) return this.#listener.state("refused", error);
    this.#listener.state("reconnecting", error);
    this.#retry = setTimeout(() => this.#resume(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, LAST_RETRY_MS);
  }

  #open(id) {
    const path = address(`${entityPath(id)}/updates`, { cursor: this.#cursor });
    this.#stream = new EventSource(location.origin + path);
    this.#stream.addEventListener("error", () => this.#retryLater());
    return this.#stream;
  }

  #follow() {
    const stream = this.#open(this.entity.id);
    stream.addEventListener("open", () => {
      this.#wait = FIRST_RETRY_MS;
      this.#listener.state("live");
    });
    stream.addEventListener("update", ({ data }) => this.#apply(JSON.parse(data)));
    stream.addEventListener("reset", () => this.read());
  }

  #apply(update) {
    if ((update.previous ?? START) !== this.#cursor) return this.read();
    const touched = [...update.removes, ...update.upserts.map((event) => event.id)];
    const before = new Map(touched.map((id) => [id, this.events.get(id)]));
    for (const id of update.removes) this.events.delete(id);
    for (const event of update.upserts) this.events.set(event.id, event);
    this.#cursor = update.cursor;
    this.#listener.updated(update, before);
  }
}
