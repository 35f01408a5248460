// The service's health: one phrase in the masthead, and the status view.

import { byId, drawRows, element, setText, showText } from "./dom.js";
import { count, number } from "./wording.js";

const failing = (status) => status.feeds.filter((feed) => feed.failures).length;

const UPGRADE_STEPS = {
  linking: "linking stored annotations again",
  annotating: "annotating stored articles again",
  finishing: "updating the last timelines",
};

function upgradeNote({ step, done, total }) {
  const progress = `${UPGRADE_STEPS[step]}, ${number(done)} of ${number(total)}`;
  return `Upgrading to a new method: ${progress}. New articles come first. Older events may change.`;
}

// Returns the masthead's text and style for the most serious condition.
function summaryOf(status) {
  if (Object.values(status.stages).some((stage) => !stage.workers)) return ["No worker", "bad"];
  if (failing(status)) return [`${count(failing(status), "feed")} failing`, "bad"];
  if (status.upgrade) return ["Upgrading", "busy"];
  if (status.lag) return [`${number(status.lag)} waiting`, "busy"];
  if (status.dead_letters) return [count(status.dead_letters, "dead letter"), "busy"];
  return ["Up to date", "good"];
}

function drawSummary(text, tone) {
  setText(byId("pulse"), text);
  byId("pulse").className = `state ${tone}`;
  byId("pulse").setAttribute("aria-label", `Status: ${text}`);
}

function drawFigure([name, value]) {
  return element("div", {}, element("dt", {}, name), element("dd", {}, number(value)));
}

function drawStage([name, { lag, workers }]) {
  const running = workers || element("span", { class: "state bad" }, "None");
  const cells = [number(lag), running].map((value) => element("td", {}, value));
  return element("tr", {}, element("th", { scope: "row" }, name), cells);
}

function drawDeadLetter({ topic, partition, offset, article, reason }) {
  const origin = [article, `${topic}, partition ${partition}, offset ${offset}`].filter(Boolean);
  const where = element("p", { class: "quiet" }, origin.join(" · "));
  return element("li", {}, element("div", {}, reason, where));
}

export function drawOutage(error) {
  drawSummary("Unavailable", "bad");
  showText(byId("outage"), `${error.message} This page keeps trying.`);
}

export function drawHealth(status) {
  const { articles, entities, events, lag, feeds, dead_letters } = status;
  showText(byId("outage"), "");
  showText(byId("upgrade"), status.upgrade ? upgradeNote(status.upgrade) : "");
  const kept = `${count(status.not_upgraded, "article")} could not be upgraded to this method.`;
  showText(byId("not-upgraded"), status.not_upgraded ? kept : "");
  drawSummary(...summaryOf(status));
  const counts = Object.entries({ Articles: articles, Entities: entities, Events: events });
  setText(byId("home-title"), articles ? "Timelines from the news" : "No news has arrived yet");
  drawRows(byId("home-counts"), articles ? counts : [], drawFigure);
  drawRows(byId("status-counts"), [...counts, ["Lag", lag]], drawFigure);
  drawRows(byId("stages"), Object.entries(status.stages), drawStage);
  drawRows(byId("dead-letters"), [...status.latest_dead_letters].reverse(), drawDeadLetter);
  const servers = `Kafka at ${status.kafka} and Redis at ${status.redis}`;
  setText(byId("service"), `The namespace “${status.namespace}”, on ${servers}.`);
  const summary = `${count(feeds.length, "feed")}, ${failing(status) || "none"} failing.`;
  setText(byId("feed-summary"), feeds.length ? summary : "None has been added.");
  const given = `${count(dead_letters, "record")} could not be processed. The latest:`;
  setText(
    byId("dead-note"),
    dead_letters ? given : "None. A record that cannot be processed is listed here.",
  );
}
