// Reads a long timeline page by page, starting with the part that the reader is looking at.
//
// A pass goes through one period, or all time, in one order. The list can show what its own pass
// has reached: beyond that it would have holes. A finished pass through all time ends the loading.

export const FIRST_EVENTS = 300;
export const PAGE_EVENTS = 2500;

const keyOf = ({ from, to, order }) => `${from} ${to} ${order}`;

export class Loading {
  total;
  isDone = false;
  #passes = new Map();

  // `first` is the first page of all time, in this order.
  constructor(order, first) {
    this.note({ order }, first);
  }

  // A view is {from, to, order}. Returns the next request's parameters.
  next(view) {
    if (this.#passes.get(keyOf(view))?.isDone) view = { order: view.order };
    const pass = this.#passes.get(keyOf(view));
    return { ...view, page: pass?.page, limit: pass ? PAGE_EVENTS : FIRST_EVENTS };
  }

  note(query, { events, total, next_page }) {
    const pass = { page: next_page, date: events.at(-1)?.date, isDone: !next_page };
    this.#passes.set(keyOf(query), pass);
    if (query.from) return;
    this.total = total;
    this.isDone ||= pass.isDone;
  }

  // Returns a test of whether the reading has got as far as an event in this view.
  reachOf(view) {
    const passes = [view, { order: view.order }].flatMap(
      (one) => this.#passes.get(keyOf(one)) ?? [],
    );
    const isUpTo = (date, last) => (view.order === "oldest" ? date <= last : date >= last);
    return ({ date }) =>
      passes.some((pass) => pass.isDone || !pass.date || (date && isUpTo(date, pass.date)));
  }
}
