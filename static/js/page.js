// The page on screen, and laying the server's fragments over it without disturbing the user.

const FIELDS = "input, textarea, select, option";
const withheld = new WeakMap(); // For a field that only has the focus, what an update would have put there.

export const address = () => location.pathname + location.search;
let shown = address();

// The page on screen. After Back, the address bar is ahead of it until the other page has come.
export const here = () => shown;
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, handler, options) => document.addEventListener(name, handler, options);
export const isText = (node) => node.matches?.("textarea, input:not([type=checkbox], [type=radio], [type=hidden])");

// Whether a field holds something else than the server put there.
export function differs(field) {
  if (field.options) {
    // A menu with no default starts on its first option.
    const start = Array.from(field.options).findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(start, 0);
  }
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

export function arrive() {
  shown = address();
  emit("tablee:visited");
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
  name !== "data-more" && // edges.js keeps it.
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

// The promise only repeats a failure that the request's events have already reported.
export const get = (url, options) => htmx.ajax("GET", url, options).catch(() => {});
export const visit = (url) => get(url, { push: "true" });
// The page that the address names, after Back or Forward, or when the open one has gone.
export const reload = () => get(location.href, { replace: "true" });
