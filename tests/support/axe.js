// Runs axe. Contrast takes it ten seconds on a long list, so it measures every line only on demand.
async (everyLine) => {
  // One element for each way in which text is painted: its colour, its type, and all that lies behind it.
  function paints() {
    const grounds = new Map([[null, ""]]);
    const ground = (node) => {
      if (!grounds.has(node)) {
        const { backgroundColor, backgroundImage, opacity, position } = getComputedStyle(node);
        grounds.set(node, [ground(node.parentElement), backgroundColor, backgroundImage, opacity, position].join());
      }
      return grounds.get(node);
    };
    const samples = new Map();
    const root = document.querySelector("dialog[open]") ?? document.body;
    for (const node of root.querySelectorAll("*")) {
      const written = Array.from(node.childNodes).some((child) => child.nodeType === Node.TEXT_NODE && /[\p{L}\d]/u.test(child.data));
      if (!(written || node.matches("input, select, textarea")) || !node.checkVisibility() || node.closest(":disabled, .sr")) continue;
      const { color, fontSize, fontWeight } = getComputedStyle(node);
      const paint = [node.tagName, node.className, color, fontSize, fontWeight, ground(node), node.textContent.trim().length > 1].join();
      if (!samples.has(paint)) samples.set(paint, node);
    }
    return [...samples.values()];
  }

  for (const one of document.getAnimations()) one.cancel();
  // axe counts a control that a sticky foot half covers as small, though scrolling frees it.
  const feet = document.querySelectorAll(".foot, form > footer");
  for (const foot of feet) foot.style.position = "relative";
  const run = async (on, options) => (await axe.run(on, { ...options, resultTypes: ["violations"] })).violations;
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const found = await run(document, { runOnly, rules: { "color-contrast": { enabled: everyLine } } });
  if (!everyLine) found.push(...(await run(paints(), { runOnly: ["color-contrast"] })));
  for (const foot of feet) foot.style.position = "";
  return found.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 110)}`));
}
