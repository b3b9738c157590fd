// Intents wait here, in order, until the server acknowledges them. Each has a key, so sending one
// twice is harmless.

import { apply, emit, here, isText, on, parse, visit } from "./page.js";
import { request } from "./requests.js";
import { List, randomKey, user } from "./store.js";
import { repeats } from "./taps.js";

export const queue = new List("queue");
export const refusals = new List("refused");
export const link = { state: "ok", sending: null, writes: 0 };
export const drawn = new Set(); // The keys of intents whose reply redrew the page.

const watched = new Set(); // Sent while their author was still looking.
let retry;
let delay = 0;

export function setState(state) {
  link.state = state;
  emit("tablee:state");
}

// The server has answered something else. While intents wait, only their own fate counts.
export const reached = () => queue.all().length || setState("ok");

export function enqueue(url, data, about) {
  if (!data.has("_key") && !url.includes("_key=")) data.set("_key", randomKey());
  const body = data.toString();
  const waiting = queue.all();
  if (waiting.some((item) => item.url === url && item.body === body)) return;
  const item = queue.add({ url, body, page: here(), ...about });
  // A field's newer text replaces the one that has not left yet.
  for (const old of waiting) {
    if (about.writer && old.writer === about.writer && old.id !== link.sending) queue.remove(old.id);
  }
  watched.add(item.id);
  emit("tablee:state");
  flush();
}

export async function flush() {
  if (link.sending || !user()) return;
  clearTimeout(retry);
  for (let item; (item = queue.all()[0]); ) {
    link.sending = item.id;
    const failure = await send(item).finally(() => (link.sending = null));
    if (failure) {
      watched.clear();
      delay = Math.min(5000, delay + 1000);
      retry = setTimeout(flush, delay);
      return setState(failure);
    }
    delay = 0;
    setState("ok");
  }
  emit("tablee:idle");
}

// A refusal that nobody is waiting for, or that holds typed text, stays until it is closed.
function mustStay(item, key, immediate) {
  const waiting = queue.all();
  if (!waiting.some(({ id }) => id === item.id)) return false; // Another tab has dealt with it.
  const asking = document.getElementById("ask")?.elements._key.value === key;
  if (asking && document.getElementById("dialog").open) return false; // The dialog shows it.
  return !immediate || waiting.length > 1 || item.text || (item.typed && item.form === "ask" && !asking);
}

// Returns why the intent must wait, or nothing once it is acknowledged.
async function send(item) {
  const page = here();
  const headers = { "Content-Type": "application/x-www-form-urlencoded", "X-Tablee-Page": page };
  link.writes += 1;
  let response, html;
  try {
    ({ response, html } = await request(item.url, { method: "POST", body: item.body, headers }));
  } catch {
    return "offline";
  }
  if (!response.headers.has("X-Tablee-Ack")) return { 401: "signed-out", 507: "disk-full" }[response.status] ?? "offline";
  const reply = parse(html);
  const key = new URLSearchParams(item.body).get("_key");
  const immediate = watched.delete(item.id) && page === here();
  if (!response.ok && mustStay(item, key, immediate)) {
    const notice = reply.querySelector("#toast");
    const project = immediate && document.querySelector("[data-editor]")?.dataset.editor;
    refusals.add({ project, label: item.label, text: item.text ?? item.typed, reason: notice?.querySelector("p")?.textContent.trim() ?? "" });
    notice?.remove();
  }
  queue.remove(item.id);
  const destination = item.page === here() && response.headers.get("HX-Redirect");
  emit("tablee:answered", { item, ok: response.ok, reply, destination });
  if (page !== here()) reply.querySelector("#live")?.remove();
  if (key && reply.querySelector("#live")) drawn.add(key);
  apply(Array.from(reply.children, (child) => child.outerHTML).join(""));
  if (destination) visit(destination);
}

// What an intent asks for, whatever its key.
const meaning = (url, body) => `${url}&${body}`.split(/[?&]/).filter((part) => part && !part.startsWith("_key=")).join("&");

on(
  "submit",
  (event) => {
    const form = event.target;
    if (!form.matches("[data-intent]")) return;
    event.preventDefault();
    event.stopPropagation();
    const button = event.submitter;
    const data = new URLSearchParams(new FormData(form));
    data.delete("csrfmiddlewaretoken");
    if (button?.name) data.set(button.name, button.value);
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const label = form.dataset.label ?? button?.getAttribute("aria-label") ?? button?.textContent.trim();
    const [id, dialog] = [form.getAttribute("id"), form.matches(".ask")];
    // Tapped again because nothing seems to happen: the page has not yet shown the first tap's result.
    const last = queue.all().at(-1);
    if (!dialog && !repeats(button) && last && meaning(last.url, last.body) === meaning(url, data)) {
      return emit("tablee:repeated", { item: last });
    }
    // Saved again while it waits, a page's form says something new: its key must not hide that.
    const key = data.get("_key");
    const waiting = key && !dialog ? queue.all().findLast((item) => item.form === id && item.url === url) : undefined;
    if (waiting) {
      const sent = new URLSearchParams(waiting.body);
      sent.set("_key", key);
      if (sent.toString() === data.toString()) return;
      data.set("_key", randomKey());
    }
    // What was typed comes back with a late refusal, when the form is long gone.
    const typed = Array.from(form.elements)
      .filter((field) => isText(field) && field.type !== "number" && (dialog || field.hasAttribute("data-dirty")))
      .map((field) => field.value)
      .filter(Boolean)
      .join("\n");
    enqueue(url, data, { label, typed, by: Number(button?.dataset.by ?? 0), form: id });
  },
  true,
);

addEventListener("online", flush);
addEventListener("pageshow", flush);
addEventListener("storage", ({ key, oldValue, newValue }) => {
  // Tabs share the queue, so another may have sent what this one put there.
  if (key?.startsWith(queue.prefix) && !newValue) emit("tablee:taken", { item: JSON.parse(oldValue) });
  emit("tablee:state");
});
addEventListener("beforeunload", (event) => queue.fragile && event.preventDefault());
on("visibilitychange", flush);
on("tablee:visited", flush);
