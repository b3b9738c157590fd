// Small conveniences: menus, closing a slip, copying, the X-card.

import { on } from "./page.js";
import { request } from "./requests.js";
import { unreachable } from "./status.js";

const GLANCE = 12000;
const OWN_GLANCE = 60000;
let closedSlip;

function closeSlip(name) {
  closedSlip = name;
  hideClosedSlips();
}

// A roll steps aside after a glance, or a longer look at one's own, unless the game offers something on it.
let glanced;
function hideClosedSlips() {
  const slip = document.querySelector(".dock [data-slip]");
  if (!slip) return;
  const name = slip.dataset.slip;
  slip.classList.toggle("filtered", name === closedSlip);
  if (name === glanced || slip.querySelector(":scope > .actions .btn")) return;
  glanced = name;
  const delay = slip.matches("[data-own]") ? OWN_GLANCE : GLANCE;
  setTimeout(() => document.querySelector(`.leaf [data-slip="${CSS.escape(name)}"]`) && closeSlip(name), delay);
}

// The clipboard API needs a secure context; selecting and copying works everywhere.
function copy(button) {
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.lastChild.textContent = "Copié";
}

// Nothing may tell who raised it: no queue, no progress bar, no script fetched for it.
async function raiseCard(url) {
  const reply = await request(url, { method: "POST" }).catch(() => undefined);
  if (reply?.response.status !== 204) unreachable();
  else document.querySelector("#toast .warn")?.remove(); // That of a first try.
  setTimeout(() => performance.clearResourceTimings(), 100);
}

on("tablee:drawn", hideClosedSlips);
on("tablee:visited", () => {
  hideClosedSlips();
  for (const tab of document.querySelectorAll(".folders [aria-current], .table-nav [aria-current]")) {
    tab.parentElement.scrollLeft = tab.offsetLeft - 48;
  }
});
on("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (target.closest(".menu > summary, .menu .tick")?.closest(".menu") !== menu) menu.open = false;
  }
  // Playing on puts the slip away, as its own button does.
  const moveOn = target.closest("[data-close-slip], .leaf main button");
  const slip = moveOn && document.querySelector(".dock [data-slip]");
  if (slip) closeSlip(slip.dataset.slip);
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
  const card = target.closest("[data-x-card]");
  if (card) raiseCard(card.dataset.xCard);
});
// At the foot of a pane, a fighter's or a card's menu would open out of sight.
on("toggle", ({ target }) => target.matches("article :is(.menu, .more)[open]") && target.lastElementChild.scrollIntoView({ block: "nearest" }), true);
on("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
// Not `requestSubmit`, which iOS lacks before 16.
on("change", ({ target }) => target.form?.matches("[data-autosubmit]") && htmx.trigger(target.form, "submit"));
