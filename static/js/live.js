// One stream per page. An event only says that something changed; the page then fetches itself.

import { leaving, reload } from "./navigation.js";
import { apply, here, on, request, visit } from "./page.js";
import { drawn, flush, link, reached, setState } from "./queue.js";

const SILENCE = 50000; // The server pings every 20 s.
const heard = new Set(); // The keys of the intents behind the latest events.
let source;
let address;
let watchdog;
let wanted = false;
let fetching = false;
let missed = false; // A fetch has failed, and the reply to a tap leaves parts of the page out.

const streamUrl = () => (document.hidden ? undefined : document.querySelector("#live")?.dataset.stream);

// Returns once the page is fresh, or once another turn is due to try again.
async function refresh() {
  wanted = true;
  if (fetching || link.sending || !streamUrl()) return;
  fetching = true;
  wanted = false;
  missed = true;
  const [page, writes] = [here(), link.writes];
  try {
    const { response, html } = await request(page);
    if (page !== here()) return;
    if (response.status === 401) return setState("signed-out");
    if (response.status >= 500) return setState("offline");
    if (response.redirected) return leaving() || visit(response.url);
    if (!response.ok && response.headers.has("X-Tablee-Ack")) return leaving() || void reload();
    if (!html.includes('id="live"')) return setState("offline");
    // An intent that left meanwhile may already have brought a newer page.
    if (writes === link.writes) apply(html);
    else wanted = true;
    missed = false;
    reached();
  } catch {
    setState("offline");
  } finally {
    fetching = false;
    if (wanted) refresh();
  }
}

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
  source.onopen = async () => {
    flush();
    await refresh();
    document.documentElement.toggleAttribute("data-connected", source.readyState === EventSource.OPEN);
  };
  source.onmessage = (event) => {
    expect(SILENCE);
    heard.add(event.lastEventId);
    catchUp();
  };
  source.onerror = () => {
    source.close();
    document.documentElement.removeAttribute("data-connected");
    expect(1500);
    refresh();
  };
}

on("visibilitychange", reconnect);
on("tablee:visited", reconnect);
on("tablee:idle", catchUp);
on("tablee:drawn", () => address !== streamUrl() && reconnect());
on("tablee:state", () => link.state === "offline" && (!address || source.readyState === EventSource.OPEN) && expect(3000));
addEventListener("online", reconnect);
addEventListener("offline", () => setState("offline"));
addEventListener("pagehide", () => source?.close());
addEventListener("pageshow", (event) => event.persisted && reconnect());
