// One event: a line that expands to show its sources. Updates change it in place.

import { entityPath, get } from "./api.js";
import { drawRows, element, fill, showText } from "./dom.js";
import { drawMention, markedSummary } from "./mention.js";
import { entityLink } from "./route.js";
import { capitalised, count, number } from "./wording.js";

const MENTIONS_STEP = 25;
// A negated event has no label: its summary already says "did not", and a label would reverse that.
const STATUS_LABELS = { planned: "Planned", possible: "Possible" };
const INFERRED = "No sentence gives this event a date of its own. It is inferred from the story.";

const badge = (kind, text) => text && element("span", { class: `badge ${kind}` }, text);
const isInferred = (event) => event.date && event.date_basis === "inferred";

function particulars({ type = "other", parties = [], amounts = [] }) {
  const parts = [
    type !== "other" && element("span", { class: "type" }, capitalised(type)),
    ...parties.map(({ id, name }) => entityLink(id, { class: "party", dir: "auto" }, name)),
    ...amounts.map(({ text }) => element("span", { class: "amount", dir: "auto" }, text)),
  ].filter(Boolean);
  const separated = parts.flatMap((part, index) => (index ? [" · ", part] : [part]));
  return parts.length > 0 && element("span", { class: "particulars" }, separated);
}

export class Card {
  head = element("summary");
  node = element("details", { ontoggle: () => this.#drawSources() }, this.head);
  event = null;
  #entity;
  #change;
  #sources = null; // built on first opening
  #mentions = [];

  constructor(entity) {
    this.#entity = entity;
  }

  show(event, change) {
    if (event === this.event && change === this.#change) return;
    const isRevised = event !== this.event;
    [this.event, this.#change] = [event, change];
    const kinds = [event.status, isInferred(event) && "inferred", !event.date && "undated"];
    this.node.className = ["event", ...kinds, change && "changed"].filter(Boolean).join(" ");
    fill(
      this.head,
      element(
        "span",
        { class: "event-text" },
        element("span", { class: "summary", dir: "auto" }, markedSummary(event)),
        badge(event.status, STATUS_LABELS[event.status]),
        badge("basis", event.date ? isInferred(event) && "date inferred" : "no date"),
        badge("change", change),
        particulars(event),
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
    const path = `${entityPath(this.#entity)}/events/${encodeURIComponent(event.id)}/mentions`;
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
    if (!this.node.open) return;
    const { list, basis, more, failure } = (this.#sources ??= this.#buildSources());
    drawRows(list, this.#mentions, drawMention);
    showText(basis, isInferred(this.event) && INFERRED);
    showText(failure, problem);
    const left = this.event.mention_count - this.#mentions.length;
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
    };
    this.node.append(element("div", { class: "sources" }, Object.values(parts)));
    return parts;
  }
}
