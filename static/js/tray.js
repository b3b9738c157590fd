// Fitting a sheet's tray to the screen. It takes the room under the turn's moves, or else half the
// screen at most, and folds the rest.

import { take } from "./focus.js";
import { on } from "./page.js";
import { guard } from "./taps.js";

// What does not fit waits behind one line, starting with the last of these.
const RANKS = [".bad, .warn, .impasse", ":focus-visible, :has(:focus-visible)", "[data-own], .prompt:not(.told)", "#toasts *", ".slip", ".prompt", ".reply", "*"];
// The line calls each by the first of these that fits.
const NOUNS = { question: ".awaited", proposition: ".prompt:not(.told)", message: ".prompt, .toast", jet: "[data-own]" };
const rank = (item) => RANKS.findIndex((kind) => item.matches(kind));
const byId = (id) => document.getElementById(id);
const count = (item) => Number(item.dataset.count ?? 1);
// One more alike prompt is news too.
const key = (item) => `${item.dataset.slip ?? item.id} ${count(item)}`;
const arrivals = new Map();
const setAside = new Set();
let unfolded = false;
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
export function giveWay() {
  const items = Array.from(document.querySelectorAll("#tray :is(.dock > :not(.filtered), .reply)"));
  if (items.every((item) => setAside.has(key(item)))) return;
  for (const item of items) setAside.add(key(item));
  unfolded = false;
  fit();
}

const changes = new MutationObserver(fit);
const hands = new ResizeObserver(() => requestAnimationFrame(fit));

function watch() {
  hands.disconnect();
  if (byId("hand")) hands.observe(byId("hand"));
  if (!byId("tray")) return;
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

on("click", ({ target }) => {
  if (target.id === "tray-more") toggle();
  if (!target.closest("main")) return;
  unfolded = false;
  fit();
});
addEventListener("resize", fit);
on("tablee:visited", start);
matchMedia("(orientation: portrait)").addEventListener("change", start);
on("tablee:drawn", () => {
  const known = arrivals.size;
  watch();
  // A finger already on its way to the sheet must not answer what has just come under it.
  if (arrivals.size > known) guard(byId("tray"));
});
