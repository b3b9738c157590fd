// The shared screen, which nobody attends. It fetches itself after each event of its stream, and
// keeps trying for as long as its link lives. It stores nothing, and needs none of the other scripts.

import { fit, keepPlace } from "./room-fit.js";

const SILENCE = 50000; // The server pings every 20 s.
const PATIENCE = 15000;
const RETRY = 2000;
const BETWEEN_RELOADS = 30000;
const { build, stream } = document.body.dataset;
const parts = (page) => Array.from(page.querySelectorAll("[data-part]"));
const served = new Map(parts(document).map((part) => [part.id, part.outerHTML]));
let source;
let watchdog;
let refused = 0;
let wakeLock;
let fetching = false;
let wanted = false;
let closed = false;

function draw(page) {
  document.title = page.title;
  Object.assign(document.body.dataset, page.body.dataset); // Another version may have another palette.
  for (const fresh of parts(page)) {
    const old = document.getElementById(fresh.id);
    if (!old || served.get(fresh.id) === fresh.outerHTML) continue;
    served.set(fresh.id, fresh.outerHTML);
    keepPlace(old, fresh);
    old.replaceWith(fresh);
  }
  fit();
}

function close(page) {
  closed = true;
  wakeLock?.release();
  source.close();
  clearTimeout(watchdog);
  document.title = page.title;
  document.body.replaceWith(page.body);
  document.documentElement.removeAttribute("data-connected");
}

// While two workers run different builds, each reload may bring the old one again.
function mayReload() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return !reloaded || performance.now() > BETWEEN_RELOADS;
}

// Nothing for a failure, nor for a page that a proxy or a captive portal has sent instead.
async function fetchPage() {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const response = await fetch(location.pathname, { signal: abort.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.body.matches(".room") ? page : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

async function refresh() {
  wanted = fetching;
  if (fetching || closed) return;
  fetching = true;
  const page = await fetchPage();
  fetching = false;
  if (page?.body.matches(".closed")) return close(page);
  document.getElementById("room-offline").hidden = Boolean(page);
  document.documentElement.toggleAttribute("data-connected", Boolean(page) && source.readyState === EventSource.OPEN);
  if (!page) return expect(RETRY);
  if (page.body.dataset.build !== build && mayReload()) return location.reload();
  draw(page);
  if (wanted) refresh();
}

function expect(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, delay);
}

function heard() {
  refused = 0;
  expect(SILENCE);
  refresh();
}

function connect() {
  if (closed) return;
  source?.close();
  source = new EventSource(stream);
  // Until it opens, the screen asks by itself: some proxies never let a stream through.
  clearTimeout(watchdog);
  watchdog = setTimeout(() => (connect(), refresh()), PATIENCE);
  source.onopen = source.onmessage = heard;
  // Time alone changes the screen too, as when an old roll leaves its room to the page.
  source.addEventListener("ping", heard);
  source.onerror = () => {
    source.close();
    // The link may have too many screens. If the server is away instead, `refresh` hurries this.
    expect(Math.min(PATIENCE, RETRY * 2 ** refused++));
    refresh();
  };
}

// Browsers only offer this over HTTPS or on localhost, and take it back from a hidden tab.
async function stayAwake() {
  if (closed || document.hidden) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

document.addEventListener("visibilitychange", () => {
  stayAwake();
  if (!document.hidden) connect();
});
addEventListener("online", connect);
addEventListener("offline", refresh);
addEventListener("dblclick", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()));
fit();
connect();
stayAwake();
