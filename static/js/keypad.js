// Real dice, entered by tapping their faces. A tap writes in the field and shows at once; the
// server then says which die comes next. dialog.js loads this with the first roll card.

import { redraw } from "./dialog.js";
import { isText, on } from "./page.js";

const part = (name) => document.getElementById(`ask-${name}`);
const faces = () => part("dice").value.split(/[\s,;+./]+/).filter(Boolean);
let half; // The first half of a d100: its tens or its units.

function showHalf() {
  for (const key of document.querySelectorAll("[data-half]")) {
    key.setAttribute("aria-pressed", key.dataset.half === half?.half && key.dataset.face === half.face);
  }
}

function write(list) {
  half = undefined;
  showHalf();
  part("dice").value = list.join(" ");
  part("keypad").classList.remove("enough");
  const pad = part(`d${part("keypad").dataset.plan.split(" ")[list.length]}`);
  if (pad && !pad.matches(".on")) {
    const focused = document.activeElement.closest(".keys");
    for (const other of pad.parentElement.children) other.classList.toggle("on", other === pad);
    if (focused) pad.firstElementChild.focus({ preventScroll: true }); // Or it would go with the hidden keys.
  }
  part("dice").dispatchEvent(new Event("input", { bubbles: true }));
  redraw();
}

function add(key) {
  const shown = key.firstElementChild.cloneNode(true);
  let face = Number(key.dataset.face);
  if (key.dataset.half) {
    if (!half || half.half === key.dataset.half) {
      half = { ...key.dataset };
      return showHalf();
    }
    face = face + Number(half.face) || 100;
    shown.firstElementChild.textContent = face;
  }
  part("tray").append(shown);
  write([...faces(), face]);
}

function takeBack() {
  if (half) return write(faces());
  part("tray").lastElementChild?.remove();
  write(faces().slice(0, -1));
}

on("click", ({ target }) => {
  if (!target.closest(".real, [data-real-dice]") || target.closest("form").dataset.sent) return;
  const key = target.closest("[data-face]");
  if (key) add(key);
  else if (target.closest("#ask-back")) takeBack();
  else if (target.closest("[data-real-dice]") && !part("real").open) {
    part("tray").replaceChildren();
    write([]);
  }
});

// A figure typed anywhere in the form goes to the field.
on("keydown", (event) => {
  const { target, key } = event;
  if (!/^\d$/.test(key) || !part("real")?.open || target.closest("#help") || isText(target) || target.matches("select")) return;
  event.preventDefault();
  part("dice").focus();
  write([...faces(), key]);
});

on("tablee:asked", () => (half = undefined));
on("tablee:reasked", showHalf);
document.documentElement.toggleAttribute("data-keypad", true);
