// Going to another page, which htmx fetches and swaps in. The open one stays until the next has
// arrived, so a slow or missing network never leaves a blank. `hx-sync` lets the latest tap win.

import { hasOthers, loadOthers } from "./others.js";
import { address, apply, arrive, here, on, reload, visit } from "./page.js";
import { reached } from "./queue.js";
import { onFailure, onRequest, work } from "./requests.js";
import { notify, unreachable } from "./status.js";

const RESEND = 10000;
// Pages, and whatever a game's own `hx-get` picks from one.
const PAGES = ":not(#live, #dialog, #ask, #help)";
const scrolls = new Map();
let pending;
let held; // The latest visit, while it waits for the files of others.js.
let unloading = -Infinity; // When the browser was last left to load a page itself.

// A proxy, or a router whose line is down, answers with a page of its own.
const isOurs = ({ status, responseText }) => status <= 500 && responseText.includes('id="app"');

// Nothing says when a load of the browser's own fails, hence the time limit.
export const leaving = () => Boolean(pending || held) || performance.now() - unloading < RESEND;

function failed() {
  // Back or Forward has moved the address bar, which must name the page that stays.
  if (address() !== here()) history.pushState(history.state, "", here());
  unreachable();
}

function isSheetTab(url) {
  const { pathname } = new URL(url, location);
  return Array.from(document.querySelectorAll("#sheet-tabs a")).some((tab) => tab.pathname === pathname);
}

onRequest("body", "htmx:confirm", async (asked, event) => {
  held = undefined;
  if (hasOthers() || isSheetTab(asked.path)) return;
  event.preventDefault();
  held = asked;
  const loaded = await loadOthers().finally(work());
  if (held !== asked) return;
  held = undefined;
  if (!loaded) failed();
  else if (asked.elt.isConnected) asked.issueRequest();
  else if (asked.verb === "get") visit(asked.path); // An update has redrawn the link meanwhile.
});

onRequest(PAGES, "htmx:beforeSend", ({ xhr, requestConfig }) => {
  scrolls.set(here(), scrollY);
  pending = { xhr, form: requestConfig.verb === "post" ? requestConfig.elt : undefined };
  onFailure(xhr, failed);
  xhr.addEventListener("loadend", () => {
    if (pending?.xhr === xhr) pending = undefined;
  });
});

onRequest(PAGES, "htmx:beforeSwap", (reply) => {
  if (isOurs(reply.xhr)) return;
  reply.shouldSwap = false;
  if (reply.xhr.responseText.includes('id="toast" hx-swap-oob')) apply(reply.xhr.responseText);
  else if (reply.xhr.status === 413) notify("Ce fichier est trop lourd pour ce serveur.");
  else failed();
});

onRequest("body", "htmx:afterSettle", ({ etc, pathInfo }) => {
  (document.querySelector("[autofocus]") ?? document.querySelector("main"))?.focus({ preventScroll: true });
  arrive();
  reached();
  // htmx scrolls after a boosted link or form, but not after `visit`, `reload` or `HX-Location`.
  if (etc.push && !pathInfo.anchor) scrollTo(0, 0);
  // htmx is about to go to the address's anchor, but Back returns to where the page was left.
  else if (etc.replace && scrolls.has(here())) queueMicrotask(() => scrollTo(0, scrolls.get(here())));
});

// Pages hold secrets and go stale, so htmx keeps none. Its own request for a missing one has no
// time limit, shows no error page and ignores `hx-sync`: Back asks as a link does.
on("htmx:historyCacheMiss", (event) => (event.preventDefault(), reload()));

function noteUnloading() {
  unloading = performance.now();
}

on("htmx:beforeOnLoad", ({ detail: { xhr } }) => xhr.getResponseHeader("HX-Redirect") && noteUnloading());
addEventListener("click", (event) => !event.defaultPrevented && event.target.closest?.("a[href]") && noteUnloading());

// A form is not sent twice.
on("htmx:confirm", (event) => pending?.form === event.detail.elt && event.preventDefault());
// Nor is one that the browser sends itself.
const sent = new Map();
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  noteUnloading();
  if (Date.now() - sent.get(event.target) < RESEND) event.preventDefault();
  else sent.set(event.target, Date.now());
});
addEventListener("pageshow", () => {
  sent.clear();
  unloading = -Infinity;
});
on("click", (event) => event.target.closest("a[href^='#']") && event.stopPropagation(), true);
