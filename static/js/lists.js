// Searching a list.

import { on } from "./page.js";

export const fold = (text) =>
  text.toLowerCase().replaceAll("œ", "oe").replaceAll("’", "'").normalize("NFD").replace(/\p{M}/gu, "");

// In a [data-list], keep the [data-item]s that hold every word, and the [data-group]s that have one.
function filter() {
  for (const list of document.querySelectorAll("[data-list]")) {
    const words = fold(list.querySelector("[data-search]")?.value ?? "").split(/\s+/);
    const only = list.querySelector("[data-only]")?.checked;
    for (const item of list.querySelectorAll("[data-item]")) {
      const text = fold(`${item.textContent} ${item.dataset.item}`);
      const kept = words.every((word) => text.includes(word)) && (!only || item.hasAttribute("data-held"));
      item.classList.toggle("filtered", !kept);
    }
    const any = (node) => node.querySelector("[data-item]:not(.filtered)") !== null;
    for (const group of list.querySelectorAll("[data-group]")) group.classList.toggle("filtered", !any(group));
    list.querySelector("[data-none]")?.toggleAttribute("hidden", any(list));
  }
}

// A search opens the folded groups that it looks into, and clearing it folds them again.
function unfold(list) {
  const searching = list.querySelector("[data-search]").value.trim() !== "";
  for (const group of list.querySelectorAll("details[data-group]")) group.open = searching;
}

on("input", ({ target }) => target.matches("[data-search], [data-only]") && filter());
on("input", ({ target }) => target.matches("[data-list] [data-search]") && unfold(target.closest("[data-list]")));
on("tablee:drawn", filter);

// A search may have been typed while this file was on its way.
filter();
for (const field of document.querySelectorAll("[data-list] [data-search]")) {
  if (field.value) unfold(field.closest("[data-list]"));
}
