// A message at the foot of the window, which says what was done and offers to undo it.

import { byId, setText } from "./dom.js";

const node = byId("toast");
const button = byId("undo");
let undo = null;

// It stays until it is closed or replaced, so that there is time to reach Undo.
export function toast(text, { tone = "", onUndo = null } = {}) {
  undo = onUndo;
  node.className = tone;
  node.hidden = false;
  button.hidden = !undo;
  setText(byId("toast-text"), text);
}

// `action` returns the message to show, and perhaps an action that undoes it.
export async function perform(action) {
  try {
    const [text, onUndo] = await action();
    toast(text, { onUndo });
  } catch (error) {
    toast(error.message, { tone: "bad" });
  }
}

button.addEventListener("click", () => {
  const action = undo;
  toast("Undoing…");
  byId("main").focus({ preventScroll: true });
  perform(action);
});
byId("close-toast").addEventListener("click", () => (node.hidden = true));
