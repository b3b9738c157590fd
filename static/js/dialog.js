// An action's form, in a dialog. The server redraws it at each change, with its odds or preview.

import { apply, isText, on, parse, request } from "./page.js";
import { link, setState } from "./queue.js";

let turn = 0;
let typing;

const dialog = () => document.getElementById("dialog");
const form = () => document.getElementById("ask");

function showError(reply) {
  const notice = reply.querySelector("#toast");
  if (notice) document.getElementById("ask-error").replaceChildren(...notice.children);
  notice?.remove();
}

async function load(url) {
  const mine = ++turn;
  document.body.classList.add("busy");
  try {
    const { response, html } = await request(url);
    if (response.status === 401) return setState("signed-out");
    if (response.status > 500) return setState("offline");
    return mine === turn ? { ok: response.ok, html } : undefined;
  } catch {
    setState("offline");
  } finally {
    document.body.classList.remove("busy");
  }
}

async function open(url) {
  const reply = await load(url);
  if (!reply) return;
  if (!reply.ok) return dialog().open ? showError(parse(reply.html)) : apply(reply.html);
  dialog().replaceChildren(parse(reply.html));
  if (!dialog().open) dialog().showModal();
  (form().querySelector("[data-first]") ?? form()).focus();
}

async function redraw() {
  clearTimeout(typing);
  if (!form()?.checkValidity()) return;
  const query = new URLSearchParams(new FormData(form()));
  query.delete("csrfmiddlewaretoken");
  const reply = await load(`${form().getAttribute("action")}?${query}`);
  if (!reply || !form()) return;
  if (reply.ok) Idiomorph.morph(form(), parse(reply.html).firstElementChild);
  else showError(parse(reply.html));
}

on(
  "click",
  (event) => {
    const opener = event.target.closest("a[data-dialog]");
    if (!opener || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    opener.closest(".menu")?.removeAttribute("open");
    open(opener.href);
  },
  true,
);

// A selection dragged out of a field also ends in a click on the backdrop.
let pressed;
on("pointerdown", ({ target }) => (pressed = target));

on("click", ({ target }) => {
  if ((target === dialog() && pressed === target) || target.closest("[data-close-dialog]")) return dialog().close();
  const nudge = target.closest("[data-nudge]");
  if (nudge) {
    const input = nudge.parentElement.querySelector("input");
    const value = Number(input.value) + Number(nudge.dataset.nudge);
    input.value = Math.min(Number(input.max), Math.max(Number(input.min), value));
    redraw();
  }
  if (target.closest("[data-real-dice]")) {
    const real = form().querySelector(".real");
    const input = real.querySelector("input");
    real.open = !real.open;
    if (real.open) input.focus();
    else input.value = "";
  }
});

// A reply to an earlier state of the form must not undo what was entered since.
on("input", ({ target }) => {
  if (!target.closest(".ask")) return;
  turn += 1;
  clearTimeout(typing);
  if (target.name !== "_des") typing = setTimeout(redraw, isText(target) ? 350 : 0);
});
on("submit", () => (clearTimeout(typing), (turn += 1)), true);
on("close", ({ target }) => target === dialog() && !target.open && ((turn += 1), target.replaceChildren()), true);

on("tablee:answered", ({ detail: { item, ok, reply } }) => {
  const key = form()?.elements._key.value;
  if (!key || !item.body.includes(key)) return;
  if (ok) return dialog().close();
  delete form().dataset.sent; // It is no longer in the queue, so losing the network must not close it.
  showError(reply);
});

// Offline, a submitted form joins the queue like any tap.
on("tablee:state", () => {
  if (link.state !== "ok" && form()?.dataset.sent) dialog().close();
});
on("submit", ({ target }) => target === form() && (target.dataset.sent = "1"), true);
