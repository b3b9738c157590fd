// One tap is one act. The second half of a double tap lands on whatever has since come under the
// finger: a redrawn row, the next page, what a dialog hid. So for a moment after a tap, its spot
// belongs to the control that was tapped, and a transparent shield keeps anything else from it.

import { isText, on } from "./page.js";

const DOUBLE = 500; // The longest gap within a double tap, in ms.
const REACTION = 250; // Nobody aims at what appeared less than this long ago.
const DRIFT = 16; // How far a finger strays between the two halves, in px.
const CONTROLS = "a[href], button, summary, label:has([type=checkbox], [type=radio])";
const STORED = "tablee:spot";
const root = document.documentElement;

let spot; // The latest tap, until the user turns to something else.
let timer;
let echo = false; // The press under way began on the shield.
let forwarding = false;

// Controls made for tapping fast, of which every tap counts.
export const repeats = (control) => Boolean(control?.matches(".step button, .boxes button, [data-repeats]"));

// A clock that has been set back must not leave the shield up.
const recent = () => spot !== undefined && Date.now() < spot.until && spot.until - Date.now() < 10 * DOUBLE;
const within = ({ left, top, right, bottom }, { x, y }) => x >= left && x <= right && y >= top && y <= bottom;

// A redraw may give a stepper's element to another row, so it is known by its address.
function tapped() {
  const { control, address } = spot;
  if (control.isConnected && (control.closest(".boxes") || control.getAttribute("formaction") === address)) return control;
  return address && document.querySelector(`[formaction="${CSS.escape(address)}"]`);
}

function shield() {
  clearTimeout(timer);
  root.removeAttribute("data-shield");
  if (!recent()) return;
  timer = setTimeout(shield, spot.until - Date.now());
  // A stepper needs no shield while it is still under the finger.
  if (spot.repeats && tapped()?.contains(document.elementFromPoint(spot.x, spot.y))) return;
  const { left, top, right, bottom } = spot.area;
  root.style.setProperty("--shield", `polygon(${left}px ${top}px, ${right}px ${top}px, ${right}px ${bottom}px, ${left}px ${bottom}px)`);
  root.setAttribute("data-shield", "");
}

function hold(delay) {
  spot.until = Math.max(spot.until, Date.now() + delay);
  shield();
}

function forget() {
  spot = undefined;
  shield();
}

// Also for a control whose meaning has just changed, and which a finger may be about to tap.
export function claim(control, click) {
  const pointed = click?.detail > 0;
  // A tap on a dialog's backdrop claims the finger's place, not the dialog's.
  const box = control.matches("dialog") ? new DOMRect(click.clientX, click.clientY) : control.getBoundingClientRect();
  const [x, y] = pointed ? [click.clientX, click.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
  const area = {
    left: Math.min(box.left, x - DRIFT),
    top: Math.min(box.top, y - DRIFT),
    right: Math.max(box.right, x + DRIFT),
    bottom: Math.max(box.bottom, y + DRIFT),
  };
  const address = control.getAttribute("formaction");
  spot = { control, address, area, x, y, repeats: repeats(control), until: 0 };
  if (!pointed) spot.focus = document.activeElement;
  hold(DOUBLE);
}

// For something that has just appeared by itself. A tap's own spot comes first.
export function guard(element) {
  if (recent()) return;
  spot = { area: element.getBoundingClientRect(), until: 0 };
  hold(REACTION);
}

// For the keyboard, the spot is the focus, wherever the page has since moved it.
function pressedAgain(event, control) {
  if (event.detail > 0 || !recent() || spot.repeats || !spot.focus || !control.matches("a, button")) return false;
  return control === spot.control || (event.isTrusted && document.activeElement === spot.focus);
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function swallow(event) {
  stop(event);
  if (!spot) return;
  forwarding = true;
  if (spot.repeats) tapped()?.click();
  forwarding = false;
  hold(DOUBLE);
}

// Before any other handler, since app.js loads this module first.
const first = (name, handler) => on(name, handler, true);

first("pointerdown", (event) => {
  echo = root.hasAttribute("data-shield") && recent() && within(spot.area, event);
  if (!echo) forget();
});
first("mousedown", (event) => echo && stop(event)); // Or it would move the focus, or select a word.
first("click", (event) => {
  const control = event.target.closest?.(CONTROLS);
  if (forwarding || control?.hidden) return; // The scripts' own clicks.
  if (echo && event.detail > 0) swallow(event);
  else if (control && pressedAgain(event, control)) swallow(event);
  // A label passes its click on to its box, which is no second tap.
  else if (control && !(control.matches("label") && control === spot?.control && recent())) claim(control, event);
});
first("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") forget();
  else if (event.repeat && spot?.focus && !spot.repeats) event.preventDefault();
});
first("input", ({ target }) => isText(target) && forget());

// The tap's answer has come, perhaps so late that an impatient second tap is on its way.
const answered = () => spot && hold(REACTION);

function redrawn() {
  if (recent() && spot.focus) spot.focus = document.activeElement;
  shield();
}

for (const name of ["tablee:answered", "tablee:asked", "tablee:visited"]) on(name, answered);
// In a microtask, so once the other handlers have moved the focus.
for (const name of ["tablee:drawn", "tablee:asked", "tablee:visited", "tablee:reasked"]) on(name, () => queueMicrotask(redrawn));
on("close", () => setTimeout(redrawn), true);

// Signing in or joining a table loads a whole new document.
addEventListener("pagehide", () => {
  try {
    if (spot && !spot.repeats) sessionStorage.setItem(STORED, JSON.stringify({ area: spot.area, until: spot.until, left: Date.now() }));
  } catch {
    // Storage is forbidden: the next page does without.
  }
});
try {
  const last = JSON.parse(sessionStorage.getItem(STORED));
  sessionStorage.removeItem(STORED);
  if (last && Date.now() - last.left < 2 * DOUBLE) {
    spot = { area: last.area, until: last.until };
    hold(REACTION);
  }
} catch {
  // As above.
}
