// When the focused control goes, the focus moves to what held it, not back to the top of the page.

import { on } from "./page.js";

let trail = [];

export function take(node) {
  const target = node.matches("details") ? node.querySelector("summary") : node;
  const lent = target.tabIndex < 0 && !target.hasAttribute("tabindex");
  if (lent) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  const taken = document.activeElement === target;
  if (lent && taken) target.addEventListener("blur", () => target.removeAttribute("tabindex"), { once: true });
  else if (lent) target.removeAttribute("tabindex");
  return taken;
}

const usable = (node) => node.isConnected && !node.closest(":disabled, dialog, .filtered, .menu:not([open]) > ul");

function rescue() {
  const [last, ...holders] = trail;
  if (!last || usable(last) || document.querySelector("dialog[open]")) return;
  holders.filter(usable).some(take);
}

on("focusin", ({ target }) => {
  if (target.closest("dialog")) return;
  trail = [];
  for (let node = target; node && node !== document.body; node = node.parentElement) trail.push(node);
});
on("tablee:drawn", rescue);
on("close", rescue, true);
on("toggle", rescue, true);
addEventListener("click", rescue); // On the window, so after the handlers that close things.
