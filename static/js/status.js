// Showing what is pending, what was refused, and whether the server can be reached.

import { here, on } from "./page.js";
import { link, queue, refusals, setState } from "./queue.js";

const TOAST_TIME = 12000;
let toastTimer;
let carried; // The confirmation of an act that leads to another page, and that page's path.

const signed = (number) => (number > 0 ? `+${number}` : `−${-number}`);

function setText(node, text) {
  if (node && node.textContent !== text) node.textContent = text;
}

function showLink(items) {
  const waiting = items.length ? `${items.length} en attente` : "";
  const state = link.state === "ok" ? (items.length ? "pending" : "ok") : "offline";
  const words = { ok: "À jour", pending: waiting, offline: link.state === "disk-full" ? waiting : "Hors ligne" };
  for (const node of document.querySelectorAll(".status")) {
    node.dataset.state = state;
    setText(node, (state === "ok" && node.dataset.ok) || words[state]);
  }
  let warning = "";
  if (queue.fragile) warning = " Gardez cette page ouverte\u00a0: ce navigateur ne peut rien conserver.";
  else if (/Apple/.test(navigator.vendor) && items.some((item) => item.text || item.typed)) {
    warning = " Après sept jours, Safari peut effacer le texte non envoyé.";
  }
  for (const name of ["offline", "signed-out", "disk-full"]) {
    const notice = document.getElementById(name);
    if (!notice) continue;
    notice.hidden = link.state !== name;
    setText(notice.querySelector("[data-count]"), waiting && ` ${waiting}.${warning}`);
    const signIn = notice.querySelector("a");
    if (signIn) signIn.search = new URLSearchParams({ next: here() });
  }
}

function showPending(items) {
  for (const node of document.querySelectorAll("[data-pending], [data-waiting]")) {
    node.removeAttribute("data-pending");
    node.removeAttribute("data-waiting");
  }
  const sums = new Map();
  for (const item of items) {
    // Empty wound boxes all send the same intent: each tap takes the next one.
    const same = `[formaction="${CSS.escape(item.url)}"]`;
    const button = document.querySelector(`.boxes ${same}:not([data-waiting])`) ?? document.querySelector(same);
    const field = item.field && document.getElementById(item.field);
    (field || button)?.setAttribute("data-waiting", "");
    const figure = item.by && button?.closest(".track")?.querySelector(".fig");
    if (figure) sums.set(figure, (sums.get(figure) ?? 0) + item.by);
  }
  for (const [figure, sum] of sums) if (sum) figure.dataset.pending = signed(sum);
}

function showRefusals() {
  const list = document.getElementById("refusals");
  if (!list) return;
  // What was refused in the workshop waits there.
  const items = refusals.all().filter((item) => !item.project || here().includes(item.project));
  if (Array.from(list.children, (node) => node.dataset.id).join() === items.map((item) => item.id).join()) return;
  list.replaceChildren(
    ...items.map((item) => {
      const node = document.getElementById("refusal").content.firstElementChild.cloneNode(true);
      node.dataset.id = item.id;
      node.querySelector("b").textContent = `Non appliqué : ${item.label ?? ""}`;
      node.querySelector("[data-reason]").textContent = item.reason;
      node.querySelector("[data-text]").textContent = item.text ?? "";
      return node;
    }),
  );
}

function paint() {
  const items = queue.all();
  showLink(items);
  showPending(items);
  showRefusals();
}

// A confirmation fades, since the journal keeps its undo. A refusal stays.
function expireToast() {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    const shown = document.querySelector("#toast .toast:not(.bad)");
    if (shown?.matches(":hover, :focus-within")) expireToast();
    else shown?.remove();
  }, TOAST_TIME);
}

function toast(text, tone = "") {
  const node = Object.assign(document.createElement("div"), { className: `toast ${tone}` });
  node.append(Object.assign(document.createElement("p"), { className: "grow", textContent: text }));
  return node;
}

export function notify(text) {
  (document.querySelector("dialog[open] #ask-error") ?? document.getElementById("toast"))?.replaceChildren(toast(text, "warn"));
  expireToast();
}

// For what cannot wait in the queue, which the offline notice would otherwise seem to promise.
export function unreachable() {
  setState("offline");
  // An open form can still be sent: it then waits like a tap.
  if (document.querySelector("dialog[open]")) notify("Hors ligne\u00a0: l’aperçu n’est plus à jour.");
  else notify("Ceci demande le réseau\u00a0: réessayez à son retour.");
}

export function progress(text) {
  const node = toast(`${text} `);
  const figure = node.firstChild.appendChild(document.createElement("span"));
  figure.setAttribute("aria-hidden", "true"); // Or each step would be read aloud.
  document.getElementById("toasts")?.append(node);
  return { show: (share) => setText(figure, `${Math.floor(share * 100)}\u00a0%`), end: () => node.remove() };
}

// Tell a screen reader what others changed: the text of each [data-announce] that is new.
let said = new Set();
function announce(quietly) {
  const now = Array.from(document.querySelectorAll("[data-announce]"), (node) => node.dataset.announce);
  const fresh = now.filter((text) => !said.has(text));
  said = new Set(now);
  // A new node even for the same words, since an alert may end and come back.
  if (!quietly && fresh.length) document.getElementById("announcer").replaceChildren(fresh.slice(0, 4).join(". "));
}

on("click", (event) => {
  const closed = event.target.closest("[data-close-toast]")?.closest(".toast");
  if (closed?.dataset.id) refusals.remove(closed.dataset.id);
  closed?.remove();
});
on("tablee:repeated", ({ detail: { item } }) => notify(`Déjà en attente\u00a0: ${item.label ?? "cette action"}. Ce second appui ne compte pas.`));
on("tablee:state", paint);
on("tablee:drawn", () => (paint(), announce(false)));
on("tablee:visited", () => {
  if (carried?.path === location.pathname) document.getElementById("toast")?.append(carried.node);
  carried = undefined;
  paint();
  announce(true);
  expireToast();
});
on("tablee:answered", ({ detail: { ok, reply, destination } }) => {
  document.querySelector("#toast .toast")?.remove();
  const node = destination && reply.querySelector("#toast .toast");
  carried = node ? { node, path: new URL(destination, location).pathname } : undefined;
  if (ok) expireToast();
});
