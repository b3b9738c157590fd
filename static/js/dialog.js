// An action's form, in a dialog. htmx fetches it, and has the server redraw it at each change, with
// its odds or preview. `hx-sync` on the dialog lets only the latest of these requests answer.

import { emit, get, isText, on, parse } from "./page.js";
import { link, setState } from "./queue.js";
import { onFailure, onRequest } from "./requests.js";
import { unreachable } from "./status.js";
import { claim } from "./taps.js";

const SLOW = 400;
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

export function redraw(trigger = "redraw") {
  clearTimeout(typing);
  if (form()) htmx.trigger("#ask-redraw", trigger);
}

// A reply to an earlier state of the form must not undo what was done since.
function cancel() {
  clearTimeout(typing);
  htmx.trigger(dialog(), "htmx:abort");
}

// The server says where its refusals go, which a proxy's error page does not.
const isOurs = (xhr) => xhr.status <= 500 && (xhr.getResponseHeader("HX-Reswap") || xhr.responseText.includes('id="ask"'));

onRequest("#dialog, #ask", "htmx:beforeSend", ({ xhr }) => onFailure(xhr, unreachable));
onRequest("#dialog, #ask", "htmx:beforeOnLoad", ({ xhr }, event) => {
  if (isOurs(xhr)) return;
  event.preventDefault();
  if (xhr.status === 401) setState("signed-out");
  else unreachable();
});

onRequest("#dialog", "htmx:beforeSwap", (reply) => {
  if (reply.xhr.status === 200 || !dialog().open) return;
  reply.shouldSwap = false; // The page's notices are hidden behind the open dialog.
  showError(parse(reply.serverResponse));
});

onRequest("#dialog", "htmx:afterSettle", ({ xhr, pathInfo }, { target }) => {
  if (target !== dialog()) return;
  if (xhr.status !== 200) return emit("tablee:drawn");
  written = false;
  dialog().dataset.url = pathInfo.requestPath;
  if (!dialog().open) dialog().showModal();
  (form().querySelector("[data-first]") ?? form()).focus();
  emit("tablee:asked");
});

onRequest("#ask", "htmx:beforeSwap", (reply) => {
  if (reply.xhr.status !== 200) return;
  const fresh = parse(reply.serverResponse).firstElementChild;
  // After a refusal, the form is redrawn only if its figures have changed, and the reason stays.
  if (reply.requestConfig.triggeringEvent.type === "recheck") {
    reply.shouldSwap = fresh.hasAttribute("data-changed");
    fresh.querySelector("#ask-error").replaceWith(form().querySelector("#ask-error").cloneNode(true));
    reply.serverResponse = fresh.outerHTML;
  }
  // Morphing spares the focused field, but one that follows its new default must show it.
  for (const name of fresh.dataset.followed?.split(" ") ?? []) {
    const [field, model] = [form(), fresh].map((one) => one.querySelector(`#ask-${CSS.escape(name)}`));
    if (field && model && isText(field)) field.value = model.value;
  }
});

onRequest("#ask", "htmx:afterSettle", ({ xhr }) => {
  if (xhr.status !== 200) return;
  if (form().hasAttribute("data-changed")) claim(form().querySelector("footer .actions"));
  emit("tablee:reasked");
});

on(
  "click",
  (event) => {
    const opener = event.target.closest("a[data-dialog]");
    if (!opener || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    opener.closest(".menu")?.removeAttribute("open");
    get(opener.href, { source: dialog(), target: dialog() });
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
    real.open = !real.open;
    // Not the field, which would bring up a phone's keyboard.
    (real.open ? real.querySelector(".keypad") : form()).focus({ preventScroll: true });
    if (!real.open) form().elements._des.value = "";
  }
});

on("input", ({ target }) => {
  if (!target.closest(".ask")) return;
  cancel();
  written ||= isText(target) && target.type !== "number";
  typing = setTimeout(redraw, isText(target) ? 350 : 0);
});
for (const name of ["tablee:asked", "tablee:reasked", "tablee:visited"]) {
  on(name, () => form()?.querySelector(".real") && import("./keypad.js"));
}
on("submit", cancel, true);
on("close", ({ target }) => target === dialog() && !target.open && (cancel(), target.replaceChildren()), true);

const isMine = (item) => form() && item.body.includes(form().elements._key.value);

on("tablee:taken", ({ detail: { item } }) => isMine(item) && dialog().close());
on("tablee:answered", ({ detail: { item, ok, reply } }) => {
  if (!isMine(item)) return;
  if (ok) return dialog().close();
  delete form().dataset.sent; // It is no longer in the queue, so losing the network must not close it.
  form().querySelector(".parts").inert = false;
  showError(reply);
  redraw("recheck");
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
