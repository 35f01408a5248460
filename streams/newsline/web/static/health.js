// The service's health: one phrase in the masthead, and the status view.

import { SIGNED_OUT } from "./api.js";
import { byId, drawRows, element, setText, showText } from "./dom.js";
import { capitalised, count, fromNow, number } from "./wording.js";

const listeners = [];
let condition = "working"; // or "stalled", "unavailable" or "signed out"

export const onHealth = (listener) => listeners.push(listener);
export const isStalled = () => condition !== "working";
export const isUnavailable = () => condition === "unavailable" || hasNoToken();
export const hasNoToken = () => condition === "signed out";

const failing = (status) =>
  status.feeds.filter(({ state }) => ["failing", "refused"].includes(state)).length;
const lacksWorker = (status) => Object.values(status.stages).some((stage) => !stage.workers);
const lacksPoller = (status) => status.feeds.some(({ state }) => state === "unattended");

function setCondition(now) {
  condition = now;
  byId("sign-in").hidden = !hasNoToken();
  for (const listener of listeners) listener();
}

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
  if (lacksWorker(status)) return ["No worker", "bad"];
  if (lacksPoller(status)) return ["No poller", "bad"];
  if (failing(status)) return [`${count(failing(status), "feed")} failing`, "bad"];
  if (status.digests.some((one) => one.failures || one.overdue)) return ["Digest failing", "bad"];
  if (status.webhooks.some((one) => one.failures)) return ["Webhook failing", "bad"];
  if (status.warnings.length) return [count(status.warnings.length, "warning"), "bad"];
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

// A digest or a webhook, as text, so that its row is redrawn when "in 2 hours" goes stale.
function describeDelivery({ to, origin, at, weekday, time_zone, due, overdue, ...health }) {
  const { failures, last_error, last_success } = health;
  const schedule = `${weekday ? `${capitalised(weekday)}s` : "Daily"} at ${at}, ${time_zone}`;
  const facts = [to ? `${schedule} · due ${fromNow(due)}` : "Webhook"];
  facts.push(last_success ? `last sent ${fromNow(last_success)}` : "nothing sent yet");
  const trouble = failures
    ? `${count(failures, "failure")} in a row: ${last_error}`
    : overdue && "Overdue";
  return { name: to ? `Digest to ${to.join(", ")}` : origin, facts: facts.join(" · "), trouble };
}

function drawDelivery({ name, facts, trouble }) {
  const notes = [element("p", { class: "quiet" }, facts)];
  if (trouble) notes.push(element("p", { class: "trouble" }, trouble));
  return element("li", {}, element("div", {}, name, notes));
}

function drawNotice(text) {
  setText(byId("outage-text"), text);
  byId("outage").hidden = !text;
}

export function drawOutage(error) {
  drawSummary("Unavailable", "bad");
  drawNotice(`${error.message} This page keeps trying.`);
  setCondition("unavailable");
}

export function drawSignedOut() {
  drawSummary("Signed out", "bad");
  drawNotice(SIGNED_OUT);
  setCondition("signed out");
}

export function drawHealth(status) {
  const { articles, entities, events, lag, feeds } = status;
  drawNotice("");
  const idle = lacksPoller(status) && "No poller is running, so the feeds are not being read.";
  showText(
    byId("stalled"),
    lacksWorker(status) ? "No worker is running, so new articles are waiting." : idle,
  );
  showText(byId("upgrade"), status.upgrade ? upgradeNote(status.upgrade) : "");
  const kept = `${count(status.not_upgraded, "article")} could not be upgraded to this method.`;
  showText(byId("not-upgraded"), status.not_upgraded ? kept : "");
  drawSummary(...summaryOf(status));
  drawRows(byId("warnings"), status.warnings, (text) =>
    element("p", { class: "notice bad" }, text),
  );
  const counts = Object.entries({ Articles: articles, Entities: entities, Events: events });
  byId("welcome").hidden = articles > 0;
  byId("briefing").hidden = !articles;
  drawRows(byId("status-counts"), [...counts, ["Lag", lag]], drawFigure);
  drawRows(byId("stages"), Object.entries(status.stages), drawStage);
  const servers = `Kafka at ${status.kafka} and Redis at ${status.redis}`;
  setText(byId("service"), `The namespace “${status.namespace}”, on ${servers}.`);
  const summary = `${count(feeds.length, "feed")}, ${failing(status) || "none"} failing.`;
  setText(byId("feed-summary"), feeds.length ? summary : "None has been added.");
  const deliveries = [...status.digests, ...status.webhooks].map(describeDelivery);
  drawRows(byId("deliveries"), deliveries, drawDelivery);
  byId("no-deliveries").hidden = deliveries.length > 0;
  setCondition(lacksWorker(status) || lacksPoller(status) ? "stalled" : "working");
}
