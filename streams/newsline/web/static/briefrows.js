// Draws the brief's three lists: its events in groups, the corrections, and what is coming up.

import { groupsOf } from "./briefgroups.js";
import { Card } from "./card.js";
import { arrange, byId, drawRows, element, outwardLink, setText, showText } from "./dom.js";
import { editButtons } from "./editing.js";
import { dayName, periodName } from "./periods.js";
import { entityLink } from "./route.js";
import { marksOf, newTo } from "./visits.js";
import { count, fromNow, number } from "./wording.js";

const BATCH_EVENTS = 150;
const FIRST_CORRECTIONS = 5;
const FIRST_UPCOMING = 8;
const LABELS = {
  source: { corrected: "Corrected", withdrawn: "Withdrawn", added: "Added" },
  user: { corrected: "Edited", withdrawn: "Hidden", added: "Restored" },
};

const dateName = (date) => (date ? periodName(date) : "undated");

export class BriefRows {
  #cards = new Map();
  #nodes = new Map(); // the groups and their buttons
  #unfolded = new Set();
  #limits = {};
  #shown = null;

  constructor() {
    this.rewind();
    for (const list of Object.keys(this.#limits)) {
      byId(`more-${list}`).addEventListener("click", () => {
        this.#limits[list] += BATCH_EVENTS;
        this.draw(...this.#shown);
      });
    }
  }

  rewind() {
    this.#unfolded = new Set();
    this.#limits = { news: BATCH_EVENTS, corrections: FIRST_CORRECTIONS, upcoming: FIRST_UPCOMING };
  }

  clear() {
    this.draw({ events: [], upcoming: [], corrections: [], names: {} }, false);
  }

  get place() {
    const open = [...this.#cards].filter(([, card]) => card.node.open).map(([key]) => key);
    return { limits: this.#limits, folds: [...this.#unfolded], openInBrief: open };
  }

  restore({ limits = this.#limits, folds = [], openInBrief = [] }) {
    [this.#limits, this.#unfolded] = [limits, new Set(folds)];
    this.draw(...this.#shown);
    for (const [key, card] of this.#cards) card.open(openInBrief.includes(key));
  }

  draw(brief, byName) {
    this.#shown = [brief, byName];
    const [old, cards] = [this.#cards, new Map()];
    // A further source can give an event another id, but must not close it under the reader.
    const ids = new Set([...brief.events, ...brief.upcoming].map(({ id }) => id));
    const orphans = new Map(
      [...old].filter(([, card]) => card.node.open && !ids.has(card.event.id)),
    );
    const takeOver = (list, event) => {
      const isSame = ([key, card]) => key.startsWith(list) && !newTo(marksOf(card.event))(event);
      const [key, card] = [...orphans].find(isSame) ?? [];
      orphans.delete(key);
      return card;
    };
    const cardOf = (list, event, heading) => {
      const key = `${list} ${event.id}`;
      const card = old.get(key) ?? takeOver(list, event) ?? new Card(event.entities[0]);
      const change = brief.arrivals?.has(event) ? "New" : undefined;
      card.show(event, {
        change,
        names: brief.names,
        heading,
        isReported: list === "news" && !byName,
      });
      cards.set(key, card);
      return card.node;
    };
    this.#drawGroups(brief, byName, cardOf);
    const upcoming = this.#limited("upcoming", brief.upcoming);
    arrange(
      byId("upcoming"),
      upcoming.map((event) => cardOf("upcoming", event)),
    );
    const corrections = this.#limited("corrections", brief.corrections);
    byId("corrected").hidden = !corrections.length;
    drawRows(byId("corrections"), corrections, (one) => drawCorrection(one, brief.names));
    this.#cards = cards;
  }

  #limited(list, items) {
    const left = items.length - this.#limits[list];
    showText(byId(`more-${list}`), left > 0 && `Show more (${number(left)} left)`);
    return items.slice(0, this.#limits[list]);
  }

  #drawGroups(brief, byName, cardOf) {
    const groups = groupsOf(brief, byName, this.#unfolded);
    const upFront = groups.flatMap(({ runs }) => runs.flatMap((run) => run.shown));
    const listed = new Set(this.#limited("news", upFront));
    const nodes = new Map();
    const kept = (key, make) => nodes.set(key, this.#nodes.get(key) ?? make()).get(key);
    for (const { key, total, runs } of groups.filter(({ runs }) => listed.has(runs[0].shown[0]))) {
      const node = kept(key, () => element("section", {}, element("h2"), element("div")));
      const title = { key, text: byName ? (brief.names[key] ?? key) : dayName(key) };
      drawRows(node.firstChild, [title, count(total, "event")], (part) => {
        if (!part.text) return element("small", {}, part);
        return byName ? entityLink(key, {}, part.text) : element("span", {}, part.text);
      });
      const rows = runs.flatMap(({ fold, name, shown, folded }) => {
        const cards = shown
          .filter((one) => listed.has(one))
          .map((one) => cardOf("news", one, byName && key));
        if (!folded || cards.length < shown.length) return cards;
        const onclick = () => this.#unfold(fold, cards.at(-1));
        const more = kept(`${fold} ${shown.at(-1).id}`, () =>
          element("button", { class: "plain lesser", onclick }),
        );
        setText(more, `+ ${number(folded)} more on ${name}`);
        return [...cards, more];
      });
      arrange(node.lastChild, rows);
    }
    this.#nodes = nodes;
    arrange(byId("news"), groups.map(({ key }) => nodes.get(key)).filter(Boolean));
  }

  #unfold(fold, above) {
    this.#unfolded.add(fold);
    this.#limits.news += BATCH_EVENTS;
    this.draw(...this.#shown);
    above.nextElementSibling?.querySelector("summary")?.focus({ preventScroll: true });
  }
}

function drawCorrection({ kind, by, time, entities, before, after }, names) {
  const event = after ?? before;
  const changed = (field) => before && after && before[field] !== after[field];
  const [mention] = event.mentions;
  const facts = [
    changed("date")
      ? `now ${dateName(after.date)}, was ${dateName(before.date)}`
      : dateName(event.date),
    ...["status", "type"].filter(changed).map((f) => `now ${after[f]}, was ${before[f]}`),
    fromNow(time),
    by === "source" &&
      mention &&
      outwardLink(mention.url, mention.source || mention.title || "source"),
  ];
  const isHidden = kind === "withdrawn" && by === "user";
  return element(
    "li",
    {},
    element(
      "div",
      {},
      element("span", { class: "badge change" }, LABELS[by][kind]),
      element(after ? "span" : "del", { dir: "auto" }, event.summary),
      changed("summary") && element("del", { class: "quiet was", dir: "auto" }, before.summary),
      element(
        "p",
        { class: "particulars" },
        entities.flatMap((id) => [entityLink(id, { class: "who" }, names[id] ?? id), " · "]),
        facts.filter(Boolean).flatMap((fact, index) => (index ? [" · ", fact] : [fact])),
      ),
    ),
    isHidden && editButtons(entities[0], { ...event, hidden: true }),
  );
}
