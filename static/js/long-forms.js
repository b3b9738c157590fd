// A form marked `data-long` takes too long to fill in to be lost on one tap. Its text, ticks, menus
// and added rows are kept until the server accepts it, or its `data-discard` link is followed.
// The attribute's value names the saved version, so that a draft of an older one says so.
// A button that fetches one more row names, in `data-more`, the elements that replace it.

import { on, parse } from "./page.js";
import { request } from "./requests.js";
import { notify, unreachable } from "./status.js";
import { List } from "./store.js";

const LIFE = 30 * 24 * 3600 * 1000;
const FOUND = "Votre saisie a été retrouvée. Elle n’est pas encore enregistrée.";
const OUTDATED =
  "Votre saisie a été retrouvée, mais la version enregistrée a changé depuis. " +
  "Enregistrer la remplace ; « Annuler » la garde.";
const kept = new List("long-form");
const restoring = new WeakSet();

const placeOf = (form) => form.getAttribute("action");
const find = (place) => kept.all().findLast((draft) => draft.place === place);
const buttons = (form) => Array.from(form.querySelectorAll("[data-more]"));
const isOwn = ({ name }) => name && !name.startsWith("_") && name !== "csrfmiddlewaretoken";
// A tick box may share its name with a hidden field that stands for "no".
const keyOf = (field) => (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);
const fieldsOf = (form) => Array.from(form.elements).filter(isOwn);

function discard(matches) {
  for (const draft of kept.all()) if (matches(draft)) kept.remove(draft.id);
}

function save(form) {
  const place = placeOf(form);
  const earlier = find(place);
  // Rows that are still on their way back must stay in the draft.
  const values = restoring.has(form) ? { ...earlier?.values } : {};
  for (const field of fieldsOf(form)) values[keyOf(field)] = field.type === "checkbox" ? field.checked : field.value;
  const version = earlier?.version ?? form.dataset.long;
  const draft = kept.add({ place, version, values, rows: earlier?.rows ?? [] });
  discard(({ id, place: other }) => other === place && id !== draft.id);
  return draft;
}

function fill(fields, values) {
  for (const field of fields) {
    const value = values[keyOf(field)];
    const property = field.type === "checkbox" ? "checked" : "value";
    if (value === undefined || field[property] === value) continue;
    if (field.options && !Array.from(field.options).some((option) => option.value === value)) continue;
    field[property] = value;
    field.toggleAttribute("data-dirty", true);
    for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
}

async function addRow(button, values) {
  const { html } = await request(button.getAttribute("hx-get"));
  const parts = Array.from(parse(html).querySelectorAll(button.dataset.more));
  if (!parts.length) throw new Error("Not our page");
  for (const part of parts) part.querySelector("[autofocus]")?.removeAttribute("autofocus");
  button.replaceWith(...parts);
  for (const part of parts) {
    htmx.process(part);
    fill(Array.from(part.querySelectorAll("[name]")), values);
  }
}

async function restore(form) {
  const draft = find(placeOf(form));
  if (!draft) return;
  restoring.add(form);
  fill(fieldsOf(form), draft.values);
  try {
    for (const url of draft.rows) {
      const button = buttons(form).find((one) => one.getAttribute("hx-get") === url);
      if (button) await addRow(button, draft.values);
    }
  } catch {
    return unreachable();
  }
  restoring.delete(form);
  if (form.isConnected) notify(draft.version === form.dataset.long ? FOUND : OUTDATED);
}

const longForm = (node) => node.closest?.("form[data-long]");

on("input", ({ target }) => longForm(target) && save(longForm(target)));
on("htmx:beforeRequest", ({ target }) => {
  const form = target.matches("[data-more]") && longForm(target);
  if (!form) return;
  const { id, ...draft } = save(form);
  kept.add({ ...draft, rows: [...new Set([...draft.rows, target.getAttribute("hx-get")])] });
  kept.remove(id);
});
on(
  "click",
  ({ target }) => {
    const form = target.closest("[data-discard]") && longForm(target);
    if (form) discard(({ place }) => place === placeOf(form));
  },
  true,
);
// Saving while rows are missing would drop them. The window hears of it before the queue does.
addEventListener(
  "submit",
  (event) => {
    if (!restoring.has(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    notify("Des lignes de votre saisie ne sont pas encore revenues. Patientez, ou rouvrez cette page.");
  },
  true,
);
// Before drafts.js, which then finds the text already in place.
on(
  "tablee:visited",
  () => {
    discard(({ stamp }) => stamp < Date.now() - LIFE);
    document.querySelectorAll("form[data-long]").forEach(restore);
  },
  true,
);
