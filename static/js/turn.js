// A player's turn: its tiles and its target, and telling them when they look elsewhere.

import { on } from "./page.js";
import { request } from "./requests.js";
import { List } from "./store.js";

const all = (selector) => Array.from(document.querySelectorAll(selector));
const order = () => document.getElementById("order")?.dataset ?? {};

// Both outlast a redraw, and the target outlasts the turn.
let tile;
let target;

// The page never jumps under a finger: once the moves are out of sight, « Agir » leads back to them.
function offerWayBack() {
  const [button, moves] = ["to-hand", "hand-moves"].map((id) => document.getElementById(id));
  if (button && moves) button.hidden = moves.getBoundingClientRect().top >= button.parentElement.offsetHeight;
}

addEventListener("scroll", offerWayBack, { passive: true });
on("click", (event) => event.target.closest("#to-hand") && scrollTo(0, 0));

function showHand() {
  const tiles = all("[data-tile]");
  if (!tiles.length) tile = undefined;
  for (const button of tiles) {
    const open = button.dataset.tile === tile;
    button.setAttribute("aria-expanded", open);
    document.getElementById(button.getAttribute("aria-controls")).hidden = !open;
  }
  offerWayBack();
  const targets = all("#hand [data-target]");
  const chosen = targets.find((button) => button.dataset.target === target) ?? targets[0];
  if (!chosen) return;
  for (const button of targets) button.setAttribute("aria-pressed", button === chosen);
  for (const move of all("#hand [data-aim]:not([data-aim=''])")) {
    const name = move.matches("a") ? "href" : "formaction";
    const url = new URL(move.getAttribute(name), location);
    url.searchParams.set(move.dataset.aim, chosen.dataset.target);
    move.setAttribute(name, url.pathname + url.search);
  }
}

on("click", (event) => {
  const button = event.target.closest("#hand :is([data-tile], [data-target])");
  if (!button) return;
  if (button.dataset.target) target = button.dataset.target;
  else tile = tile === button.dataset.tile ? undefined : button.dataset.tile;
  showHand();
});

const signals = new List("turn-signal");
const wants = (name) => signals.all().some((one) => one.name === name);
let audio;

function ring() {
  if (wants("vibration")) navigator.vibrate?.([150, 80, 150]);
  if (!wants("sound") || !audio) return;
  const [tone, volume, now] = [audio.createOscillator(), audio.createGain(), audio.currentTime];
  tone.frequency.setValueAtTime(660, now).setValueAtTime(880, now + 0.15);
  volume.gain.setValueAtTime(0.3, now).exponentialRampToValueAtTime(0.001, now + 0.7);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.7);
}

// A browser lets a page make sound only once it has been touched.
function allowSound() {
  if (audio?.state === "running" || !wants("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}

function showSignals() {
  for (const box of all("[data-signal]")) {
    box.checked = wants(box.dataset.signal);
    box.closest("li").hidden = box.dataset.signal === "vibration" && !navigator.vibrate;
  }
}

on("click", allowSound, true);
on("change", ({ target: box }) => {
  const name = box.dataset.signal;
  if (!name) return;
  for (const one of signals.all()) if (one.name === name) signals.remove(one.id);
  if (!box.checked) return;
  signals.add({ name });
  allowSound();
  ring();
});

let prefix = "";
let told; // The turn that the player already knows of.

function tell({ call = "", round }, quietly) {
  const title = document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title;
  prefix = call && `▶ ${call.replace(/ +/g, " ")} · `;
  if (document.title !== prefix + title) document.title = prefix + title;
  const turn = call && `${round} ${call}`;
  if (turn && turn !== told && !quietly) ring();
  told = turn;
}

// A hidden tab holds no stream, so it asks: often in a fight, seldom outside one, and not for ever.
const [OFTEN, SELDOM, GIVE_UP] = [4000, 20000, 2 * 3600000];
let timer;
let news; // When the tab was hidden, or last saw the fight move.

function watch(round) {
  clearTimeout(timer);
  if (document.hidden && order().watch && Date.now() - news < GIVE_UP) timer = setTimeout(ask, round ? OFTEN : SELDOM, round);
}

async function ask(round) {
  const reply = await request(order().watch).catch(() => undefined);
  if (!document.hidden || [401, 403, 404].includes(reply?.response.status)) return;
  if (!reply?.response.ok || !reply.html.startsWith("{")) return watch(round);
  const state = JSON.parse(reply.html);
  if (state.round !== round) news = Date.now();
  tell(state);
  watch(state.round);
}

function startWatching() {
  news = Date.now();
  watch(Number(order().round ?? 0));
}

on("visibilitychange", startWatching);
on("tablee:drawn", () => (showHand(), showSignals(), tell(order())));
on("tablee:visited", () => (showHand(), showSignals(), tell(order(), true), startWatching()));
