// One event: a line that expands to show its sources. Updates change it in place.

import { eventPath, get } from "./api.js";
import { drawRows, element, fill, showText } from "./dom.js";
import { editButtons, editNotes } from "./editing.js";
import { drawMention, markedSummary } from "./mention.js";
import { localDay, periodName } from "./periods.js";
import { entityLink } from "./route.js";
import { capitalised, count, number } from "./wording.js";

const MENTIONS_STEP = 25;
const PARTIES_IN_BRIEF = 2;
// A negated event has no label: its summary already says "did not", and a label would reverse that.
const STATUS_LABELS = { planned: "Planned", possible: "Possible" };
const INFERRED = "No sentence gives this event a date of its own. It is inferred from the story.";

const badge = (kind, text) => text && element("span", { class: `badge ${kind}` }, text);
const isInferred = (event) => event.date && event.date_basis === "inferred";

// In the brief, an event starts with the names that it is about, except for its group's `heading`.
function particulars(event, { names, heading, isReported }) {
  const { type = "other", parties = [], amounts = [], entities = [], date } = event;
  const about = entities.filter((id) => id !== heading);
  const isImplied = isReported && date === localDay(event.first_reported);
  const parts = [
    ...about.map((id) => entityLink(id, { class: "who", dir: "auto" }, names[id] ?? id)),
    type !== "other" && element("span", { class: "type" }, capitalised(type)),
    names && date && !isImplied && element("time", { datetime: date }, periodName(date)),
    ...parties
      .filter(({ id }) => !entities.includes(id))
      .slice(0, names ? PARTIES_IN_BRIEF : undefined)
      .map(({ id, name }) => entityLink(id, { class: "party", dir: "auto" }, name)),
    ...amounts
      .filter(({ text }) => !event.summary.includes(text))
      .slice(0, names ? 1 : undefined)
      .map(({ text }) => element("span", { class: "amount", dir: "auto" }, text)),
  ].filter(Boolean);
  const separated = parts.flatMap((part, index) => (index ? [" · ", part] : [part]));
  return parts.length > 0 && element("span", { class: "particulars" }, separated);
}

export class Card {
  head = element("summary");
  node = element("details", { ontoggle: () => this.#drawSources() }, this.head);
  event = null;
  #entity;
  #drawn = "";
  #sources = null; // built on first opening
  #mentions = [];

  constructor(entity) {
    this.#entity = entity;
  }

  // The `toggle` event comes later, too late for a caller that goes on to scroll.
  open(isOpen) {
    this.node.open = isOpen;
    this.#drawSources();
  }

  // `change` labels an event that changed while the page was open. The rest is for the brief.
  show(event, { change, ...context } = {}) {
    const isRevised = event !== this.event && JSON.stringify(event) !== JSON.stringify(this.event);
    const drawn = JSON.stringify([change, context.heading, context.isReported]);
    if (!isRevised && drawn === this.#drawn) return;
    [this.event, this.#drawn, this.#entity] = [event, drawn, event.entities?.[0] ?? this.#entity];
    const kinds = [event.status, isInferred(event) && "inferred", !event.date && "undated"];
    if (event.gone || event.hidden) kinds.push("gone");
    this.node.className = ["event", ...kinds, change && "changed"].filter(Boolean).join(" ");
    fill(
      this.head,
      element(
        "span",
        { class: "event-text" },
        event.starred &&
          element("span", { class: "star", role: "img", "aria-label": "Starred" }, "★"),
        element("span", { class: "summary", dir: "auto" }, markedSummary(event)),
        badge(event.status, STATUS_LABELS[event.status]),
        badge(
          "basis",
          event.date ? isInferred(event) && !context.names && "date inferred" : "no date",
        ),
        badge("edited", event.edited?.length > 0 && "Edited"),
        badge("change", event.hidden ? "Hidden" : change),
        particulars(event, context),
      ),
      element(
        "span",
        { class: event.reports > 1 ? "reports many" : "reports" },
        count(event.reports, "source"),
      ),
    );
    if (isRevised) this.#revise();
  }

  // Extra mentions that the user loaded stay visible until they have been fetched again.
  #revise() {
    const paged = this.#mentions.length;
    const isPaged = this.node.open && paged > this.event.mentions.length;
    if (isPaged && this.event.mention_count > this.event.mentions.length) this.#page(0, paged);
    else this.#mentions = this.event.mentions;
    this.#drawSources();
  }

  async #page(start, limit) {
    const { event } = this;
    const path = `${eventPath(this.#entity, event.id)}/mentions`;
    let problem = "";
    try {
      const { mentions } = await get(path, { page: start, limit });
      if (event === this.event) this.#mentions = [...this.#mentions.slice(0, start), ...mentions];
    } catch (error) {
      problem = error.message;
    }
    if (event === this.event) this.#drawSources(problem);
  }

  #drawSources(problem = "") {
    if (!this.node.open || !this.event) return;
    const { list, basis, more, failure, buttons } = (this.#sources ??= this.#buildSources());
    drawRows(list, this.#mentions, drawMention);
    showText(
      basis,
      [isInferred(this.event) ? INFERRED : "", editNotes(this.event)].join(" ").trim(),
    );
    const isEditable = this.event.hidden || !this.event.gone;
    drawRows(buttons, isEditable ? [this.event] : [], (event) =>
      element("div", { class: "buttons" }, editButtons(this.#entity, event)),
    );
    showText(failure, problem);
    const left = this.event.gone ? 0 : this.event.mention_count - this.#mentions.length;
    if (left <= 0 && document.activeElement === more) {
      list.lastElementChild.tabIndex = -1;
      list.lastElementChild.focus({ preventScroll: true });
    }
    showText(more, left > 0 && `Show more mentions (${number(left)} left)`);
  }

  #buildSources() {
    const onclick = () => this.#page(this.#mentions.length, MENTIONS_STEP);
    const parts = {
      list: element("ol", { "aria-label": "Source sentences" }),
      more: element("button", { class: "plain", onclick }),
      failure: element("p", { class: "notice bad", role: "alert" }),
      basis: element("p", { class: "cite" }),
      buttons: element("div"),
    };
    this.node.append(element("div", { class: "sources" }, Object.values(parts)));
    return parts;
  }
}
