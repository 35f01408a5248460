// Runs an edit from a form or button, and shows the outcome.

import { byId, element } from "./dom.js";
import { perform } from "./toast.js";

const DOUBLE_TAP_MS = 400;

let lastRemoval = -Infinity;

// `edit` returns the message to show, or the message and its tone. This function returns whether
// the edit succeeded.
export async function attempt(outcome, busy, edit) {
  const say = (text, tone = "good") =>
    Object.assign(outcome, { textContent: text, className: `outcome ${tone}` });
  say(busy, "");
  try {
    say(...[await edit()].flat());
    return true;
  } catch (error) {
    say(error.message, "bad");
    return false;
  }
}

// The form keeps its input after an error, so that the user can correct it.
export function onSubmit(form, outcome, busy, edit) {
  form.addEventListener("submit", async (submit) => {
    submit.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", true);
    const fields = Object.fromEntries(new FormData(form));
    if (await attempt(outcome, busy, () => edit(fields))) form.reset();
    form.removeAttribute("aria-busy");
  });
}

// A button whose row then goes. The next row moves under the pointer, so the second click of a
// double click or tap is ignored. `action` is as for `perform`.
export function removeButton({ text = "Remove", label, question }, action) {
  async function onclick({ detail, timeStamp, currentTarget: button }) {
    if (detail > 1 || (detail && timeStamp - lastRemoval < DOUBLE_TAP_MS)) return;
    if (question && !confirm(question)) return;
    lastRemoval = timeStamp;
    button.disabled = true;
    await perform(action);
    button.disabled = false;
    const next = button.isConnected ? button : byId("undo").hidden ? byId("main") : byId("undo");
    next.focus({ preventScroll: true });
  }
  return element("button", { "aria-label": label, "data-key": label, onclick }, text);
}
