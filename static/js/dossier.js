// The Dossier: ticking a page's readers, zooming on a picture, and printing.

import "./dossier-toolbar.js";
import { on } from "./page.js";

const names = (boxes) => new Intl.ListFormat("fr").format(boxes.map((box) => box.dataset.name));
const gained = (box) => box?.checked && !box.defaultChecked;
const lost = (box) => box?.defaultChecked && !box.checked;
const boxesOf = (form) => ({ players: [...form.querySelectorAll("[name=a]")], all: form.elements.tous, screen: form.elements.ecran });

// The screen implies the whole table, which implies each player.
function follow(box) {
  const { players, all, screen } = boxesOf(box.form);
  if (!all) return;
  if (box.checked && box.name !== "a") for (const one of [all, ...players]) one.checked = true;
  if (box.checked || box === screen) return;
  all.checked = screen.checked = false;
  if (box === all) for (const one of players) one.checked = one.defaultChecked && !all.defaultChecked;
}

function fate(box) {
  if (gained(box)) return "va la voir";
  if (lost(box)) return "ne la verra plus";
  return box.checked ? "la voit déjà" : "";
}

// The button says all that it will do.
function describe(form) {
  const { players, all, screen } = boxesOf(form);
  for (const box of players) box.closest("label").querySelector("[data-fate]").textContent = fate(box);
  const acts = [];
  if (gained(all)) acts.push("montrer à toute la table");
  else if (players.some(gained)) acts.push(`montrer à ${names(players.filter(gained))}`);
  if (lost(all) && players.every(lost)) acts.push("reprendre à toute la table");
  else if (players.some(lost)) acts.push(`reprendre à ${names(players.filter(lost))}`);
  else if (lost(all)) acts.push("ne pas montrer aux nouveaux venus");
  if (gained(screen)) acts.push("mettre sur l’écran partagé");
  if (lost(screen)) acts.push("retirer de l’écran partagé");
  const words = acts.join(", ") || "cochez ou décochez un lecteur";
  const button = form.querySelector("button");
  button.textContent = words[0].toUpperCase() + words.slice(1);
  button.disabled = acts.length === 0;
}

const describeAll = () => document.querySelectorAll("[data-readers]").forEach(describe);

on("change", ({ target }) => {
  if (!target.form?.matches("[data-readers]")) return;
  follow(target);
  describe(target.form);
});
// Ticks left behind in a closed menu would otherwise go out with the next choice.
on(
  "click",
  ({ target }) => {
    const menu = target.closest("#show-menu:not([open])");
    menu?.querySelector("form").reset();
    if (menu) describeAll();
  },
  true,
);
on("tablee:drawn", describeAll);

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function zoom({ src, alt, naturalWidth }) {
  const [view, frame, image, bar] = [make("dialog", { id: "zoom" }), make("div", { tabIndex: 0 }), make("img", { src, alt }), make("p")];
  const [nearer, close] = ["Agrandir", "Fermer"].map((textContent) => make("button", { className: "btn", textContent }));

  // What was under the finger comes to the middle.
  function toggle(x = innerWidth / 2, y = innerHeight / 2) {
    const fitted = Math.min(innerWidth, (innerHeight * image.naturalWidth) / image.naturalHeight);
    const width = Math.max(2 * fitted, naturalWidth / Math.min(2, devicePixelRatio));
    view.style.setProperty("--near", `${width}px`);
    nearer.textContent = view.classList.toggle("near") ? "Tout voir" : "Agrandir";
    frame.scrollLeft = (frame.scrollWidth - innerWidth) / 2 + ((x - innerWidth / 2) * width) / fitted;
    frame.scrollTop = (frame.scrollHeight - innerHeight) / 2 + ((y - innerHeight / 2) * width) / fitted;
  }

  image.onclick = ({ clientX, clientY }) => toggle(clientX, clientY);
  nearer.onclick = () => toggle();
  close.onclick = () => view.close();
  view.onclose = () => view.remove();
  view.setAttribute("aria-label", alt);
  frame.append(image);
  bar.append(nearer, close);
  view.append(bar, frame);
  document.getElementById("app").append(view);
  view.showModal();
}

on("click", ({ target }) => {
  const picture = target.closest("[data-zoom]");
  if (picture) zoom(picture.querySelector("img"));
  if (target.closest("[data-print]")) print();
});
// The GM has taken the picture back.
on("tablee:drawn", () => {
  const zoomed = document.querySelector("#zoom img");
  const shown = [...document.querySelectorAll("[data-zoom] img")];
  if (zoomed && !shown.some(({ src }) => src === zoomed.src)) zoomed.closest("dialog").close();
});

function arrive() {
  describeAll();
  const [list, open] = [document.querySelector(".leaves"), document.querySelector(".leaves [aria-current]")];
  if (open) list.scrollTop = open.offsetTop - list.clientHeight / 2;
}

on("tablee:visited", arrive);
arrive();
