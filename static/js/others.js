// A sheet's page comes without the files that only other pages need. They are fetched before it is
// left, so that the next page never shows unstyled.

const PATIENCE = 30000; // As for a page.
let complete = !document.querySelector("template[data-others]");
let loading;
let failures = 0;

export const hasOthers = () => complete;

function style(template, model) {
  const link = document.importNode(model);
  link.dataset.lent = "";
  template.before(link); // In its place, since the order of stylesheets counts.
  return new Promise((resolve, reject) => {
    // A captive portal's page loads too, but holds no rule.
    link.onload = () => (link.sheet?.cssRules.length ? resolve() : reject());
    link.onerror = reject;
  });
}

function fetchAll() {
  const templates = Array.from(document.querySelectorAll("template[data-others]"));
  const styles = templates.flatMap((one) => Array.from(one.content.children, (model) => style(one, model)));
  // A browser remembers that a module has failed, so the next try needs another address.
  const script = import(`./long-forms.js${failures ? `?${failures}` : ""}`).catch((error) => {
    failures += 1;
    throw error;
  });
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  return Promise.race([Promise.all([...styles, script]), late]);
}

// Resolves to whether they have all come. After a failure, the next call tries again.
export function loadOthers() {
  if (complete) return Promise.resolve(true);
  loading ??= fetchAll().then(
    () => (complete = true),
    () => {
      for (const link of document.querySelectorAll("link[data-lent]")) link.remove();
      loading = undefined;
      return false;
    },
  );
  return loading;
}
