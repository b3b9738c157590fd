// What all requests share: whose they are, how long they may take, and the progress bar.
// htmx sends them, but for the queue's and those whose reply is not laid over the page.

import { emit, on } from "./page.js";
import { user } from "./store.js";

const TIMEOUT = 10000;
const FRAGMENTS = "#live, #dialog, #ask, #help";
const works = new Set();
const fragments = new Set(); // The requests under way for parts of the open page.
let patience = TIMEOUT;

// Or a network that is always slower than the limit would never let anything through.
function waitLonger() {
  patience = Math.min(3 * TIMEOUT, patience + TIMEOUT);
}

function answered(start, status, build) {
  if (performance.now() - start < TIMEOUT / 2) patience = TIMEOUT;
  if (build && status < 500) emit("tablee:served", { build });
}

// Shows the progress bar until the returned function is called.
export function work() {
  const done = () => (works.delete(done), document.body.classList.toggle("busy", works.size > 0));
  works.add(done);
  document.body.classList.add("busy");
  return done;
}

// htmx reports a failure on the element that asked, which an update may since have removed.
export function onFailure(xhr, handler) {
  xhr.addEventListener("error", handler);
  xhr.addEventListener("timeout", handler);
}

// Handles an htmx event, for the requests whose reply is meant for `selector`.
export function onRequest(selector, name, handler) {
  on(name, (event) => {
    // Only `htmx:configRequest` has the configuration itself as its detail.
    const { target } = event.detail.requestConfig ?? event.detail;
    if (target?.matches(selector)) handler(event.detail, event);
  });
}

// From the cookie, since signing in again in another tab outdates the token in a form.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken\w*=([^;]+)/)?.[1] ?? "";

export async function request(url, { headers, ...options } = {}) {
  const abort = new AbortController();
  const start = performance.now();
  const timer = setTimeout(() => (waitLonger(), abort.abort()), patience);
  try {
    const response = await fetch(url, {
      headers: { "X-Tablee-User": user(), "X-CSRFToken": csrfToken(), ...headers },
      signal: abort.signal,
      ...options,
    });
    const html = await response.text();
    answered(start, response.status, response.headers.get("X-Tablee-Build"));
    return { response, html };
  } finally {
    clearTimeout(timer);
  }
}

onRequest(FRAGMENTS, "htmx:configRequest", (config) => {
  config.headers["X-Tablee-User"] = user();
  config.headers["X-CSRFToken"] = csrfToken();
  config.formData.delete("csrfmiddlewaretoken");
  config.timeout = patience;
});
onRequest(FRAGMENTS, "htmx:beforeSend", ({ xhr }) => {
  fragments.add(xhr);
  xhr.addEventListener("timeout", waitLonger);
  xhr.addEventListener("loadend", () => fragments.delete(xhr));
});
on("htmx:beforeSend", ({ detail: { xhr, target } }) => {
  const start = performance.now();
  xhr.addEventListener("load", () => answered(start, xhr.status, xhr.getResponseHeader("X-Tablee-Build")));
  if (!target.matches("#live")) xhr.addEventListener("loadend", work());
});
// First, since the next page's own requests start on this event.
on("tablee:visited", () => fragments.forEach((xhr) => xhr.abort()), true);
