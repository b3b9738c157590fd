// Nobody scrolls a TV. The slip shrinks until it holds, and a long text turns its own leaves.

const SHORTEST = 8000; // How long a leaf stays, in ms.
const PER_SIGN = 75; // A slow reader's pace.
const HELD = 60000; // After someone has turned it by hand.
const places = new WeakMap(); // For each text, its leaf and since when it shows.

const overflows = (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
const leavesOf = (text) => Math.max(1, Math.round(text.scrollWidth / text.clientWidth));
const texts = () => document.querySelectorAll("[data-leaves]");

function fitSlip(slip) {
  slip.classList.remove("cut");
  const verdict = slip.querySelector(".verdict");
  for (let percent = 100; percent >= 25; percent -= 5) {
    slip.style.setProperty("--fit", percent / 100);
    if (!overflows(slip) && verdict.scrollWidth <= verdict.clientWidth + 1) return;
  }
  slip.classList.add("cut");
}

// A map with a few lines gives them room, rather than take turns with them.
function fitPictures(text) {
  const size = (share) => text.style.setProperty("--leaf", `${text.clientHeight * share - 1}px`);
  for (const share of text.querySelector("img") ? [1, 0.9, 0.8, 0.7, 0.6] : []) {
    size(share);
    if (leavesOf(text) === 1) return;
  }
  size(1);
}

function turn(text, leaf, since = performance.now()) {
  const count = leavesOf(text);
  const shown = (leaf + count) % count;
  places.set(text, { leaf: shown, since });
  text.scrollLeft = shown * text.getBoundingClientRect().width;
  const counter = text.parentElement.querySelector("[data-leaf]");
  if (counter) counter.textContent = count > 1 ? `${shown + 1}\u00a0/\u00a0${count}` : "";
}

export function fit() {
  const slip = document.querySelector(".slip");
  if (slip) fitSlip(slip);
  for (const text of texts()) {
    fitPictures(text);
    const { leaf = 0, since } = places.get(text) ?? {};
    turn(text, Math.min(leaf, leavesOf(text) - 1), since);
  }
}

// A page that is corrected while it is being read does not go back to its start.
export function keepPlace(old, fresh) {
  if (!old.dataset.page || old.dataset.page !== fresh.dataset.page) return;
  places.set(fresh.querySelector("[data-leaves]"), places.get(old.querySelector("[data-leaves]")));
}

setInterval(() => {
  for (const text of texts()) {
    const { leaf, since } = places.get(text);
    const stay = Math.max(SHORTEST, (PER_SIGN * text.textContent.length) / leavesOf(text));
    if (performance.now() - since > stay) turn(text, leaf + 1);
  }
}, 1000);

// A remote control has arrows too.
addEventListener("keydown", ({ key }) => {
  const step = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 }[key];
  const text = document.querySelector("#room-page [data-leaves]");
  if (step && text) turn(text, places.get(text).leaf + step, performance.now() + HELD);
});
addEventListener("resize", fit);
