// Showing what is pending, what was refused, and whether the server can be reached.

import { here, on } from "./page.js";
import { link, queue, refusals } from "./queue.js";

const TOAST_TIME = 12000;
let toastTimer;

const signed = (number) => (number > 0 ? `+${number}` : `−${-number}`);

function setText(node, text) {
  if (node && node.textContent !== text) node.textContent = text;
}

function showLink(items) {
  const waiting = items.length ? `${items.length} en attente` : "";
  const state = link.state === "ok" ? (items.length ? "pending" : "ok") : "offline";
  const words = { ok: "À jour", pending: waiting, offline: "Hors ligne" };
  for (const node of document.querySelectorAll(".status")) {
    node.dataset.state = state;
    setText(node, (state === "ok" && node.dataset.ok) || words[state]);
  }
  for (const name of ["offline", "signed-out"]) {
    const notice = document.getElementById(name);
    if (!notice) continue;
    notice.hidden = link.state !== name;
    setText(notice.querySelector("[data-count]"), waiting && ` ${waiting}.`);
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
    const button = document.querySelector(`[formaction="${CSS.escape(item.url)}"]`);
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
  const items = refusals.all();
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
    const toast = document.querySelector("#toast .toast:not(.bad)");
    if (toast?.matches(":hover, :focus-within")) expireToast();
    else toast?.remove();
  }, TOAST_TIME);
}

// Tell a screen reader what others changed: the text of each [data-announce] that is new.
let said = new Set();
function announce(quietly) {
  const now = Array.from(document.querySelectorAll("[data-announce]"), (node) => node.dataset.announce);
  const fresh = now.filter((text) => !said.has(text));
  said = new Set(now);
  if (!quietly && fresh.length) setText(document.getElementById("announcer"), fresh.slice(0, 4).join(". "));
}

on("click", (event) => {
  const toast = event.target.closest("[data-close-toast]")?.closest(".toast");
  if (toast?.dataset.id) refusals.remove(toast.dataset.id);
  toast?.remove();
});
on("tablee:state", paint);
on("tablee:drawn", () => (paint(), announce(false)));
on("tablee:visited", () => (paint(), announce(true), expireToast()));
on("tablee:answered", ({ detail }) => {
  document.querySelector("#toast .toast")?.remove();
  if (detail.ok) expireToast();
});
