// Talking to the server, and laying its fragments over the page without disturbing the user.

import { user } from "./store.js";

const TIMEOUT = 10000;
const FIELDS = "input, textarea, select, option";
const works = new Set();
const withheld = new WeakMap(); // For a field that only has the focus, what an update would have put there.
let patience = TIMEOUT;
let shown = location.pathname + location.search;

// The page on screen. After Back, the address bar is ahead of it until the other page has come.
export const here = () => shown;
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, handler, options) => document.addEventListener(name, handler, options);
export const isText = (node) => node.matches?.("textarea, input:not([type=checkbox], [type=radio], [type=hidden])");

export function arrive() {
  shown = location.pathname + location.search;
  emit("tablee:visited");
}

// Shows the progress bar until the returned function is called.
export function work() {
  const done = () => (works.delete(done), document.body.classList.toggle("busy", works.size > 0));
  works.add(done);
  document.body.classList.add("busy");
  return done;
}

export async function request(url, { headers, ...options } = {}) {
  const abort = new AbortController();
  const start = performance.now();
  const timer = setTimeout(() => {
    // Or a network that is always slower than the limit would never let anything through.
    patience = Math.min(3 * TIMEOUT, patience + TIMEOUT);
    abort.abort();
  }, patience);
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      headers: { "X-Tablee-User": user(), "X-CSRFToken": token, ...headers },
      signal: abort.signal,
      ...options,
    });
    const html = await response.text();
    if (performance.now() - start < TIMEOUT / 2) patience = TIMEOUT;
    return { response, html };
  } finally {
    clearTimeout(timer);
  }
}

Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => {
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  const kept = old.hasAttribute("data-keep") || fresh.hasAttribute("data-unchanged");
  if (kept && old.getAttribute("id") === fresh.getAttribute("id")) return false;
  // What a field holds is not in its markup.
  if (old.isEqualNode(fresh) && !old.matches(FIELDS) && !old.querySelector(FIELDS)) return false;
  // A field being edited, or whose text the server does not have yet, stays as it is.
  if (!isText(old) || old.id !== fresh.id || old.name !== fresh.name) return true;
  if (old.hasAttribute("data-dirty")) return false;
  if (old !== document.activeElement) return true;
  if (old.form?.matches("[data-autosave]")) withheld.set(old, fresh);
  return false;
};
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) =>
  !(name === "open" && node.tagName === "DETAILS") && !(name === "tabindex" && node === document.activeElement);

on("input", ({ target }) => withheld.delete(target));
on("focusout", ({ target }) => {
  const fresh = withheld.get(target);
  if (!withheld.delete(target)) return;
  target.value = fresh.value;
  if (fresh.dataset.version) target.dataset.version = fresh.dataset.version;
});

export function apply(html) {
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
  emit("tablee:drawn");
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function visit(url) {
  const link = Object.assign(document.createElement("a"), { href: url, hidden: true });
  document.body.append(link);
  htmx.process(link);
  link.click();
}
