// The feeds view: adds and removes feeds, and shows how each is doing.

import { get, post, remove } from "./api.js";
import { byId, drawRows, element, outwardLink, showText } from "./dom.js";
import { onSubmit, removeButton } from "./forms.js";
import { isUnavailable, onHealth } from "./health.js";
import { count, fromNow } from "./wording.js";

const PATH = "/v1/feeds";
const STATES = {
  healthy: ["Healthy", "good"],
  waiting: ["Waiting", ""],
  failing: ["Failing", "bad"],
  refused: ["Every item refused", "bad"],
  unattended: ["No poller", "bad"],
};

const outcome = byId("feed-outcome");
let feeds = [];
let latestRequest = 0;

function nextPoll({ state, next_poll }) {
  if (state === "unattended") return "not being read";
  if (!next_poll) return "being read now";
  return Date.parse(next_poll) > Date.now() ? `next ${fromNow(next_poll)}` : "due now";
}

// Builds the row's text before drawing, so that the row is redrawn when "just now" goes stale.
function describe(feed) {
  const { id, url, title, failures, last_success, teasers, refused } = feed;
  const state = isUnavailable() ? ["Unknown", "busy"] : STATES[feed.state];
  const facts = [
    count(feed.sent, "article"),
    last_success ? `last read ${fromNow(last_success)}` : "not read yet",
    nextPoll(feed),
  ];
  const troubles = [
    failures && `${count(failures, "failure")} in a row: ${feed.last_error}`,
    feed.moved_to && `Moved to ${feed.moved_to}`,
    teasers && `${count(teasers, "article")} with only a teaser. ${feed.last_page_error ?? ""}`,
    refused && `${count(refused, "item")} refused. ${feed.last_refusal ?? ""}`,
  ];
  return { id, url, title, state, facts, troubles: troubles.filter(Boolean) };
}

function drawFeed({ id, url, title, state: [state, tone], facts, troubles }) {
  const name = title || url;
  const question = `Stop reading ${name}? Its articles stay.`;
  const button = removeButton({ label: `Remove ${name}`, question }, async () => {
    await remove(PATH, id);
    await readFeeds();
    return [`Removed ${name}.`];
  });
  const about = element(
    "div",
    {},
    outwardLink(url, name),
    element("span", { class: `state ${tone}` }, state),
    title && element("p", { class: "quiet" }, url),
    element("p", { class: "quiet" }, facts.join(" · ")),
    troubles.map((trouble) => element("p", { class: "trouble" }, trouble)),
  );
  return element("li", {}, about, button);
}

export async function readFeeds() {
  const request = ++latestRequest;
  const answer = await get(PATH);
  if (request !== latestRequest) return;
  const isWell = ({ state }) => STATES[state][1] !== "bad";
  feeds = answer.feeds.sort((a, b) => isWell(a) - isWell(b));
  showText(byId("feed-note"), !feeds.length && "No feed has been added yet.");
  draw();
}

const draw = () => drawRows(byId("feeds"), feeds.map(describe), drawFeed);

export function startFeeds() {
  onHealth(draw);
  onSubmit(byId("feed-form"), outcome, "Looking for the feed…", async ({ url }) => {
    const added = await post(PATH, { url });
    await readFeeds();
    const name = added.title || added.url;
    const known = added.new_login
      ? `${name} now has the new login`
      : `${name} is already on the list`;
    const done = added.new ? `Added ${name}` : known;
    return added.warning
      ? [`${done}, but it could not be checked: ${added.warning}.`, "busy"]
      : `${done}.`;
  });
}
