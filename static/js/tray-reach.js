// The tray gives way as soon as the player reaches for the sheet: by a swipe, a field or the keyboard.

import { isText, on } from "./page.js";
import { giveWay } from "./tray.js";

const SWIPE = 24; // In px: further than a finger strays during a tap.
const tray = () => document.getElementById("tray")?.getBoundingClientRect();
let tapped;
let touchedAt;

// The page scrolls a control that is in use clear of the tray.
function uncover(control) {
  const [box, over] = [control?.getBoundingClientRect(), tray()];
  if (!box || !over || box.top >= over.bottom || box.right <= over.left) return;
  // Of a tall field, the top stays in view.
  const covered = Math.min(box.bottom - over.top + 4, box.top);
  if (box.bottom > over.top && covered > 0) scrollBy(0, covered);
}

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
  if (!tray() || target.closest("dialog, .foot")) return;
  if (isText(target)) return giveWay();
  if (!target.matches("a:focus-visible, button:focus-visible, summary:focus-visible")) return;
  requestAnimationFrame(() => target.getBoundingClientRect().bottom > tray()?.top && giveWay());
}

const uncoverField = () => uncover(document.querySelector("main :is(textarea, input):focus"));
const sizes = new ResizeObserver(() => requestAnimationFrame(uncoverField));

function watch() {
  sizes.disconnect();
  if (tray()) sizes.observe(document.getElementById("tray"));
}

on("click", ({ target }) => {
  // A dialog goes on with the tap that opened it.
  if (!target.closest("dialog")) tapped = controlAt(target);
});
on("tablee:answered", () => requestAnimationFrame(() => uncover(tapped)));
on("focusin", reached);
on("keydown", ({ key, target }) => ["ArrowDown", "PageDown"].includes(key) && !target.closest("#tray") && scrolled(target, 1));
on("touchstart", ({ touches }) => (touchedAt = touches[0].clientY), { passive: true });
on("touchmove", swiped, { passive: true });
on("wheel", ({ target, deltaY }) => deltaY && scrolled(target, deltaY), { passive: true });
on("tablee:visited", watch);
on("tablee:drawn", watch);
