// The listing's rows: a date with its events, or a gap (a run of dates whose events are all
// folded).

import { arrange, element, setText, showText } from "./dom.js";
import { periodName, spanName } from "./periods.js";
import { count } from "./wording.js";

const VAGUENESS = { 4: "during the year", 7: "during the month" };

const lesser = (total) => `+ ${count(total, "lesser event")}`;

// `dates` are in order. Each group is {key, dates, cards, folded}; a gap has no cards.
export function groupsOf(dates, cardsByDate, foldedByDate) {
  const groups = [];
  for (const date of dates) {
    const cards = cardsByDate.get(date);
    const last = groups.at(-1);
    if (cards || !date || !last || last.cards) {
      groups.push({ key: `${cards ? "day" : "gap"} ${date}`, dates: [], cards, folded: 0 });
    }
    groups.at(-1).dates.push(date);
    groups.at(-1).folded += foldedByDate.get(date) ?? 0;
  }
  return groups;
}

export class Row {
  node;
  #list = element("div");
  #more;
  #dates;

  constructor({ dates: [date], cards }, unfold) {
    this.#more = element("button", { class: "plain lesser", onclick: () => unfold(this.#dates) });
    const name = date ? element("time", { datetime: date }, periodName(date)) : "Undated";
    const note = date && VAGUENESS[date.length];
    const title = element("h2", {}, name, note && element("small", {}, ` ${note}`));
    this.node = cards
      ? element("section", { class: "day" }, title, element("div", {}, this.#list, this.#more))
      : element("p", { class: "gap" }, this.#more);
  }

  show({ dates, cards, folded }) {
    this.#dates = dates;
    if (cards) {
      arrange(
        this.#list,
        cards.map((card) => card.node),
      );
      showText(this.#more, folded && lesser(folded));
    } else {
      const [from, to] = [dates[0], dates.at(-1)].sort();
      setText(this.#more, `${lesser(folded)}, ${from ? spanName({ from, to }) : "undated"}`);
    }
  }
}
