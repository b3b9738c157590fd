// One stream per page. An event only says that something changed; htmx then fetches the page again,
// through #refresh, whose `hx-sync` runs one update at a time and keeps one more waiting.

import { leaving } from "./navigation.js";
import { differs, emit, here, on, reload } from "./page.js";
import { drawn, flush, link, reached, setState } from "./queue.js";
import { onFailure, onRequest, request } from "./requests.js";
import { notify } from "./status.js";

const SILENCE = 50000; // The server pings every 20 s.
const FIELDS = "#live :is(input, textarea, select):not([data-signal])";
const heard = new Set(); // The keys of the intents behind the latest events.
let source;
let address;
let watchdog;
let refused = 0;
let wanted = false;
let fetching; // The update under way, with the number of intents sent before it.
let missed = false; // A fetch has failed, and the reply to a tap leaves parts of the page out.

const streamUrl = () => (document.hidden ? undefined : document.querySelector("#live")?.dataset.stream);

const refresh = () => htmx.trigger("#refresh", "refresh");

// The page is connected once its stream is open and it has caught up.
function showConnected() {
  if (!fetching) document.documentElement.toggleAttribute("data-connected", source?.readyState === EventSource.OPEN);
}

// An update waits its turn behind the queue.
onRequest("#live", "htmx:configRequest", (config, event) => {
  wanted = Boolean(link.sending) || !streamUrl();
  if (wanted) event.preventDefault();
  config.path = here();
  // A page that is as it came is not sent again. After Back, a browser may have refilled its fields.
  const mark = document.querySelector("[data-fingerprint]");
  if (mark && !Array.from(document.querySelectorAll(FIELDS)).some(differs)) config.headers["X-Tablee-Fingerprint"] = mark.dataset.fingerprint;
});

onRequest("#live", "htmx:beforeSend", ({ xhr }) => {
  fetching = { xhr, writes: link.writes };
  missed = true;
  onFailure(xhr, () => setState("offline"));
  xhr.addEventListener("loadend", () => {
    if (fetching?.xhr === xhr) fetching = undefined;
    if (wanted) refresh();
    showConnected();
  });
});

// Whether htmx may act on an update's reply.
function accepts(xhr) {
  // The page has moved or gone. That is no reason to interrupt someone who is leaving it.
  if (xhr.getResponseHeader("HX-Location")) return !leaving();
  if (xhr.status === 401) setState("signed-out");
  else if (xhr.status >= 500) setState("offline");
  else if (xhr.status >= 400 && xhr.getResponseHeader("X-Tablee-Ack")) leaving() || reload();
  else if (!xhr.responseText.includes('id="live"')) setState("offline");
  else {
    missed = false;
    reached();
    // An intent that left meanwhile may already have brought a newer page.
    if (fetching.writes === link.writes) return true;
    wanted = true;
  }
  return false;
}

onRequest("#live", "htmx:beforeOnLoad", ({ xhr }, event) => accepts(xhr) || event.preventDefault());
onRequest("#live", "htmx:afterSettle", () => emit("tablee:drawn"));

// The page's own intent needs no fetch, since its reply has redrawn it.
function catchUp() {
  if (link.sending) return;
  for (const key of heard) if (!drawn.delete(key)) wanted = true;
  heard.clear();
  if (wanted || (missed && !fetching)) refresh();
}

// A page with no stream has no other way to learn that the network is back.
async function probe() {
  const address = document.querySelector("link[rel=manifest]").href;
  const reply = await request(address, { cache: "no-store" }).catch(() => undefined);
  if (reply?.response.ok) reached();
  else setState("offline");
}

function expect(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, delay);
}

async function explain() {
  const reply = await fetch(address);
  if (reply.status === 429) notify(await reply.text());
  else reply.body.cancel();
}

function reconnect() {
  source?.close();
  clearTimeout(watchdog);
  document.documentElement.removeAttribute("data-connected");
  // A hidden tab holds no stream: HTTP/1.1 gives a browser six connections in all.
  address = streamUrl();
  if (!address) return link.state === "offline" && !document.hidden && probe();
  source = new EventSource(address);
  expect(SILENCE);
  source.addEventListener("ping", () => (link.state === "offline" ? reconnect() : expect(SILENCE)));
  source.onopen = () => {
    refused = 0;
    flush();
    refresh();
    showConnected();
  };
  source.onmessage = (event) => {
    expect(SILENCE);
    heard.add(event.lastEventId);
    catchUp();
  };
  source.onerror = () => {
    source.close();
    document.documentElement.removeAttribute("data-connected");
    // While the server answers all else, it is refusing the stream: ask less and less often.
    if (link.state !== "ok") refused = 0;
    expect(Math.min(30000, 1500 * 2 ** refused++));
    if (refused === 3) explain().catch(() => {});
    refresh();
  };
}

on("visibilitychange", reconnect);
on("tablee:visited", reconnect);
on("tablee:idle", catchUp);
on("tablee:drawn", () => address !== streamUrl() && reconnect());
// Another version of a game may look different.
on("tablee:drawn", () => {
  const [palette, frieze] = document.querySelector("#live")?.dataset.look?.split(" ") ?? [];
  if (palette) Object.assign(document.querySelector("#app").dataset, { palette, frieze });
});
on("tablee:state", () => link.state === "offline" && (!address || source.readyState === EventSource.OPEN) && expect(3000));
addEventListener("online", reconnect);
addEventListener("offline", () => setState("offline"));
addEventListener("pagehide", () => source?.close());
addEventListener("pageshow", (event) => event.persisted && reconnect());
