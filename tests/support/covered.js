// The controls that stay under a sticky or fixed bar when the browser brings them into view, as it does for the keyboard.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const barOf = (node) => {
    if (!node || ["sticky", "fixed"].includes(getComputedStyle(node).position)) return node;
    return barOf(node.parentElement);
  };

  function coverOf(control) {
    const target = control.closest("label") ?? control;
    target.scrollIntoView({ block: "nearest", inline: "center" });
    const { x, y, width, height } = target.getClientRects()[0];
    // A finger's height of it must be free.
    const reach = Math.min(height, 44) / 2 - 2;
    for (const offset of [-reach, 0, reach]) {
      const bar = barOf(document.elementFromPoint(x + width / 2, y + height / 2 + offset));
      if (bar && !bar.contains(control)) return bar;
    }
    return null;
  }

  const scrolls = Array.from(document.querySelectorAll("*"), (node) => [node, node.scrollLeft, node.scrollTop]);
  const faults = [];
  for (const control of root.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    if (!control.checkVisibility() || control.matches(".skip, [aria-hidden=true]")) continue;
    const bar = coverOf(control);
    if (bar) faults.push(`under ${bar.id || bar.className || bar.localName}: ${control.outerHTML.slice(0, 110)}`);
  }
  for (const [node, left, top] of scrolls) {
    if (node.scrollLeft !== left || node.scrollTop !== top) node.scrollTo(left, top);
  }
  return faults;
}
