// Text typed in a form that is not sent yet. It comes back if the phone drops the page or the
// sign-in expires. Sending the form, closing its dialog or following a link discards it.

import { here, isText, on } from "./page.js";
import { notify } from "./status.js";
import { List } from "./store.js";

const FORMS = "[data-intent], .entry-form";
const LIFE = 7 * 24 * 3600 * 1000;
const drafts = new List("draft");

const placeOf = (node) => node.closest("dialog")?.dataset.url ?? here();
const namesakes = (root, name) => Array.from(root.querySelectorAll(`:is(${FORMS}) [name="${CSS.escape(name)}"]`));
const rootOf = (node) => node.closest("dialog, #live");

function discard(matches) {
  for (const draft of drafts.all()) if (matches(draft)) drafts.remove(draft.id);
}

function restore(root) {
  let found = false;
  for (const { place, name, rank, text } of drafts.all()) {
    const field = place === placeOf(root) && namesakes(root, name)[rank];
    if (!field || !isText(field) || field.value === text) continue;
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    found = true;
  }
  if (found) notify("Votre texte a été retrouvé. Il n’est pas encore enregistré.");
}

on("input", ({ target }) => {
  if (!isText(target) || !target.form?.matches(FORMS) || !target.name || target.name === "_des") return;
  if (target.type === "number" && target.closest("dialog")) return; // Last week's damage is no help.
  const [place, name] = [placeOf(target), target.name];
  const rank = namesakes(rootOf(target), name).indexOf(target);
  discard((draft) => draft.place === place && draft.name === name && draft.rank === rank);
  drafts.add({ place, name, rank, text: target.value });
});

const leave = (place) => discard((draft) => draft.place === place);

on("submit", ({ target }) => target.matches("[data-intent]") && leave(placeOf(target)), true);
on("close", ({ target }) => !target.open && leave(placeOf(target)), true);
on("htmx:beforeHistoryUpdate", ({ detail: { history, xhr } }) => {
  // Neither Back nor being sent to sign in is a choice to drop the text.
  if (history.type === "push" && !xhr.responseText.includes('data-user=""')) leave(here());
});
on("tablee:asked", () => restore(document.getElementById("dialog")));
on("tablee:visited", () => {
  discard(({ stamp }) => stamp < Date.now() - LIFE);
  restore(document.getElementById("live"));
});

// Not in long-forms.js, which a sheet's page lacks, and a saved form may leave the queue from any page.
on("tablee:answered", ({ detail: { item, ok } }) => {
  if (!ok) return;
  const long = new List("long-form");
  // What was typed after the form left is newer than what the server has.
  for (const draft of long.all()) if (draft.place === item.url && draft.stamp <= item.stamp) long.remove(draft.id);
});
