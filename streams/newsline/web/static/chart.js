// The activity chart: bars from which the user selects a period, by pointer or keyboard.

import { drawAxis } from "./axis.js";
import { binsOf } from "./bins.js";
import { byId, element, fill, setText } from "./dom.js";
import { firstDay, lastDay, spanName } from "./periods.js";
import { count } from "./wording.js";

const BAR_PIXELS = 13;

export class Chart {
  #node = byId("chart");
  #bars = [];
  #caption = "";
  #span = null;
  #at = 0; // the bar that the keyboard is on
  #anchor = null; // where a range began
  #isDragging = false;
  #hasKeys = false; // only while the keyboard moves between bars does the caption follow `#at`
  #shown = null;
  #select;

  constructor(select) {
    this.#select = select;
    const on = (type, listener) => this.#node.addEventListener(type, listener);
    on("pointerdown", (press) => this.#press(press));
    on("pointermove", (move) => this.#move(move));
    on("pointerup", (release) => this.#release(release));
    on("pointercancel", () => this.#endDrag());
    on("pointerleave", () => this.#read(null));
    on("keydown", (key) => this.#key(key));
    on("blur", () => {
      this.#hasKeys = false;
      this.#read(null);
    });
    new ResizeObserver(() => this.#shown && this.draw(this.#shown)).observe(this.#node);
  }

  // The axis comes from `dates`, so that it stays fixed while a filter changes `events`.
  // `absence` says why there are no bars.
  draw(shown) {
    this.#shown = shown;
    if (this.#isDragging) return;
    const { dates, events, isMain, span, zoom, absence = "No dated event" } = shown;
    const width = this.#node.clientWidth || 600;
    const room = Math.max(12, Math.floor(width / BAR_PIXELS) - 2);
    const { unit, bars, barOf } = binsOf(dates, room, zoom);
    const pointed = this.#bars[this.#at]?.name;
    this.#bars = bars.map((bar) => ({ ...bar, all: 0, main: 0 }));
    let vague = 0;
    for (const event of events) {
      const bar = this.#bars[barOf(event.date)];
      if (!bar) vague += 1;
      else {
        bar.all += 1;
        bar.main += isMain(event);
      }
    }
    const peak = Math.max(1, ...this.#bars.map((bar) => bar.all));
    this.#span = span;
    const selected = this.#bars.filter((bar) => span && overlaps(bar, span));
    const isOneBar =
      selected.length === 1 && selected[0].from === span.from && selected[0].to === span.to;
    const general = unit ? `${zoom ? `${spanName(zoom)},` : "Events"} per ${unit}` : absence;
    this.#caption = isOneBar ? describe(selected[0]) : span ? spanName(span) : general;
    // After a zoom or a step back, the same index is another period.
    const kept = this.#bars.findIndex((bar) => bar.name === pointed);
    const isKept = kept >= 0 && (!span || selected.includes(this.#bars[kept]) || this.#hasKeys);
    this.#at = isKept ? kept : Math.max(0, this.#bars.indexOf(selected[0]));
    if (kept < 0) [this.#anchor, this.#hasKeys] = [null, false];
    const left = vague ? ` · ${count(vague, "vaguer date")} not drawn` : "";
    setText(byId("chart-note"), unit ? `Tallest bar: ${peak}${left}` : "");
    fill(
      this.#node,
      this.#bars.map((bar, index) => drawBar(bar, index, peak)),
    );
    fill(byId("axis"), drawAxis(bars, unit, width));
    this.#mark(span);
    this.#point(this.#at);
    if (!this.#hasKeys) this.#read(null);
  }

  #mark(span) {
    this.#node.classList.toggle("narrowed", Boolean(span));
    this.#bars.forEach((bar, index) => {
      this.#node.children[index].setAttribute(
        "aria-selected",
        Boolean(span && overlaps(bar, span)),
      );
    });
  }

  #read(bar) {
    setText(byId("chart-reading"), bar ? describe(bar) : this.#caption);
  }

  #point(index) {
    this.#at = index;
    this.#node.querySelector(".at")?.classList.remove("at");
    this.#node.children[index]?.classList.add("at");
    this.#node.setAttribute("aria-activedescendant", `bar-${index}`);
    this.#read(this.#bars[index]);
  }

  #under({ clientX }) {
    const nodes = [...this.#node.children];
    const index = nodes.findIndex((node) => clientX < node.getBoundingClientRect().right);
    return index < 0 ? nodes.length - 1 : index;
  }

  #range() {
    const [first, last] = [this.#anchor, this.#at].sort((a, b) => a - b);
    return { from: this.#bars[first].from, to: (this.#bars[last] ?? this.#bars.at(-1)).to };
  }

  // Choosing the selected period again deselects it.
  #toggle(span) {
    this.#select(span.from === this.#span?.from && span.to === this.#span?.to ? null : span);
  }

  #press(press) {
    if (press.button || !this.#bars.length) return;
    this.#node.setPointerCapture(press.pointerId);
    [this.#isDragging, this.#hasKeys] = [true, false];
    this.#point(this.#under(press));
    if (!press.shiftKey || this.#anchor === null) this.#anchor = this.#at;
  }

  #move(move) {
    const hovered = move.pointerType === "mouse" ? this.#bars[this.#under(move)] : null;
    if (!this.#isDragging) return this.#read(hovered);
    this.#point(this.#under(move));
    this.#mark(this.#range());
    setText(byId("chart-reading"), spanName(this.#range()));
  }

  #release(release) {
    if (!this.#isDragging) return;
    this.#point(this.#under(release));
    const span = this.#range();
    this.#endDrag();
    this.#toggle(span);
  }

  #endDrag() {
    this.#isDragging = false;
    this.draw(this.#shown);
  }

  #key(key) {
    const last = this.#bars.length - 1;
    if (last < 0 || key.altKey || key.ctrlKey || key.metaKey) return;
    const to = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: last }[key.key];
    if (to !== undefined) {
      this.#hasKeys = true;
      this.#anchor = key.shiftKey ? (this.#anchor ?? this.#at) : null;
      this.#point(Math.max(0, Math.min(to, last)));
      if (key.shiftKey) this.#select(this.#range());
    } else if (key.key === "Enter" || key.key === " ") {
      this.#anchor = this.#at;
      this.#toggle(this.#range());
    } else if (key.key === "Escape") this.#select(null);
    else return;
    key.preventDefault();
  }
}

const overlaps = (bar, span) =>
  lastDay(bar.to) >= firstDay(span.from) && firstDay(bar.from) <= lastDay(span.to);

const describe = (bar) => `${bar.name}: ${count(bar.all, "event")}, ${bar.main} main`;

function drawBar(bar, index, peak) {
  const main = element("span", { class: "main" });
  const column = element("span", { class: bar.all ? "column" : "" }, main);
  // The content security policy forbids style attributes, but allows the `style` property.
  column.style.height = `${(100 * bar.all) / peak}%`;
  main.style.height = `${(100 * bar.main) / (bar.all || 1)}%`;
  const kind = bar.tail ? "bar tail" : "bar";
  const labels = { id: `bar-${index}`, role: "option", "aria-label": describe(bar) };
  return element("div", { class: kind, ...labels }, column);
}
