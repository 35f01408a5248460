// Lists the events by date. It draws them in batches, and preserves the scroll position.

import { Card } from "./card.js";
import { arrange, byId, showText } from "./dom.js";
import { Row, groupsOf } from "./groups.js";
import { number } from "./wording.js";

const BATCH_EVENTS = 120;

export class Listing {
  #node = byId("events");
  #more = byId("more-events");
  #cards = new Map();
  #rows = new Map();
  #unfolded = new Set(); // dates whose folded events the user has expanded
  #limit = BATCH_EVENTS;
  #shown = null;
  #length = 0; // of the rows, drawn or not

  constructor() {
    const extend = () => {
      if (this.#more.hidden || !this.#shown) return;
      this.#limit += BATCH_EVENTS;
      this.draw(this.#shown);
    };
    this.#more.addEventListener("click", extend);
    const onSight = (entries) => entries.at(-1).isIntersecting && extend();
    new IntersectionObserver(onSight, { rootMargin: "600px" }).observe(this.#more);
  }

  clear() {
    this.#cards.clear();
    this.#rows.clear();
    this.#node.replaceChildren();
    this.#shown = null;
    this.rewind();
  }

  rewind() {
    this.#limit = BATCH_EVENTS;
    this.#unfolded.clear();
  }

  get place() {
    const open = [...this.#cards].filter(([, card]) => card.node.open).map(([id]) => id);
    return { limit: this.#limit, unfolded: [...this.#unfolded], open };
  }

  hasRowsFor({ limit = BATCH_EVENTS }) {
    return this.#length >= limit;
  }

  restore({ limit = BATCH_EVENTS, unfolded = [], open = [] }) {
    [this.#limit, this.#unfolded] = [limit, new Set(unfolded)];
    for (const id of open) {
      if (!this.#cards.has(id)) this.#cards.set(id, new Card(this.#shown.entity));
    }
    for (const [id, card] of this.#cards) card.node.open = open.includes(id);
    this.draw(this.#shown);
    for (const card of this.#cards.values()) card.open(card.node.open);
  }

  // A replacement event takes over the old event's card, with its focus and its open sources.
  follow(replaced) {
    for (const [old, id] of Object.entries(replaced)) {
      const [card, existing] = [this.#cards.get(old), this.#cards.get(id)];
      if (!card) continue;
      const kept = existing?.node.contains(document.activeElement) ? existing : card;
      kept.node.open = card.node.open || Boolean(existing?.node.open);
      this.#cards.delete(old);
      this.#cards.set(id, kept);
    }
  }

  // Runs `change`, then scrolls so that the visible events stay where they were on screen.
  steady(change) {
    const focused = document.activeElement;
    const holder = [...this.#cards.values()].find((card) => card.node.contains(focused));
    const hadFocus = this.#node.contains(focused);
    const marks = this.#inSight().map((card) => [card, card.event.date, top(card)]);
    change(new Set(marks.map(([card]) => card)));
    // Do not anchor on an event whose date changed, or the page would scroll after it.
    const mark = marks.find(([card, date]) => card.node.isConnected && card.event.date === date);
    if (mark && scrollY > 0) scrollBy(0, top(mark[0]) - mark[2]);
    if (hadFocus && document.activeElement !== focused) {
      const near = [focused, holder?.head, mark?.[0].head, byId("main")];
      near.find((node) => node?.isConnected && !node.hidden).focus({ preventScroll: true });
    }
  }

  #inSight() {
    const seen = [...this.#cards.values()].filter(({ node }) => {
      const box = node.getBoundingClientRect();
      return node.isConnected && box.bottom > 0 && box.top < innerHeight;
    });
    return seen.sort((a, b) => top(a) - top(b));
  }

  // `events` are in order. Those for which `isUpFront` is false are folded under their date.
  draw(shown, inSight) {
    this.#shown = shown;
    const { entity, events, isUpFront, changes, isLoading } = shown;
    const isHeld = ({ id }) => {
      const card = this.#cards.get(id);
      if (!card) return false;
      return inSight?.has(card) || card.node.open || card.node.contains(document.activeElement);
    };
    const rows = [];
    const folded = new Map();
    for (const event of events) {
      if (isUpFront(event) || this.#unfolded.has(event.date) || isHeld(event)) rows.push(event);
      else folded.set(event.date, (folded.get(event.date) ?? 0) + 1);
    }
    if (inSight) {
      // New events higher up must not push the visible ones past the limit of drawn events.
      const last = rows.findLastIndex(
        (row) => isHeld(row) && this.#cards.get(row.id).node.isConnected,
      );
      this.#limit = Math.max(this.#limit, last + BATCH_EVENTS / 4);
    }

    const byDate = new Map();
    for (const event of rows.slice(0, this.#limit)) {
      if (!this.#cards.has(event.id)) this.#cards.set(event.id, new Card(entity));
      const card = this.#cards.get(event.id);
      card.show(event, { change: changes.get(event.id) });
      if (!byDate.has(event.date)) byDate.set(event.date, []);
      byDate.get(event.date).push(card);
    }
    const left = rows.length - this.#limit;
    const reached = left > 0 ? events.slice(0, events.indexOf(rows[this.#limit])) : events;
    this.#drawGroups(groupsOf(new Set(reached.map((event) => event.date)), byDate, folded));
    for (const [id, { node }] of this.#cards) {
      if (!node.isConnected && !node.open) this.#cards.delete(id);
    }
    this.#length = rows.length;
    const more = `Show more events (${number(left)}${isLoading ? "+" : ""} left)`;
    showText(this.#more, left > 0 && more);
  }

  #drawGroups(groups) {
    const rows = new Map();
    for (const group of groups) {
      const row = this.#rows.get(group.key) ?? new Row(group, (dates) => this.#unfold(dates));
      row.show(group);
      rows.set(group.key, row);
    }
    this.#rows = rows;
    arrange(
      this.#node,
      [...rows.values()].map((row) => row.node),
    );
  }

  #unfold(dates) {
    const heads = () => [...this.#node.querySelectorAll("summary")];
    const before = new Set(heads());
    for (const date of dates) this.#unfolded.add(date);
    this.#limit += BATCH_EVENTS;
    this.draw(this.#shown);
    heads()
      .find((head) => !before.has(head))
      ?.focus();
  }
}

const top = (card) => card.node.getBoundingClientRect().top;
