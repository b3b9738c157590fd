// Lists that scroll with no sign of it; then, with text at 200 %, words that break or stick out.
async () => {
  const html = document.documentElement;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const name = (node) => node.outerHTML.replace(/\s+/g, " ").slice(0, 70);
  const frame = () => new Promise(requestAnimationFrame);
  const faults = new Set();
  const width = html.clientWidth;

  await frame();
  for (const list of [root, ...root.querySelectorAll(":not(textarea, select, input)")]) {
    const [below, beside] = [list.scrollHeight - list.clientHeight, list.scrollWidth - list.clientWidth];
    if (below <= 8 && beside <= 8) continue;
    const { overflowX, overflowY } = getComputedStyle(list);
    const scrolls = (below > 8 && /auto|scroll/.test(overflowY)) || (beside > 8 && /auto|scroll/.test(overflowX));
    if (scrolls && !list.dataset.more) faults.add(`scrolls with no sign: ${name(list)}`);
  }

  async function resize(size) {
    html.style.fontSize = size;
    dispatchEvent(new Event("resize"));
    while (html.hasAttribute("data-large-text") !== Boolean(size)) await frame();
  }

  // Laying out the page behind a dialog twice more would take most of the time.
  const behind = root === document.body ? null : document.getElementById("live");
  behind?.style.setProperty("content-visibility", "hidden");
  await resize("200%");
  await frame();
  if (html.scrollWidth > width || root.scrollWidth > root.clientWidth) {
    const out = (node) => {
      const spill = getComputedStyle(node).overflowX === "visible" ? node.scrollWidth : 0;
      const { left, right } = node.getBoundingClientRect();
      return Math.max(right, left + spill) > width + 1;
    };
    const culprits = Array.from(root.querySelectorAll(":not(svg *, .sr, [data-more]:not(dialog) *)")).filter(out);
    const innermost = culprits.find((node) => !culprits.some((other) => other !== node && node.contains(other)));
    faults.add(`at 200 %, scrolls sideways: ${innermost ? name(innermost) : ""}`);
  }
  for (const control of root.querySelectorAll("a, button, summary")) {
    const spills = control.scrollHeight > control.clientHeight + 8 && getComputedStyle(control).borderTopStyle === "solid";
    if (spills && control.clientHeight && control.innerText.trim()) faults.add(`at 200 %, text spills: ${name(control)}`);
  }
  const range = document.createRange();
  const lines = (node, start, end) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return new Set(Array.from(range.getClientRects(), (box) => Math.round(box.top))).size;
  };
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility() || parent.closest(".sr") || lines(node, 0, node.length) < 2) continue;
    for (const { 0: word, index } of node.data.matchAll(/https?:\S+|\p{L}{2,}/gu)) {
      // No French word of the interface is longer. A name or an address that is may break.
      if (word.length <= 20 && lines(node, index, index + word.length) > 1) {
        faults.add(`at 200 %, « ${word} » breaks: ${name(parent.parentElement)}`);
      }
    }
  }
  await resize("");
  behind?.style.removeProperty("content-visibility");
  await frame();
  return [...faults];
}
