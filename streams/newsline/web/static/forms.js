// Runs an edit, and says how it went.

import { element } from "./dom.js";

// `edit` gives the sentence to show. The result is whether it worked.
async function attempt(outcome, busy, edit) {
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

// What was typed stays after a refusal, so that it can be mended.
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

// Its row is about to go, so the focus moves to the outcome.
export function removeButton({ text = "Remove", label, question, outcome }, edit) {
  function onclick() {
    if (question && !confirm(question)) return;
    attempt(outcome, "Removing…", edit);
    outcome.focus();
  }
  return element("button", { "aria-label": label, "data-key": label, onclick }, text);
}
