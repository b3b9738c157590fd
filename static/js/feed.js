// The table's feed, beside a sheet on a wide screen. It is fetched apart from the page, so that
// neither a phone nor a tap waits for it.

import { on, parse } from "./page.js";
import { request } from "./requests.js";

const GATHER = 200; // A burst of taps makes one fetch.
let timer;
let latest = 0;
let shown; // Moving to another tab of the sheet does not blank it.

const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("../css/rail.css", import.meta.url) });
const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
document.head.append(style);

async function load() {
  const feed = document.getElementById("feed");
  if (!feed?.offsetWidth) return;
  const number = ++latest;
  // The page itself reports a network that is down.
  const reply = await request(feed.dataset.feed).catch(() => undefined);
  await styled;
  if (number !== latest || !feed.isConnected || !reply?.response.ok || !reply.html.includes('id="feed-lines"')) return;
  const lines = parse(reply.html).firstElementChild;
  // The sheet already tells a screen reader what concerns it, and its Journal has the same ids.
  for (const line of lines.querySelectorAll("[data-announce]")) line.removeAttribute("data-announce");
  for (const line of lines.querySelectorAll("[id^=entry-]")) line.removeAttribute("id");
  Idiomorph.morph(feed, lines, { morphStyle: "innerHTML" });
  shown = feed;
}

export function update() {
  const feed = document.getElementById("feed");
  if (feed && feed !== shown && feed.dataset.feed === shown?.dataset.feed && !feed.children.length) feed.append(...shown.children);
  clearTimeout(timer);
  timer = setTimeout(load, feed?.children.length ? GATHER : 0);
}

on("tablee:drawn", update);
