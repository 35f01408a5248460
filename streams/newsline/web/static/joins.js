// Offers to join the timeline that is shown with others that are probably about the same entity.

import { get, post } from "./api.js";
import { byId, drawRows, element } from "./dom.js";
import { entityLink } from "./route.js";
import { perform, toast } from "./toast.js";
import { readWatches } from "./watches.js";
import { count } from "./wording.js";

const PATH = "/v1/joins";
const SHOWN = 3;

let shown = null;
let latestRequest = 0;

function accept(entity, alias) {
  byId("main").focus({ preventScroll: true }); // the button's row is about to be removed
  toast("Joining…");
  perform(async () => {
    const watch = await post(PATH, { entity: entity.id, alias: alias.id });
    await readWatches();
    return [
      `${alias.name} is now an alias of ${watch.name} on the watchlist. Its events are moving.`,
    ];
  });
}

function drawJoin({ entity, alias, reason }) {
  const other = entity.id === shown ? alias : entity;
  const label = `Join with ${other.name}`;
  const onclick = () => accept(entity, alias);
  return element(
    "li",
    {},
    element(
      "div",
      {},
      entityLink(other.id, {}, other.name),
      ` (${count(other.events, "event")}) may be the same.`,
      element("p", { class: "quiet" }, reason),
    ),
    element("button", { "aria-label": label, "data-key": label, onclick }, "Join"),
  );
}

// Given no id, it clears the suggestions.
export async function showJoins(id) {
  const request = ++latestRequest;
  if (!id || id !== shown) drawRows(byId("joins"), [], drawJoin);
  shown = id;
  if (!id) return;
  // The timeline is of use without suggestions, and an outage is reported elsewhere.
  const { joins } = await get(PATH, { entity: id, limit: SHOWN }).catch(() => ({ joins: [] }));
  if (request === latestRequest) drawRows(byId("joins"), joins, drawJoin);
}
