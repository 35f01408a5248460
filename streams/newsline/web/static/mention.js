// One source sentence, with its trigger and date phrase marked, and the article that it is from.

import { element, outwardLink } from "./dom.js";
import { isPeriod, periodName } from "./periods.js";

const WORD = /[\p{L}\p{N}]/u;

// The phrase may occur more than once. Prefer a whole-word match, then the one nearest `near`.
function locate(text, phrase, near = 0) {
  const found = [];
  for (let at = phrase ? text.indexOf(phrase) : -1; at >= 0; at = text.indexOf(phrase, at + 1)) {
    const isPart = WORD.test(text[at - 1] ?? "") || WORD.test(text[at + phrase.length] ?? "");
    found.push({ start: at, end: at + phrase.length, cost: Math.abs(at - near) + isPart * 1e6 });
  }
  return found.sort((a, b) => a.cost - b.cost)[0];
}

function marked(text, marks) {
  const parts = [];
  let done = 0;
  for (const { start, end, draw } of marks.sort((a, b) => a.start - b.start)) {
    if (start < done) continue;
    parts.push(text.slice(done, start), draw(text.slice(start, end)));
    done = end;
  }
  return [...parts, text.slice(done)];
}

const marking = (range, tag, attributes) =>
  range ? [{ ...range, draw: (text) => element(tag, attributes, text) }] : [];

export function markedSummary({ summary, trigger }) {
  return marked(summary, marking(locate(summary, trigger), "strong"));
}

function markedSentence({ sentence, trigger, offset, date_text }) {
  // The API counts code points, and JavaScript's strings count UTF-16 units.
  const start = [...sentence].slice(0, offset).join("").length;
  const isThere = sentence.startsWith(trigger, start);
  const word = isThere ? { start, end: start + trigger.length } : locate(sentence, trigger, start);
  return marked(sentence, [
    ...marking(word, "mark", { class: "trigger", title: "The word that names the event" }),
    ...marking(locate(sentence, date_text, start), "mark", { class: "when", title: "Its date" }),
  ]);
}

export function drawMention(mention) {
  const { article, url, title, source, published, field, start } = mention;
  const link = outwardLink(url, title || url || article);
  link.dataset.key = `${article} ${field} ${start}`;
  const day = published?.slice(0, 10); // the publisher's day, not the reader's
  const facts = [source, isPeriod(day) && periodName(day), field === "title" && "headline"];
  return element(
    "li",
    {},
    element("blockquote", { dir: "auto" }, markedSentence(mention)),
    element(
      "p",
      { class: "cite" },
      link,
      facts.filter(Boolean).map((fact) => ` · ${fact}`),
    ),
  );
}
