// The faults of layout that axe does not look for.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = [];
  const name = (node) => node.outerHTML.slice(0, 110);
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("scrolls sideways");
  if (root.scrollWidth > root.clientWidth) faults.push("overflows sideways");
  const ids = Array.from(document.querySelectorAll("[id]"), (node) => node.id);
  faults.push(...ids.filter((id, index) => ids.indexOf(id) !== index).map((id) => `id twice: ${id}`));
  faults.push(...(root.innerText.match(/\b(None|True|False|undefined|[a-z]+(_[a-z]+)+)\b|\{[{%]/g) ?? []).map((word) => `raw: ${word}`));
  if (!matchMedia("(pointer: coarse)").matches) return faults;
  for (const control of root.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    if (!control.checkVisibility() || control.matches(".skip, [aria-hidden=true]")) continue;
    // WCAG exempts a link within a line of text.
    if (control.matches("a") && getComputedStyle(control).display === "inline") continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`small: ${Math.round(width)}×${Math.round(height)} ${name(control)}`);
  }
  const submit = root.matches("dialog") && root.querySelector("footer").getBoundingClientRect();
  if (submit && submit.bottom > innerHeight + 1) faults.push("the dialog's button is off the screen");
  return faults;
}
