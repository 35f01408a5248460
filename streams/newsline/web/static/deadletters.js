// The status view's dead letters, which can be read in full, sent again and dismissed.

import { get, post, remove } from "./api.js";
import { byId, drawRows, element, setText, showText } from "./dom.js";
import { removeButton } from "./forms.js";
import { count, number } from "./wording.js";

const PATH = "/v1/dead-letters";
const STEP = 25;

let limit = STEP;
let known = null;
let onChange = () => {};

async function showRecord(id, node) {
  try {
    const { key, value } = await get(`${PATH}/${id}`);
    setText(node, `Key: ${key ?? "none"}\n\n${value ?? "It has no value: it is a retraction."}`);
  } catch (error) {
    setText(node, error.message);
  }
}

function drawLetter({ id, topic, partition, offset, article, reason }) {
  const origin = [article, `${topic}, partition ${partition}, offset ${offset}`].filter(Boolean);
  const record = element("pre", { tabindex: 0 });
  const ontoggle = ({ target }) => target.open && showRecord(id, record);
  const after = (request, text) => async () => {
    await request();
    await read();
    onChange();
    return [text];
  };
  const again = "Sent again. If it fails once more, it comes back here.";
  const question = "Dismiss this dead letter? It cannot be sent again afterwards.";
  return element(
    "li",
    {},
    element(
      "div",
      {},
      reason,
      element("p", { class: "quiet" }, origin.join(" · ")),
      element("details", { ontoggle }, element("summary", {}, "Read the record"), record),
    ),
    element(
      "div",
      { class: "buttons" },
      removeButton(
        { text: "Send again" },
        after(() => post(`${PATH}/${id}/resend`), again),
      ),
      removeButton(
        { text: "Dismiss", question },
        after(() => remove(PATH, id), "Dismissed."),
      ),
    ),
  );
}

async function read() {
  const { dead_letters, total } = await get(PATH, { limit });
  const none = "None. A record that cannot be processed is listed here.";
  setText(byId("dead-note"), total ? `${count(total, "record")} could not be processed.` : none);
  drawRows(byId("dead-letters"), dead_letters, drawLetter);
  showText(byId("more-letters"), total > limit && `Show more (${number(total - limit)} left)`);
}

// Listing them reads a whole topic, so that is repeated only when the status shows a change.
export async function refreshDeadLetters({ dead_letters, latest_dead_letters }) {
  const now = JSON.stringify([limit, dead_letters, latest_dead_letters]);
  if (now !== known) await read();
  known = now;
}

export function startDeadLetters(listener) {
  onChange = listener;
  byId("more-letters").addEventListener("click", () => {
    limit += 4 * STEP;
    onChange();
  });
}
