// An action's form, in a dialog. The server redraws it at each change, with its odds or preview.

import { apply, emit, isText, on, parse, request, work } from "./page.js";
import { link, setState } from "./queue.js";
import { unreachable } from "./status.js";
import { claim } from "./taps.js";

const SLOW = 400;
let turn = 0;
let typing;
let sending;
let written = false;

const dialog = () => document.getElementById("dialog");
const form = () => document.getElementById("ask");

function showError(reply) {
  const notice = reply.querySelector("#toast");
  if (notice) document.getElementById("ask-error").replaceChildren(...notice.children);
  notice?.remove();
}

async function load(url, options) {
  const mine = ++turn;
  const done = work();
  try {
    const { response, html } = await request(url, options);
    if (response.status === 401) return setState("signed-out");
    if (response.status > 500 || !/id="(ask|toast)"/.test(html)) return unreachable();
    return mine === turn ? { ok: response.ok, html } : undefined;
  } catch {
    unreachable();
  } finally {
    done();
  }
}

async function open(url) {
  const reply = await load(url);
  if (!reply) return;
  if (!reply.ok) return dialog().open ? showError(parse(reply.html)) : apply(reply.html);
  written = false;
  dialog().dataset.url = url;
  dialog().replaceChildren(parse(reply.html));
  if (!dialog().open) dialog().showModal();
  (form().querySelector("[data-first]") ?? form()).focus();
  emit("tablee:asked");
}

// The form as the server would draw it for what has been entered.
async function fetchForm() {
  clearTimeout(typing);
  if (!form()?.checkValidity()) return;
  const body = new URLSearchParams(new FormData(form()));
  const reply = await load(`${form().getAttribute("action")}?redraw-only`, { method: "POST", body });
  if (!reply || !form()) return;
  if (reply.ok) return parse(reply.html).firstElementChild;
  showError(parse(reply.html));
}

function show(fresh) {
  // Morphing spares the focused field, but one that follows its new default must show it.
  for (const name of fresh.dataset.followed?.split(" ") ?? []) {
    const [field, model] = [form(), fresh].map((one) => one.querySelector(`#ask-${CSS.escape(name)}`));
    if (field && model && isText(field)) field.value = model.value;
  }
  const changed = fresh.hasAttribute("data-changed");
  Idiomorph.morph(form(), fresh);
  if (changed) claim(form().querySelector("footer .actions"));
  emit("tablee:reasked");
}

async function redraw() {
  const fresh = await fetchForm();
  if (fresh) show(fresh);
}

// After a refusal, the form is redrawn only if its figures have changed, and the reason stays.
async function recheck() {
  const fresh = await fetchForm();
  if (!fresh?.hasAttribute("data-changed")) return;
  fresh.querySelector("#ask-error").replaceWith(form().querySelector("#ask-error").cloneNode(true));
  show(fresh);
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

on("click", (event) => {
  const { target } = event;
  // Tapping outside is also how a phone's keyboard is put away: that must not throw text away.
  const outside = target === dialog() && pressed === target && !written;
  if (outside) claim(target, event);
  if (outside || target.closest("[data-close-dialog]")) return dialog().close();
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
  written ||= isText(target) && target.type !== "number";
  clearTimeout(typing);
  if (target.name !== "_des") typing = setTimeout(redraw, isText(target) ? 350 : 0);
});
on("submit", () => (clearTimeout(typing), (turn += 1)), true);
on("tablee:visited", () => (turn += 1));
on("close", ({ target }) => target === dialog() && !target.open && ((turn += 1), target.replaceChildren()), true);

const isMine = (item) => form() && item.body.includes(form().elements._key.value);

on("tablee:taken", ({ detail: { item } }) => isMine(item) && dialog().close());
on("tablee:answered", ({ detail: { item, ok, reply } }) => {
  if (!isMine(item)) return;
  if (ok) return dialog().close();
  delete form().dataset.sent; // It is no longer in the queue, so losing the network must not close it.
  form().querySelector(".parts").inert = false;
  showError(reply);
  recheck();
});

// Offline, a submitted form joins the queue like any tap.
on("tablee:state", () => {
  if (link.state !== "ok" && form()?.dataset.sent) dialog().close();
});

// Once sent, a form's key is spent: a change made while the answer is slow would be ignored.
function showSending(sent) {
  if (!sent.dataset.sent || !sent.closest("dialog[open]")) return;
  if (sent.querySelector(".parts").contains(document.activeElement)) sent.focus();
  sent.querySelector(".parts").inert = true;
  const notice = Object.assign(document.createElement("p"), { className: "soft", textContent: "Envoi en cours…" });
  sent.querySelector("#ask-error").replaceChildren(notice);
}

on(
  "submit",
  ({ target }) => {
    if (target !== form()) return;
    target.dataset.sent = "1";
    clearTimeout(sending);
    sending = setTimeout(showSending, SLOW, target);
  },
  true,
);
