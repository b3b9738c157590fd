// The GM's fight screen: picking a target. The server draws each target's own buttons, so this only
// shows the right ones, and shows them again after a redraw.

import { on } from "./page.js";
import { claim } from "./taps.js";

const OWN_DOING = 1500; // A turn that changes this soon after a tap was changed by that tap, in ms.
let turn;
let target;
let width = innerWidth;
let wasStriking = false;
let lastTap = -Infinity;

function showTarget() {
  const aims = Array.from(document.querySelectorAll("[data-prey]"));
  if (!aims.some((aim) => aim.dataset.prey === target)) return;
  for (const aim of aims) aim.setAttribute("aria-pressed", aim.dataset.prey === target);
  for (const go of document.querySelectorAll("[data-against]")) go.hidden = go.dataset.against !== target;
}

// Within its own list, so that the page stays where it is.
function bringIntoView(item, list) {
  if (!item) return;
  const [box, frame] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (box.left < frame.left || box.right > frame.right) list.scrollLeft += box.left - frame.left - 24;
  if (box.top < frame.top || box.bottom > frame.bottom) list.scrollTop += box.top - frame.top;
}

function showCurrent() {
  bringIntoView(document.querySelector(".strip [aria-current]"), document.querySelector(".strip > ol"));
  bringIntoView(document.querySelector(".gambits [aria-current]"), document.querySelector(".gambits"));
}

// Someone else has moved the turn on, and a finger may be on its way to the last fighter's button.
function shieldNewTurn() {
  if (Date.now() - lastTap < OWN_DOING) return;
  const strike = wasStriking && document.querySelector(".go:not([hidden]) .main");
  claim(strike || document.getElementById("next-turn"));
}

function follow() {
  const present = document.querySelector("[data-turn]")?.dataset.turn;
  if (present !== turn) {
    if (present && turn) shieldNewTurn();
    [turn, target] = [present, undefined];
    showCurrent();
  }
  wasStriking = document.querySelector(".go") !== null;
  showTarget();
}

// Captured, since dialog.js lets a dialog's link go no further.
on(
  "click",
  (event) => {
    if (event.target.closest("dialog")) return;
    lastTap = Date.now();
    const aim = event.target.closest("[data-prey]");
    if (!aim) return;
    target = aim.dataset.prey;
    showTarget();
  },
  true,
);

// A phone's height changes as its page scrolls, which must not pull the order back.
addEventListener("resize", () => {
  if (innerWidth !== width) showCurrent();
  width = innerWidth;
});

on("tablee:drawn", follow);
on("tablee:visited", () => (follow(), showCurrent()));
follow();
