// Talking to the server, and laying its fragments over the page without disturbing the user.

import { user } from "./store.js";

const TIMEOUT = 10000;

export const here = () => location.pathname + location.search;
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, handler, options) => document.addEventListener(name, handler, options);
export const isText = (node) => node.matches?.("textarea, input:not([type=checkbox], [type=radio], [type=hidden])");

export async function request(url, { headers, ...options } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      headers: { "X-Tablee-User": user(), "X-CSRFToken": token, ...headers },
      signal: abort.signal,
      ...options,
    });
    return { response, html: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => {
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  if (old.hasAttribute("data-keep") && old.getAttribute("id") === fresh.getAttribute("id")) return false;
  // A field being edited, or whose text the server does not have yet, stays as it is.
  const edited = old === document.activeElement || old.hasAttribute("data-dirty");
  return !(isText(old) && edited && old.id === fresh.id && old.name === fresh.name);
};
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) => !(name === "open" && node.tagName === "DETAILS");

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
