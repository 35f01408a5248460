// Keeps a copy of one timeline current: reads every page, then follows the updates. A long
// timeline is handed over after its first page, and followed while the rest is loading.
//
// A browser has only six connections to a host, so a hidden tab gives up its stream and resumes
// from its cursor when it is shown again.

import { ApiError, address, entityPath, get } from "./api.js";
import { hasNoToken } from "./health.js";
import { FIRST_EVENTS, Loading, PAGE_EVENTS } from "./loading.js";

const LONG_EVENTS = 5000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;
const FINAL_STATUSES = [400, 401, 403, 414, 422]; // trying again would not help
const START = "0-0";

export class Subscription {
  entity = null; // null until it is read, and while there is no such timeline
  events = new Map();
  loading = null; // until a long timeline is complete
  #fetching = null; // the loading that has a request in flight
  #updated = new Set(); // while loading, the ids of which the stream knows better than a page
  #name;
  #listener;
  #cursor = null;
  #stream = null;
  #retry = null;
  #wait = FIRST_RETRY_MS;
  #requestId = 0; // incremented to invalidate requests that are still in flight
  #closing = new AbortController();

  // The listener has `state(name, error)`, `read(before)` and `updated(update, before)`. For a long
  // timeline it also has `view()`, which says what to load first, and `loaded(events)`.
  constructor(name, listener) {
    this.#name = name;
    this.#listener = listener;
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => this.#resume(), { signal });
    addEventListener("online", () => this.#resume(), { signal });
  }

  close() {
    this.#closing.abort();
    this.loading = null;
    this.#release();
  }

  async read() {
    const requestId = this.#release();
    this.#cursor = null;
    const { order } = this.#listener.view();
    const read = [];
    let first, page, isRereading;
    try {
      do {
        const query = { order, limit: page ? PAGE_EVENTS : FIRST_EVENTS, page: page?.next_page };
        page = await get(`${entityPath(this.#name)}/timeline`, query);
        if (requestId !== this.#requestId) return;
        first ??= page;
        read.push(...page.events);
        // A complete copy stays on screen until the new one is complete too.
        isRereading = !this.loading && this.entity?.id === first.entity.id;
        if (isRereading && first.total > LONG_EVENTS) this.#listener.state("loading");
      } while (page.next_page && (isRereading || !(first.total > LONG_EVENTS)));
    } catch (error) {
      if (requestId === this.#requestId) this.#fail(error);
      return;
    }
    const before = isRereading ? this.events : null;
    // Later pages may be newer than this cursor. Applying the updates after it reconciles them.
    this.#cursor = first.cursor ?? START;
    const loading = page.next_page ? new Loading(order, first) : null;
    // Ties between events go by this order, so it must not depend on the view.
    if (order === "newest") read.reverse().sort((a, b) => !a.date - !b.date);
    const events = new Map(read.map((event) => [event.id, event]));
    Object.assign(this, { entity: first.entity, events, loading });
    this.#updated.clear();
    this.#listener.read(before);
    this.#resume();
  }

  async #load() {
    const { loading } = this;
    if (!loading || loading === this.#fetching) return;
    const isCurrent = () => loading === this.loading && this.#cursor;
    this.#fetching = loading;
    try {
      while (isCurrent()) {
        const query = loading.next(this.#listener.view());
        const page = await get(`${entityPath(this.#name)}/timeline`, query);
        if (!isCurrent()) return;
        if (page.entity.id !== this.entity.id) return void this.read();
        // The stream brings every change after the first page, so this page may be newer or older.
        const events = page.events.filter(({ id }) => !this.#updated.has(id));
        for (const event of events) this.events.set(event.id, event);
        loading.note(query, page);
        if (loading.isDone) this.loading = null;
        this.#listener.loaded(events);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isCurrent()) error.status === 404 ? this.read() : this.#fail(error);
    } finally {
      if (this.#fetching === loading) this.#fetching = null;
    }
  }

  #fail(error) {
    if (FINAL_STATUSES.includes(error.status)) return this.#listener.state("refused", error);
    if (error.status !== 404) return this.#retryLater(error);
    Object.assign(this, { entity: null, events: new Map(), loading: null });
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
    this.#load();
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
    if (this.loading) for (const id of touched) this.#updated.add(id);
    this.#cursor = update.cursor;
    this.#listener.updated(update, before);
  }
}
