// Fields that save themselves: a line when it is left, a note as it is typed.

import { isText, on } from "./page.js";
import { enqueue, queue } from "./queue.js";
import { onRequest } from "./requests.js";
import { randomKey } from "./store.js";

const PAUSE = 700;
const writers = new WeakMap();
const unsaved = new Map();
let lastSave = 0;

function save(field) {
  clearTimeout(unsaved.get(field));
  unsaved.delete(field);
  const form = field.form;
  if (!form) return;
  if (!writers.has(field)) writers.set(field, randomKey());
  const writer = writers.get(field);
  const data = new URLSearchParams(new FormData(form));
  data.delete("csrfmiddlewaretoken");
  data.set("_writer", writer);
  // Ordered, so that the server can tell a save that the network delayed past the next one.
  lastSave = Math.max(Date.now(), lastSave + 1);
  data.set("_key", `${writer}-${lastSave}`);
  // On the field, which an update leaves alone while it is edited: the version it started from.
  if (field.dataset.version) data.set("version", field.dataset.version);
  const label = field.labels[0]?.textContent.trim() ?? field.getAttribute("aria-label");
  const text = isText(field) && field.type !== "number" ? field.value : undefined;
  enqueue(form.getAttribute("action"), data, { label, text, writer, field: field.id });
}

const saveAll = () => [...unsaved.keys()].forEach(save);
const saves = (node) => node.form?.matches("[data-autosave]");

on("input", ({ target }) => {
  if (!isText(target) || target.closest(".ask")) return;
  target.toggleAttribute("data-dirty", true);
  if (!saves(target)) return;
  clearTimeout(unsaved.get(target));
  unsaved.set(target, target.tagName === "TEXTAREA" ? setTimeout(save, PAUSE, target) : 0);
});
on("change", ({ target }) => saves(target) && (unsaved.has(target) || !isText(target)) && save(target));
on("focusout", ({ target }) => unsaved.has(target) && save(target));
on(
  "submit",
  (event) => {
    if (!event.target.matches("[data-autosave]")) return;
    event.preventDefault();
    event.stopPropagation();
    saveAll();
  },
  true,
);
on("visibilitychange", saveAll);
onRequest("body", "htmx:beforeSwap", saveAll);
addEventListener("popstate", saveAll);
addEventListener("beforeunload", saveAll, true); // Before the queue asks whether anything would be lost.
addEventListener("pagehide", saveAll);

function release({ detail: { item } }) {
  const field = item.field && document.getElementById(item.field);
  const later = queue.all().some((other) => other.field === item.field);
  if (field && !later && !unsaved.has(field)) field.removeAttribute("data-dirty");
}

on("tablee:taken", release);
on("tablee:answered", release);
on("tablee:answered", ({ detail: { item, ok } }) => {
  const form = ok && item.form && document.getElementById(item.form);
  if (form && !form.matches(".ask")) {
    form.reset();
    form.querySelectorAll("[data-dirty]").forEach((node) => node.removeAttribute("data-dirty"));
  }
});

// A page opened again before the network is back shows the text that is still waiting.
on("tablee:visited", () => {
  for (const item of queue.all()) {
    const field = item.text !== undefined && document.getElementById(item.field);
    if (!field || field.form?.getAttribute("action") !== item.url) continue;
    field.value = item.text;
    field.toggleAttribute("data-dirty", true);
    field.dataset.version = new URLSearchParams(item.body).get("version") ?? "";
    writers.set(field, item.writer);
    lastSave = Math.max(lastSave, item.stamp);
  }
});
