// After an upgrade, an open page still runs the old scripts. It reloads once nothing would be lost.

import { leaving } from "./navigation.js";
import { differs, isText, on } from "./page.js";
import { link, queue, refusals } from "./queue.js";
import { onRequest } from "./requests.js";

const CHECK = 500;
const QUIET = 2000; // A tap during the reload would be lost, so a run of taps ends first.
const RETRY = 10 * 60 * 1000;
// Read once: a page swapped in later may come from another build than these scripts.
const own = document.getElementById("app").dataset.build;
const edited = new Set();
let latest = own;
let touched = -Infinity;
let timer;

function wouldLose() {
  if (link.state !== "ok" || queue.all().length || refusals.fragile) return true;
  if (leaving() || performance.now() - touched < QUIET) return true;
  // A dialog, a transfer, a refusal that is being read, or a note that is not saved yet.
  if (document.querySelector("dialog[open], body.busy, #toast .bad, [data-autosave] [data-dirty]")) return true;
  if (isText(document.activeElement)) return true;
  // Only its form can bring back a page such as an import's preview.
  if (document.querySelector("#app[data-posted]")) return true;
  return Array.from(edited).some((field) => field.isConnected && differs(field));
}

// While two workers run different builds, a reload may bring the old one again. The tab remembers
// its attempts, and one that cannot remember waits for a link to be followed.
function mayTry(build) {
  const key = `tablee:reloaded:${build}`;
  try {
    if (Date.now() - Number(sessionStorage.getItem(key)) < RETRY) return false;
    sessionStorage.setItem(key, Date.now());
    return true;
  } catch {
    return false;
  }
}

function check() {
  if (wouldLose()) timer = setTimeout(check, CHECK);
  else if (mayTry(latest)) location.reload();
}

on("tablee:served", ({ detail: { build } }) => {
  latest = build;
  clearTimeout(timer);
  if (latest !== own) timer = setTimeout(check); // Once this reply has been dealt with.
});
on("input", ({ target }) => target.closest("[data-autosave], dialog") || edited.add(target));
for (const name of ["pointerdown", "keydown"]) on(name, () => (touched = performance.now()), true);
onRequest("body", "htmx:afterSwap", () => edited.clear());

// The server turns a visit from another build into a full load, unless that would empty the queue.
onRequest("body", "htmx:configRequest", ({ headers }) => {
  headers["X-Tablee-Build"] = queue.fragile ? "any" : own;
});
