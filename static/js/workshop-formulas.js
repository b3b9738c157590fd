// Formula fields: suggestions as one types, and the operator bar. The server says which names are in scope.

import { on } from "./page.js";
import { request } from "./requests.js";
import { fold } from "./lists.js";

const SHOWN = 7;
const WORD = /[\p{L}\p{N}_’' -]*$/u;
const OWNER = /((?:\[[^\]]*\]|[\p{L}\p{N}_’' .-]|\([^()]*\))+)$/u;
const OVER_MEMBERS = /(?:SOMME|NB\.SI|MAX|MIN)\s*\(([^();]+);(?:[^()]|\([^()]*\))*$/i;
const scopes = new Map();
let open; // The field whose list is shown, its entries, and the active one.

const isFormula = (node) => node.matches?.("textarea[data-names]");
const listOf = (field) => document.getElementById(`${field.id}-list`);

// Of several names before a dot or a sign, the last.
const lastTerm = (text) => (text.match(OWNER)?.[1] ?? "").split(/ - /).at(-1).trim();

function names(field, query) {
  const url = `${field.dataset.names}&${new URLSearchParams(query)}`;
  if (!scopes.has(url)) {
    const found = request(url).then(({ html }) => JSON.parse(html).names);
    scopes.set(url, found.catch(() => (scopes.delete(url), [])));
  }
  return scopes.get(url);
}

// What is being typed at the caret: the questions to ask in turn, each with the text to complete.
function attempts(before) {
  if (before.split('"').length % 2 === 0) {
    const [, named, typed] = before.match(/^(.*?)\s*(?:=|≠|<>)\s*"([^"]*)$/s) ?? [];
    return named ? [{ query: { quoi: "choix", de: lastTerm(named) }, typed, length: typed.length + 1, always: true }] : [];
  }
  const word = before.match(WORD)[0];
  const rest = before.slice(0, before.length - word.length);
  const whole = rest.match(OVER_MEMBERS)?.[1].trim();
  const query = whole ? { quoi: "membres", de: whole } : {};
  const attempt = (typed, more) => ({ query, typed, length: typed.length, ...more });
  if (rest.endsWith(".") && !word.includes(" - ")) {
    const owner = lastTerm(rest.slice(0, -1));
    // A function's name may hold a dot too.
    return [attempt(word, { query: { quoi: "parties", de: owner }, always: true }), attempt(`${owner}.${word}`)];
  }
  if (rest.endsWith("[")) return [attempt(word, { length: word.length + 1, always: true })];
  // A hyphen belongs to a name, or subtracts.
  return [...new Set([word, word.split("-").at(-1)].map((one) => one.trimStart()))].map((typed) => attempt(typed));
}

function matching(entries, typed) {
  const start = fold(typed);
  const first = entries.filter(({ name }) => fold(name).startsWith(start));
  const later = entries.filter((entry) => !first.includes(entry) && fold(entry.name).includes(` ${start}`));
  return [...first, ...later];
}

async function suggest(field, asked = false) {
  const { value, selectionStart: caret } = field;
  let before = value.slice(0, caret);
  if (field.dataset.gives === "sentence") before = before.match(/\{([^{}]*)$/)?.[1];
  for (const { query, typed, length, always } of before === undefined ? [] : attempts(before)) {
    if (/^\d/.test(typed) || !(typed || always || asked)) continue;
    const entries = matching(await names(field, query), typed);
    if (field.value !== value || field.selectionStart !== caret || document.activeElement !== field) return;
    // What is already written in full needs no suggestion.
    if (entries.length === 1 && entries[0].text === typed) break;
    if (entries.length) return show(field, entries, typed, caret - length);
  }
  close();
}

function option(field, entry, rank) {
  const node = Object.assign(document.createElement("div"), { id: `${field.id}-option-${rank}` });
  node.setAttribute("role", "option");
  node.dataset.rank = rank;
  for (const [className, textContent] of [["serif", entry.name], ["cap", entry.kind], ["fig", entry.value]]) {
    node.append(Object.assign(document.createElement("span"), { className, textContent }));
  }
  return node;
}

function show(field, entries, typed, start) {
  close();
  const exact = entries.findIndex(({ name }) => fold(name) === fold(typed));
  open = { field, entries: entries.slice(0, typed ? SHOWN : 200), start, end: field.selectionStart };
  const list = listOf(field);
  list.replaceChildren(...open.entries.map((entry, rank) => option(field, entry, rank)));
  list.hidden = false;
  list.classList.remove("leftwards");
  const pane = field.closest(".bench").getBoundingClientRect();
  list.classList.toggle("leftwards", list.getBoundingClientRect().right > pane.right);
  field.setAttribute("aria-controls", list.id);
  activate(exact < open.entries.length ? Math.max(0, exact) : 0);
}

function activate(rank) {
  const options = Array.from(listOf(open.field).children);
  open.active = (rank + options.length) % options.length;
  options.forEach((node, own) => node.setAttribute("aria-selected", own === open.active));
  options[open.active].scrollIntoView({ block: "nearest" });
  open.field.setAttribute("aria-activedescendant", options[open.active].id);
}

function close() {
  if (!open) return;
  listOf(open.field)?.setAttribute("hidden", "");
  for (const name of ["aria-activedescendant", "aria-controls"]) open.field.removeAttribute(name);
  open = undefined;
}

// The caret ends between `head` and `tail`.
function write(field, start, end, head, tail = "") {
  field.focus();
  field.setRangeText(head + tail, start, end);
  field.setSelectionRange(start + head.length, start + head.length);
  field.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "inserted" }));
}

function accept(rank) {
  const { field, entries, start, end } = open;
  const { text } = entries[rank];
  close();
  if (text.endsWith("()")) write(field, start, end, text.slice(0, -1), ")");
  else write(field, start, end, text);
}

// The marks lie under the text as the server last saw it.
function align(field) {
  const marks = field.previousElementSibling;
  marks.classList.toggle("outdated", !field.value.startsWith(marks.textContent));
}

on("input", ({ target, detail }) => {
  if (!isFormula(target)) return;
  align(target);
  close();
  if (detail !== "inserted") suggest(target);
});

on("focusin", ({ target }) => {
  if (!isFormula(target)) return;
  scopes.clear();
  names(target, {});
});
on("focusout", close);
on("tablee:drawn", () => document.querySelectorAll("textarea[data-names]").forEach(align));

on("keydown", (event) => {
  const { target, key } = event;
  if (!isFormula(target) || event.isComposing) return;
  if (key === "Enter" && open) accept(open.active);
  else if (key === "Enter") target.dispatchEvent(new Event("change", { bubbles: true }));
  else if (open && (key === "ArrowDown" || key === "ArrowUp")) activate(open.active + (key === "ArrowDown" ? 1 : -1));
  else if (key === "ArrowDown" && target.selectionStart === target.value.length) suggest(target, true);
  else if (open && key === "Escape") close();
  else return ["ArrowLeft", "ArrowRight", "Home", "End"].includes(key) && close();
  event.preventDefault();
});

// The field keeps the focus, and a phone its keyboard.
on("mousedown", (event) => {
  if (event.target.closest(".suggestions, [data-insert]")) event.preventDefault();
  else close();
});

on("click", ({ target }) => {
  const chosen = open && target.closest(".suggestions [role=option]");
  if (chosen) return accept(Number(chosen.dataset.rank));
  const button = target.closest("[data-insert]");
  if (!button) return;
  const field = button.form.elements.valeur;
  if (document.activeElement !== field) field.setSelectionRange(field.value.length, field.value.length);
  const { selectionStart: start, selectionEnd: end, value } = field;
  const [head, tail] = button.dataset.insert.split("|");
  const spaced = /(^|\s)$/.test(value.slice(0, start)) ? head.trimStart() : head;
  // Brackets go around what is selected.
  write(field, start, end, tail === undefined ? spaced : spaced + value.slice(start, end), tail);
});
