// The workshop's editor. Saving is fields.js's and the queue's; this keeps the page in step with them.

import "./workshop-formulas.js";
import { apply, here, on, visit } from "./page.js";
import { enqueue, link, queue } from "./queue.js";
import { onRequest, request } from "./requests.js";
import { unreachable } from "./status.js";

const PANES = ["w-headings", "w-screen", "w-bench"];
let left; // How the previous page of the editor was scrolled and unfolded.
let waiting; // The address to open once the queue is empty.
let stale = false;
let focused;
let dragged;

const editor = () => document.querySelector("[data-editor]");
const byId = (id) => document.getElementById(id);
const block = () => new URL(here(), location).searchParams.get("bloc");

// Leaving a page

// The next page must show what was just typed, and « Publier » must publish it.
onRequest("body", "htmx:confirm", (asked, event) => {
  waiting = undefined;
  if (!editor() || asked.verb !== "get") return;
  document.activeElement.blur();
  if (!queue.all().length || link.state !== "ok") return;
  event.preventDefault();
  waiting = asked.path;
});

onRequest("body", "htmx:beforeSwap", () => {
  left = editor() && {
    project: editor().dataset.editor,
    block: block(),
    scrolls: PANES.map((id) => byId(id)?.scrollTop ?? 0),
    open: Array.from(document.querySelectorAll("#w-headings details[open]"), (node) => node.id),
  };
});

function arrive() {
  if (!editor()) return;
  if (left?.project === editor().dataset.editor) {
    for (const id of left.open) byId(id)?.setAttribute("open", "");
    const kept = block() && left.block === block() ? PANES : PANES.slice(0, 2);
    kept.forEach((id, rank) => byId(id)?.scrollTo(0, left.scrolls[rank]));
  }
  reveal(document.querySelector("#w-headings .current"), byId("w-headings"));
  reveal(highlight(), byId("w-screen"));
}

// Not `scrollIntoView`, which would also move the page.
function reveal(node, pane) {
  if (!node) return;
  const [own, around] = [node, pane].map((one) => one.getBoundingClientRect());
  if (own.top < around.top || own.bottom > around.bottom) pane.scrollTop += own.top - around.top - around.height / 3;
}

// The block being edited, in the preview.
function highlight() {
  const name = byId("w-trial")?.dataset.shows;
  const names = (node) => Array.from(node.childNodes).some((text) => text.nodeValue?.trim() === name);
  const label = name && Array.from(document.querySelectorAll("#w-screen *")).find(names);
  const shown = label && label.closest(".plate, .trait, .track, .btn, .rolls > a, .block");
  shown?.classList.add("edited");
  return shown;
}

// Changes made elsewhere: in another tab, or on a page that was left before they were saved

async function catchUp() {
  if (!stale || !editor() || document.hidden || queue.all().length) return;
  const [page, writes] = [here(), link.writes];
  const reply = await request(page).catch(() => undefined);
  if (!reply?.response.ok || !reply.html.includes('id="live"') || page !== here() || writes !== link.writes) return;
  stale = false;
  apply(reply.html);
  // A field that only has the focus takes its new text as it is left.
  const field = document.activeElement;
  if (!field.form?.matches("[data-autosave]") || field.hasAttribute("data-dirty")) return;
  field.blur();
  field.focus({ preventScroll: true });
}

on("tablee:taken", () => (stale = true));
on("tablee:answered", ({ detail: { item } }) => (stale ||= item.page !== here()));
// A refusal, or a change that has replaced another tab's, must be read before the page is left.
on("tablee:answered", ({ detail: { item, ok, reply } }) => {
  if (item.field && (!ok || reply.querySelector("#toast [formaction]"))) waiting = undefined;
});
on("tablee:idle", () => {
  const path = waiting;
  waiting = undefined;
  if (path) visit(path);
  else catchUp();
});
on("tablee:state", () => {
  if (!waiting || link.state === "ok") return;
  waiting = undefined;
  unreachable();
});
// Another tab has sent what this one was waiting for.
on("tablee:taken", () => waiting && !queue.all().length && visit(waiting));
addEventListener("focus", catchUp);

// Redraws

// A row that changes places loses the focus, and a menu that is not sent yet its choice.
let choices = [];
on("tablee:answered", () => {
  focused = document.activeElement.id;
  choices = Array.from(document.querySelectorAll("[data-keep-choice]"), (menu) => [menu.id, menu.value]);
});
on("tablee:drawn", () => {
  if (!editor()) return;
  highlight();
  for (const [id, value] of choices.splice(0)) {
    if (Array.from(byId(id)?.options ?? []).some((option) => option.value === value)) byId(id).value = value;
  }
  const [, row, way] = focused?.match(/^(.+)-(up|down)$/) ?? [];
  focused = undefined;
  const buttons = row ? [way, "up", "down"].map((one) => byId(`${row}-${one}`)) : [];
  buttons.find((button) => button && !button.disabled)?.focus();
});

// Adding and reordering

on("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("[data-submits]")) return;
  event.preventDefault();
  event.target.form.querySelector("button").click();
});

// Once queued, a name makes room for the next. If it is refused, it comes back.
on(
  "submit",
  ({ target }) => {
    const box = target.matches(".adder") && target.querySelector("input, textarea");
    if (box) box.value = "";
  },
  true,
);
on("tablee:answered", ({ detail: { item, ok } }) => {
  const box = !ok && document.querySelector(`.adder[action="${CSS.escape(item.url)}"] :is(input, textarea)`);
  if (box && !box.value) box.value = new URLSearchParams(item.body).get("noms");
});

// Several cells do not fit in one: they go to the box that adds rows.
on("paste", (event) => {
  const box = byId(event.target.closest?.("[data-paste]")?.dataset.paste);
  const text = event.clipboardData.getData("text/plain");
  if (!box || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  box.value = [box.value, text].filter(Boolean).join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

const lineAt = ({ target }) => target.closest?.("#w-headings [data-block]");
const family = (line) => line.dataset.block.split(".").filter((_, rank) => rank % 2 === 0).join();

on("dragstart", (event) => (dragged = lineAt(event)));
on("dragend", () => (dragged = undefined));
on("dragover", (event) => {
  const line = lineAt(event);
  if (dragged && line && line !== dragged && family(line) === family(dragged)) event.preventDefault();
});
on("drop", (event) => {
  const line = lineAt(event);
  if (!dragged || !line) return;
  event.preventDefault();
  enqueue(dragged.dataset.move, new URLSearchParams({ vers: line.dataset.block }), { label: "Déplacer un bloc" });
});

on("tablee:visited", arrive);
arrive();
