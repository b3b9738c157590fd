// A list that scrolls shows it, though phones hide their scrollbars: `data-more` names the edges
// beyond which it goes on, and base.css fades them.

import { on } from "./page.js";

const LISTS = `dialog, .scroll, .sideways, .shortcuts, .folders, .table-nav, .menu > ul, .plans, .side, .feed, .tray, .dock,
  .leaves, .dossier-cast, .toast .grow, .flip dl, .strip > ol, .moves, .gambits, .preys, .field-pane, .headings, .bench, .screenful, #news, #desk-news, .screen > main, .acting, #latest, #waiting, #notices, #replies, #ask-dice-status`;

function edges(list) {
  const { overflowX, overflowY } = getComputedStyle(list);
  const hidden = {
    top: overflowY === "auto" && list.scrollTop,
    bottom: overflowY === "auto" && list.scrollHeight - list.clientHeight - list.scrollTop,
    left: overflowX === "auto" && list.scrollLeft,
    right: overflowX === "auto" && list.scrollWidth - list.clientWidth - list.scrollLeft,
  };
  return Object.keys(hidden).filter((edge) => hidden[edge] > 4).join(" ");
}

let frame;

function mark() {
  frame = undefined;
  // All are measured before any is changed, which takes a single layout.
  for (const [list, more] of Array.from(document.querySelectorAll(LISTS), (one) => [one, edges(one)])) {
    if (!more) list.removeAttribute("data-more");
    else if (list.dataset.more !== more) list.dataset.more = more;
  }
}

const soon = () => (frame ??= requestAnimationFrame(mark));
for (const name of ["scroll", "toggle", "load", "click", "htmx:afterSettle", "tablee:drawn", "tablee:visited"]) on(name, soon, true);
addEventListener("resize", soon);
