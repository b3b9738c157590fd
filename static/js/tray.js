// A sheet's tray gives way to the sheet. It takes the room under the turn's moves, or else half the
// screen at most, and folds as soon as the player reaches for what lies further down.

import { isText, on } from "./page.js";
import { guard } from "./taps.js";

// What does not fit waits behind one line, starting with the last of these.
const RANKS = [".bad, .warn, .impasse", "[data-own], .prompt:not(.told)", "#toasts *", ".slip", ".prompt", ".reply", "*"];
const SWIPE = 24; // In px: further than a finger strays during a tap.
const rank = (item) => RANKS.findIndex((kind) => item.matches(kind));
const byId = (id) => document.getElementById(id);
const count = (item) => Number(item.dataset.count ?? 1);
// One more alike prompt is news too.
const key = (item) => `${item.dataset.slip ?? item.id} ${count(item)}`;
const arrivals = new Map();
const setAside = new Set();
let unfolded = false;
let tapped;
let touchedAt;

// On a wide screen it has a column of its own.
const isBeside = (tray) => getComputedStyle(tray).position === "fixed";

function byUrgency(tray) {
  const items = Array.from(tray.querySelectorAll(".toast:not([hidden], #x-card *), .dock > :not(.filtered)"));
  const now = Date.now();
  for (const item of items) if (!arrivals.has(key(item))) arrivals.set(key(item), now);
  // The newest first, and a question before a slip that came with it.
  const age = (item) => item.matches(".slip") - 2 * arrivals.get(key(item));
  return items.sort((a, b) => rank(a) - rank(b) || age(a) - age(b));
}

function roomLeft() {
  const [hand, tabs] = [byId("hand"), byId("sheet-tabs").offsetHeight];
  if (!hand || byId("x-card")) return innerHeight / 2;
  // Where the moves outgrow the screen, the page scrolls, and a row of buttons must still show.
  return Math.max(2 * tabs, innerHeight - tabs - hand.getBoundingClientRect().bottom - scrollY);
}

function fit() {
  const [tray, more] = [byId("tray"), byId("tray-more")];
  if (!more) return;
  if (isBeside(tray)) setAside.clear();
  const all = byUrgency(tray);
  const room = Math.floor(roomLeft());
  const full = () => !isBeside(tray) && tray.offsetHeight >= room;
  for (const item of all) item.removeAttribute("data-folded");
  more.hidden = true;
  unfolded &&= full();
  document.documentElement.style.setProperty("--room", `${unfolded ? innerHeight * 0.7 : room}px`);

  let waiting = 0;
  function fold(item) {
    item.setAttribute("data-folded", "");
    // Someone else's roll waits for nobody.
    if (!item.matches(".slip:not([data-own])")) waiting += count(item);
    more.hidden = !waiting;
  }
  all.filter((item) => setAside.has(key(item))).forEach(fold);
  const shown = all.filter((item) => !setAside.has(key(item)));
  // A follow-up makes no sense without its roll.
  const kept = shown[0]?.matches(".prompt:not(.awaited)") && shown[1]?.matches("[data-own]") ? 2 : 1;
  while (!unfolded && shown.length > kept && full()) fold(shown.pop());

  more.hidden = !unfolded && !waiting;
  if (unfolded) more.textContent = "Replier";
  else more.textContent = shown.length ? `Encore ${waiting} en attente` : `${waiting} en attente · Afficher`;
  more.setAttribute("aria-expanded", unfolded);
  more.classList.toggle("awaited", Boolean(tray.querySelector(".awaited[data-folded]")));
  changes.takeRecords();
}

// Warnings and « Annuler » stay, and whatever comes later shows.
function giveWay() {
  const items = Array.from(document.querySelectorAll("#tray :is(.dock > :not(.filtered), .reply)"));
  if (items.every((item) => setAside.has(key(item)))) return;
  for (const item of items) setAside.add(key(item));
  unfolded = false;
  fit();
}

// The page scrolls a control that is in use clear of the tray.
function uncover(control) {
  const [box, tray] = [control, byId("tray")].map((one) => one?.getBoundingClientRect());
  if (!box || !tray || box.top >= tray.bottom || box.right <= tray.left) return;
  // Of a tall field, the top stays in view.
  const covered = Math.min(box.bottom - tray.top + 4, box.top);
  if (box.bottom > tray.top && covered > 0) scrollBy(0, covered);
}

const changes = new MutationObserver(fit);
const hands = new ResizeObserver(() => requestAnimationFrame(fit));
const trays = new ResizeObserver(() => requestAnimationFrame(() => uncover(document.querySelector("main :is(textarea, input):focus"))));

function watch() {
  hands.disconnect();
  trays.disconnect();
  if (byId("hand")) hands.observe(byId("hand"));
  if (!byId("tray")) return;
  trays.observe(byId("tray"));
  changes.observe(byId("tray"), { subtree: true, childList: true, attributeFilter: ["class", "hidden"] });
  fit();
}

function toggle() {
  unfolded = !unfolded;
  setAside.clear();
  byId("older-prompts")?.toggleAttribute("open", unfolded);
  fit();
}

const onSheet = (element) => Boolean(element.closest("main"));
const scrolled = (element, down) => down && onSheet(element) && giveWay();
// The turn's moves have their room already, and must not move.
const controlAt = (element) => element.closest("main :is(.step, .boxes)") ?? element.closest("main :is(a, button):not(#hand *)");

on("click", ({ target }) => {
  // A dialog goes on with the tap that opened it.
  if (!target.closest("dialog")) tapped = controlAt(target);
  if (target.id === "tray-more") toggle();
  if (!onSheet(target)) return;
  unfolded = false;
  fit();
});
on("tablee:answered", () => requestAnimationFrame(() => uncover(tapped)));
on("focusin", ({ target }) => isText(target) && onSheet(target) && giveWay());
on("touchstart", ({ touches }) => (touchedAt = touches[0].clientY), { passive: true });
on("touchmove", ({ target, touches }) => scrolled(target, touchedAt - touches[0].clientY > SWIPE), { passive: true });
on("wheel", ({ target, deltaY }) => scrolled(target, deltaY > 0), { passive: true });
addEventListener("resize", fit);
on("tablee:visited", watch);
on("tablee:drawn", () => {
  const known = arrivals.size;
  watch();
  // A finger already on its way to the sheet must not answer what has just come under it.
  if (arrivals.size > known) guard(byId("tray"));
});
