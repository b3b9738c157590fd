// Searching the reference. A question's small words are dropped, and the best answers come first.

import { on } from "./page.js";
import { fold } from "./lists.js";

const SMALL_WORDS = new Set(
  `a ai au aux avec c ca ce ces cette combien comment d dans de des dire dois doit du elle en est et
  faire fais fait faut fonctionne il j je l la le les lui m ma marche me mes mon n ne on ou par pas
  peut peux plus pour pourquoi puis qu quand que quel quelqu quelle quelles quels qui quoi regle s sa se sert
  ses si son sont suis sur t un une veut veux y`.split(/\s+/),
);
const WEIGHTS = { name: 4, words: 3, text: 1 };
const CLOSE = 0.75; // An answer that lacks a word still shows, if it scores this much of the best.
const indexes = new WeakMap();

const split = (text) => fold(text).match(/[\p{L}\d]+/gu) ?? [];
// Enough for « parier », « paris » and « pariée » to meet.
const stem = (word) => word.replace(/(?<stem>.{3})[sx]$/, "$<stem>").replace(/(?<stem>.{4})(er|ez|ee|ir|e)$/, "$<stem>");

function asked(text) {
  const words = split(text);
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  return (telling.length ? telling : words).map(stem);
}

// Read once, so that it keeps the page's first order.
function indexOf(list) {
  const read = (node) => ({
    node,
    name: split(node.querySelector("h3").firstChild.textContent),
    words: split(node.dataset.answer),
    text: split(node.textContent),
  });
  if (!indexes.has(list)) {
    const groups = Array.from(list.querySelectorAll("section"));
    indexes.set(list, groups.map((node) => ({ node, items: Array.from(node.querySelectorAll("[data-answer]"), read) })));
  }
  return indexes.get(list);
}

function weigh(item, stems) {
  const weight = (one) => Object.entries(WEIGHTS).find(([part]) => item[part].some((word) => word.startsWith(one)))?.[1] ?? 0;
  const weights = stems.map(weight);
  item.found = weights.filter(Boolean).length;
  item.score = weights.reduce((sum, one) => sum + one, 0);
  const name = item.name.filter((word) => !SMALL_WORDS.has(word)).map(stem);
  if (stems.length && name.every((word) => stems.includes(word))) item.score += 0.5;
}

function arrange(parent, members) {
  parent.append(...[...members].sort((a, b) => b.score - a.score).map(({ node }) => node));
  for (const { node, shown } of members) node.classList.toggle("filtered", !shown);
}

function search(list) {
  const stems = asked(list.querySelector("[data-search]").value);
  const groups = indexOf(list);
  const items = groups.flatMap((group) => group.items);
  for (const item of items) weigh(item, stems);
  const most = (figure, among) => among.reduce((best, item) => Math.max(best, item[figure]), 0);
  const [found, score] = [most("found", items), most("score", items)];
  for (const item of items) item.shown = !stems.length || (item.found > 0 && (item.found === found || item.score >= CLOSE * score));
  for (const group of groups) {
    const shown = group.items.filter((item) => item.shown);
    Object.assign(group, { shown: shown.length > 0, score: most("score", shown) });
    arrange(group.node.querySelector("ul"), group.items);
  }
  arrange(list.querySelector("[data-answers]"), groups);
  list.querySelector(".shortcuts").classList.toggle("filtered", stems.length > 0);
  list.querySelector("[data-none]").hidden = !stems.length || found > 0;
}

on("input", ({ target }) => {
  const list = target.closest("[data-questions]");
  if (list) search(list);
});

// Something may have been typed while this script was on its way.
const open = document.querySelector("[data-questions]");
if (open?.querySelector("[data-search]").value) search(open);
