// Help on a term: htmx fetches two lines, shown in a bubble by the word that was tapped.
// The bubble is a modal dialog, so it also opens over an action's form, and gives the focus back.

import { get, on } from "./page.js";
import { onFailure, onRequest } from "./requests.js";
import { unreachable } from "./status.js";
import { claim } from "./taps.js";

const GAP = 8;
let term;

const bubble = () => document.getElementById("help");
const clamp = (value, highest) => Math.max(GAP, Math.min(value, highest - GAP));

// Above the word, where the finger does not hide it, unless there is no room.
function place() {
  const word = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble();
  // On the root: htmx would copy the bubble's own `style` to the next page, which the CSP forbids.
  const { style } = document.documentElement;
  const above = word.top - GAP - height;
  style.setProperty("--help-top", `${clamp(above >= GAP ? above : word.bottom + GAP, innerHeight - height)}px`);
  style.setProperty("--help-left", `${clamp(word.left - GAP, document.documentElement.clientWidth - width)}px`);
}

on(
  "click",
  (event) => {
    const link = event.target.closest("a.term");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    term = link;
    get(link.href, { source: bubble(), target: bubble() });
  },
  true,
);

// « supposé » and « maison » carry their own explanation, which a finger cannot hover for.
function explain(mark, event) {
  if (bubble().contains(mark)) {
    const line = bubble().querySelector(".cap") ?? document.createElement("p");
    line.className = "cap";
    line.textContent = mark.title;
    bubble().querySelector("#help-text").after(line);
  } else {
    const content = document.getElementById("mark-help").content.cloneNode(true);
    content.getElementById("help-title").textContent = `« ${mark.textContent} »`;
    content.getElementById("help-text").textContent = mark.title;
    htmx.trigger(bubble(), "htmx:abort");
    bubble().replaceChildren(content);
    term = mark;
    bubble().showModal();
  }
  claim(mark, event);
  place();
}

// Within a control, the tap is the control's.
on("click", (event) => {
  const mark = event.target.closest(".origin[title]");
  if (mark && !mark.closest("a, button, label, summary")) explain(mark, event);
});

onRequest("#help", "htmx:beforeSend", ({ xhr }) => onFailure(xhr, unreachable));
// Tablée's own refusals go to the page's notices. A proxy's page must not fill the bubble.
onRequest("#help", "htmx:beforeOnLoad", ({ xhr }, event) => {
  if (xhr.getResponseHeader("HX-Reswap") || xhr.responseText.includes('id="help-text"')) return;
  event.preventDefault();
  unreachable();
});

onRequest("#help", "htmx:afterSettle", ({ xhr }, { target }) => {
  if (target !== bubble() || xhr.status !== 200) return;
  term.focus({ preventScroll: true }); // Safari does not focus a tapped link.
  if (!bubble().open) bubble().showModal();
  place();
});

// A slow reply must not open over what the user has turned to since.
on("click", (event) => {
  const { target } = event;
  if (!bubble()?.open) return bubble() && htmx.trigger(bubble(), "htmx:abort");
  if (target === bubble()) claim(target, event);
  if (target === bubble() || target.closest("[data-close-help]")) bubble().close();
});
