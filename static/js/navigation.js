// Going to another page. The open one stays until the next has arrived, so a slow or missing
// network never leaves a blank.

import { arrive, here, on, work } from "./page.js";
import { reached } from "./queue.js";
import { unreachable } from "./status.js";

const TIMEOUT = 30000;
const RESEND = 10000;
const scrolls = new Map();
let pending;

// A proxy, or a router whose line is down, answers with a page of its own.
const isOurs = ({ status, responseText }) => status <= 500 && responseText.includes('id="app"');

export const leaving = () => pending !== undefined;

function follow(xhr, form) {
  const done = work();
  pending = { xhr, form };
  xhr.addEventListener("loadend", () => {
    if (pending?.xhr === xhr) pending = undefined;
    done();
  });
}

function arrived() {
  (document.querySelector("[autofocus]") ?? document.querySelector("main"))?.focus({ preventScroll: true });
  arrive();
  reached();
}

// The outcome is "ok", "failed", or "dropped" when the user has since gone elsewhere.
export function fetchPage(url, { body, onprogress } = {}) {
  pending?.xhr.abort();
  const xhr = new XMLHttpRequest();
  follow(xhr);
  return new Promise((resolve) => {
    xhr.onload = () => resolve({ outcome: isOurs(xhr) ? "ok" : "failed", xhr });
    xhr.onerror = xhr.ontimeout = () => resolve({ outcome: "failed", xhr });
    xhr.onabort = () => resolve({ outcome: "dropped", xhr });
    xhr.upload.onprogress = onprogress;
    xhr.open(body ? "POST" : "GET", url);
    xhr.timeout = body ? 0 : TIMEOUT; // A photo may take minutes.
    xhr.send(body);
  });
}

// `record` is how the history takes the address: "pushState" or "replaceState".
export function showPage({ responseText, responseURL }, record) {
  history.replaceState({ htmx: true }, ""); // Or htmx would ignore a return to this entry.
  history[record]({ htmx: true }, "", responseURL + (record === "replaceState" ? location.hash : ""));
  htmx.swap(document.body, responseText, { swapStyle: "innerHTML", settleDelay: 0 });
  arrived();
}

// The page that the address names, after Back or Forward, or when the open one has gone.
export async function reload() {
  const { outcome, xhr } = await fetchPage(location.href);
  if (outcome === "ok") {
    showPage(xhr, "replaceState");
    if (scrolls.has(here())) scrollTo(0, scrolls.get(here()));
  } else if (outcome === "failed") {
    if (location.pathname + location.search !== here()) history.pushState({ htmx: true }, "", here());
    unreachable();
  }
}

// The latest tap wins, however slow the one before. A form is not sent twice.
on("htmx:confirm", (event) => (pending?.form === event.detail.elt ? event.preventDefault() : pending?.xhr.abort()));
// Nor is one that the browser sends itself. Nothing says when that fails, hence the time limit.
const sent = new Map();
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (Date.now() - sent.get(event.target) < RESEND) event.preventDefault();
  else sent.set(event.target, Date.now());
});
addEventListener("pageshow", () => sent.clear());
on("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  scrolls.set(here(), scrollY);
  follow(xhr, requestConfig.verb === "post" ? requestConfig.elt : undefined);
});
on("htmx:sendError", unreachable);
on("htmx:timeout", unreachable);
on("htmx:beforeSwap", ({ detail }) => {
  if (isOurs(detail.xhr)) return;
  detail.shouldSwap = false;
  unreachable();
});
on("htmx:afterSettle", ({ detail }) => detail.boosted && arrived());
on("htmx:historyCacheMiss", (event) => (event.preventDefault(), reload()));
on("click", (event) => event.target.closest("a[href^='#']") && event.stopPropagation(), true);
