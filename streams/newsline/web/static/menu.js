// The Export menus.

import { drawRows, element } from "./dom.js";

// Each item is {text, href, isFile}, or a note that has only `text`.
export function drawMenu(menu, items) {
  drawRows(menu.lastElementChild, items, ({ text, href, isFile }) =>
    href
      ? element("li", {}, element("a", { href, download: Boolean(isFile), "data-key": text }, text))
      : element("li", { class: "quiet" }, text),
  );
}

for (const menu of document.querySelectorAll(".menu")) {
  addEventListener("click", ({ target }) => {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
}
