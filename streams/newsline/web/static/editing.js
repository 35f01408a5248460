// The buttons and the form by which the user stars, hides and corrects an event.

import { eventPath, patch } from "./api.js";
import { byId, element, fill, setText, showText } from "./dom.js";
import { isPeriod, periodName } from "./periods.js";
import { perform, toast } from "./toast.js";
import { capitalised } from "./wording.js";

const TYPES = [
  ..."bankruptcy conflict deal diplomacy election funding incident leadership legal".split(" "),
  ..."life market operations partnership policy product regulation results statement".split(" "),
  "workforce",
  "other",
];
const FIELDS = ["date", "type", "summary"];
const LATE = "The edit is saved. It takes effect when a worker gets to it.";

const dialog = byId("correction");
const form = dialog.querySelector("form");
const listeners = [];
let correcting = null;

export const onEdit = (listener) => listeners.push(listener);

const editOf = (event, field) => event.edited?.find((edit) => edit.field === field);

// The value as the API takes it, to set a field to what it is now.
function current(event, field) {
  if (!FIELDS.includes(field)) return Boolean(event[field]);
  return editOf(event, field) ? (event[field] ?? "undated") : null;
}

async function send(entity, id, values) {
  const outcome = await patch(eventPath(entity, id), values);
  for (const listener of listeners) listener();
  return outcome.applied;
}

async function edit(entity, event, values, done) {
  const before = Object.fromEntries(Object.keys(values).map((key) => [key, current(event, key)]));
  const undo = async () => [(await send(entity, event.id, before)) ? "Undone." : LATE];
  return [(await send(entity, event.id, values)) ? done : LATE, undo];
}

export function editButtons(entity, event) {
  function button(key, text, onclick) {
    // The second click of a double click would undo the first, or hit the next event.
    const once = (click) => click.detail < 2 && onclick();
    return element("button", { "data-key": key, onclick: once }, text);
  }
  const toggle = (field, done) => async () => {
    toast("Saving…");
    await perform(() => edit(entity, event, { [field]: !event[field] }, done));
    if (field === "hidden") byId("undo").focus({ preventScroll: true }); // the event's row goes
  };
  if (event.hidden) return [button("hide", "Restore", toggle("hidden", "The event is back."))];
  const starring = toggle("starred", event.starred ? "The star is removed." : "Starred.");
  return [
    button("star", event.starred ? "Remove star" : "Star", starring),
    button("correct", "Correct…", () => openForm(entity, event)),
    button("hide", "Hide", toggle("hidden", "The event is hidden on every timeline.")),
  ];
}

export function editNotes({ edited = [] }) {
  const shown = {
    date: (was) => (was ? periodName(was) : "no date"),
    summary: (was) => `“${was}”`,
  };
  return edited
    .map(({ field, was }) => `A user edited the ${field}. It was ${shown[field]?.(was) ?? was}.`)
    .join(" ");
}

function openForm(entity, event) {
  correcting = { entity, event };
  for (const field of FIELDS) form.elements[field].value = event[field] ?? "";
  showText(byId("correction-note"), editNotes(event));
  setText(byId("correction-problem"), "");
  byId("revert").hidden = !event.edited?.length;
  dialog.showModal();
}

// A field that is set back to what the sources say is no longer an edit.
function typedValues(event) {
  const values = {};
  for (const field of FIELDS) {
    const typed = form.elements[field].value.trim() || null;
    if (typed === event[field]) continue;
    if (field === "date" && typed && !isPeriod(typed)) {
      throw new Error("Write the date as 2025-03-07, 2025-03 or 2025, or leave it empty.");
    }
    values[field] = typed === editOf(event, field)?.was ? null : (typed ?? "undated");
  }
  if (!form.elements.summary.value.trim()) throw new Error("The summary cannot be empty.");
  return values;
}

// The form stays open after an error, so that nothing typed is lost.
async function save(valuesOf, done) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", true);
  try {
    const { entity, event } = correcting;
    const values = valuesOf(event);
    if (Object.keys(values).length) {
      const [text, onUndo] = await edit(entity, event, values, done);
      toast(text, { onUndo });
    }
    dialog.close();
  } catch (error) {
    setText(byId("correction-problem"), error.message);
  }
  form.removeAttribute("aria-busy");
}

fill(
  form.elements.type,
  TYPES.map((value) => element("option", { value }, capitalised(value))),
);
form.addEventListener("submit", (submit) => {
  submit.preventDefault();
  save(typedValues, "Corrected.");
});
byId("revert").addEventListener("click", () => {
  save(() => ({ date: null, type: null, summary: null }), "It reads as its sources do again.");
});
byId("cancel-correction").addEventListener("click", () => dialog.close());
