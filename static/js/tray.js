// A sheet's tray gives way to the sheet. It takes the room under the turn's moves, or else half the
// screen at most, and folds as soon as the player reaches for what lies further down.

import { take } from "./focus.js";
import { isText, on } from "./page.js";
import { guard } from "./taps.js";

// What does not fit waits behind one line, starting with the last of these.
const RANKS = [".bad, .warn, .impasse", ":focus-visible, :has(:focus-visible)", "[data-own], .prompt:not(.told)", "#toasts *", ".slip", ".prompt", ".reply", "*"];
// The line calls each by the first of these that fits.
const NOUNS = { question: ".awaited", proposition: ".prompt:not(.told)", message: ".prompt, .toast", jet: "[data-own]" };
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
let tallest = 0;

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

// « 1 question, 2 messages ». Someone else's roll waits for nobody, and has no noun.
function listFolded(tray) {
  const totals = new Map(Object.keys(NOUNS).map((noun) => [noun, 0]));
  for (const item of tray.querySelectorAll("[data-folded]:not(.older), [data-folded] .prompt")) {
    const noun = Object.keys(NOUNS).find((one) => item.matches(NOUNS[one]));
    if (noun) totals.set(noun, totals.get(noun) + count(item));
  }
  const found = Array.from(totals).filter(([, total]) => total);
  return found.map(([noun, total]) => `${total}\u00a0${noun}${total > 1 ? "s" : ""}`).join(", ");
}

// The foot keeps the most room that it has taken, or the page's end would slide as the tray folds.
function keepRoom(tray) {
  if (!unfolded && !isBeside(tray)) tallest = Math.max(tallest, tray.offsetHeight + byId("sheet-tabs").offsetHeight);
  document.documentElement.style.setProperty("--tallest", `${tallest}px`);
}

function fit() {
  const [tray, more] = [byId("tray"), byId("tray-more")];
  if (!more) return;
  if (isBeside(tray)) setAside.clear();
  const all = byUrgency(tray);
  const room = Math.floor(roomLeft());
  const full = () => !isBeside(tray) && tray.offsetHeight >= room;
  const focused = more === document.activeElement;
  for (const item of all) item.removeAttribute("data-folded");
  more.hidden = true;
  unfolded &&= full();
  document.documentElement.style.setProperty("--room", `${unfolded ? innerHeight * 0.7 : room}px`);

  const shown = all.filter((item) => !setAside.has(key(item)));
  function label() {
    const folded = listFolded(tray);
    more.hidden = !unfolded && !folded;
    more.textContent = unfolded ? "Replier" : `Voir ${shown.length ? "aussi " : ""}${folded}`;
  }
  function fold(item) {
    item.setAttribute("data-folded", "");
    label();
  }
  all.filter((item) => !shown.includes(item)).forEach(fold);
  // A follow-up makes no sense without its roll.
  const kept = shown[0]?.matches(".prompt:not(.awaited)") && shown[1]?.matches("[data-own]") ? 2 : 1;
  while (!unfolded && shown.length > kept && full()) fold(shown.pop());

  label();
  more.setAttribute("aria-expanded", unfolded);
  more.classList.toggle("awaited", Boolean(tray.querySelector(".awaited[data-folded]")));
  if (focused) more.focus({ preventScroll: true });
  keepRoom(tray);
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

function start() {
  tallest = 0;
  watch();
}

function toggle() {
  const first = byUrgency(byId("tray")).find((item) => item.matches("[data-folded]"));
  unfolded = !unfolded;
  setAside.clear();
  byId("older-prompts")?.toggleAttribute("open", unfolded);
  fit();
  // It comes before the line, which may itself have gone.
  if (first && !first.matches("[data-folded]")) take(first);
}

const onSheet = (element) => Boolean(element.closest("main"));
// The turn's moves have their room already, and must not move.
const controlAt = (element) => element.closest("main :is(.step, .boxes)") ?? element.closest("main :is(a, button):not(#hand *)");

// Down the page, or either way on the tray: a thumb often starts there. A list keeps its own scrolling.
function scrolled(element, by) {
  if (element.closest("dialog, .menu, #tray [data-more]")) return;
  if (by <= 0 && !element.closest("#tray")) return;
  tapped = undefined; // A late answer must not pull the page back to it.
  giveWay();
}

function swiped({ target, touches }) {
  const by = touchedAt - touches[0].clientY;
  if (touches.length === 1 && Math.abs(by) > SWIPE) scrolled(target, by);
}

// On a low screen, the browser cannot scroll the keyboard's focus clear.
function reached({ target }) {
  if (!byId("tray") || target.closest("dialog, .foot")) return;
  if (isText(target)) return giveWay();
  if (!target.matches("a:focus-visible, button:focus-visible, summary:focus-visible")) return;
  requestAnimationFrame(() => target.getBoundingClientRect().bottom > byId("tray")?.getBoundingClientRect().top && giveWay());
}

on("click", ({ target }) => {
  // A dialog goes on with the tap that opened it.
  if (!target.closest("dialog")) tapped = controlAt(target);
  if (target.id === "tray-more") toggle();
  if (!onSheet(target)) return;
  unfolded = false;
  fit();
});
on("tablee:answered", () => requestAnimationFrame(() => uncover(tapped)));
on("focusin", reached);
on("keydown", ({ key, target }) => ["ArrowDown", "PageDown"].includes(key) && !target.closest("#tray") && scrolled(target, 1));
on("touchstart", ({ touches }) => (touchedAt = touches[0].clientY), { passive: true });
on("touchmove", swiped, { passive: true });
on("wheel", ({ target, deltaY }) => deltaY && scrolled(target, deltaY), { passive: true });
addEventListener("resize", fit);
on("tablee:visited", start);
matchMedia("(orientation: portrait)").addEventListener("change", start);
on("tablee:drawn", () => {
  const known = arrivals.size;
  watch();
  // A finger already on its way to the sheet must not answer what has just come under it.
  if (arrivals.size > known) guard(byId("tray"));
});
