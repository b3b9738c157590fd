// A slip or a prompt makes the page's foot taller. The stylesheet needs its height, so that a
// control reached by keyboard or by an anchor is scrolled clear of it. Likewise for the notices that
// float over a page, whose end must scroll clear of them.

import { on } from "./page.js";

// On the GM's screen the dock has no foot. Beside a sheet, it shares a column with the feed.
const parts = () => Array.from(document.querySelectorAll(".foot, #dock:not(.foot *), #tray"));
const floating = () => document.querySelector("#notices.floating");

function measure() {
  document.documentElement.style.setProperty("--notices", `${floating()?.offsetHeight ?? 0}px`);
  const tray = document.getElementById("tray");
  document.documentElement.style.setProperty("--tray", `${tray?.offsetHeight ?? 0}px`);
  const boxes = parts().filter((part) => part !== tray).map((part) => part.getBoundingClientRect()).filter((box) => box.height);
  const height = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  document.documentElement.style.setProperty("--foot", `${Math.max(0, height)}px`);
}

// A sheet's tray takes the room under the turn's moves, or else half the screen. What does not fit
// waits behind one line, starting with the last of these.
const RANKS = [".bad, .warn, .impasse", "[data-own], .prompt:not(.told)", "#toasts *", ".slip", ".prompt", ".reply", "*"];
const rank = (item) => RANKS.findIndex((kind) => item.matches(kind));
const byId = (id) => document.getElementById(id);
const arrivals = new Map();
let unfolded = false;
let tapped;

function byUrgency(tray) {
  const items = Array.from(tray.querySelectorAll(".toast:not([hidden], #x-card *), .dock > :not(.filtered)"));
  const key = (item) => item.dataset.slip ?? item.id;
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
  const items = byUrgency(tray);
  const room = Math.floor(roomLeft());
  const full = () => getComputedStyle(tray).position !== "fixed" && tray.offsetHeight >= room;
  for (const item of items) item.removeAttribute("data-folded");
  more.hidden = true;
  unfolded &&= full();
  document.documentElement.style.setProperty("--room", `${unfolded ? innerHeight * 0.7 : room}px`);

  // A follow-up makes no sense without its roll.
  const kept = items[0]?.matches(".prompt:not(.awaited)") && items[1]?.matches("[data-own]") ? 2 : 1;
  let count = 0;
  while (!unfolded && items.length > kept && full()) {
    const item = items.pop();
    item.setAttribute("data-folded", "");
    // Someone else's roll waits for nobody.
    if (!item.matches(".slip:not([data-own])")) count += Number(item.dataset.count ?? 1);
    more.hidden = !count;
  }
  more.hidden = !unfolded && !count;
  more.textContent = unfolded ? "Replier" : `Encore ${count} en attente`;
  more.setAttribute("aria-expanded", unfolded);
  more.classList.toggle("awaited", Boolean(tray.querySelector(".awaited[data-folded]")));
  changes.takeRecords();
}

// A tracker steps clear of its own notice.
function uncover() {
  const [box, tray] = [tapped, byId("tray")].map((one) => one?.getBoundingClientRect());
  if (box && tray && box.bottom > tray.top && box.top < tray.bottom && box.right > tray.left) scrollBy(0, box.bottom - tray.top + 4);
}

const changes = new MutationObserver(fit);
const hands = new ResizeObserver(() => requestAnimationFrame(fit));
const observer = new ResizeObserver(measure);

function watch() {
  observer.disconnect();
  for (const part of parts()) observer.observe(part);
  if (floating()) observer.observe(floating());
  if (!parts().length) measure();
  hands.disconnect();
  if (byId("hand")) hands.observe(byId("hand"));
  if (byId("tray")) changes.observe(byId("tray"), { subtree: true, childList: true, attributeFilter: ["class", "hidden"] });
  fit();
}

on("click", ({ target }) => {
  const toggled = target.id === "tray-more";
  tapped = target.closest("main .step, main .boxes");
  if (!toggled && !target.closest("main")) return;
  unfolded = toggled && !unfolded;
  if (toggled) byId("older-prompts")?.toggleAttribute("open", unfolded);
  fit();
});
on("tablee:answered", () => requestAnimationFrame(uncover));
addEventListener("resize", fit);
on("tablee:visited", watch);
on("tablee:drawn", watch);
