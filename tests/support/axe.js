// Runs axe.
async () => {
  for (const one of document.getAnimations()) one.cancel();
  // axe never scrolls, so it would misjudge whatever lies under a sticky foot at this moment.
  // covered.js sees the feet in their place.
  const feet = document.querySelectorAll(".foot, form > footer");
  for (const foot of feet) foot.style.position = "relative";
  // To know what lies over what, axe computes twenty styles of every element, then keeps only those
  // that are drawn. Its one tree walker does that and nothing else, and is led past the others.
  const drawn = (node) => node.checkVisibility() || getComputedStyle(node).display === "contents";
  document.createTreeWalker = (root, kinds) =>
    Document.prototype.createTreeWalker.call(document, root, kinds, (node) =>
      drawn(node) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT,
    );
  // The page behind a dialog is inert, and has its own audit.
  const { violations } = await axe.run(document.querySelector("dialog:modal") ?? document, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    resultTypes: ["violations"],
    reporter: "no-passes",
    preload: { assets: ["media"] }, // Only an experimental rule reads the stylesheets.
    selectors: false, // They are slow to make, and a fault is named by its HTML.
  });
  delete document.createTreeWalker;
  for (const foot of feet) foot.style.position = "";
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 110)}`));
}
