// Runs an edit from a form or button, and shows the outcome.

import { element } from "./dom.js";

// `edit` returns the message to show. This function returns whether the edit succeeded.
export async function attempt(outcome, busy, edit) {
  const say = (text, tone) =>
    Object.assign(outcome, { textContent: text, className: `outcome ${tone}` });
  say(busy, "");
  try {
    say(await edit(), "good");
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

// The button's row is about to be removed, so the focus moves to the outcome message.
export function removeButton({ text = "Remove", label, question, outcome }, edit) {
  function onclick() {
    if (question && !confirm(question)) return;
    attempt(outcome, "Removing…", edit);
    outcome.focus();
  }
  return element("button", { "aria-label": label, "data-key": label, onclick }, text);
}
