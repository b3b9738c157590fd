// A file on its way to the server, which a visit would lose. A form's reply is itself the next page.

import { sendsFile } from "./files.js";
import { address, here, on } from "./page.js";
import { onRequest } from "./requests.js";
import { progress } from "./status.js";

const QUESTION = "Un fichier est en cours d’envoi. Continuer quand même, au risque qu’il n’arrive pas\u00a0?";
let latest;
let scripted = 0;

// For a script that sends a file itself. Returns what to call once it has its answer.
export function guardUpload() {
  scripted += 1;
  return () => (scripted -= 1);
}

// Not until `loadend`, which comes after the visit that the reply itself may ask for.
const sendingForm = () => latest && ![XMLHttpRequest.UNSENT, XMLHttpRequest.DONE].includes(latest.xhr.readyState);
const sending = () => scripted > 0 || sendingForm();

onRequest("body", "htmx:beforeSend", ({ xhr, elt }) => {
  if (!sendsFile(elt)) return;
  latest = { xhr, form: elt };
  const notice = progress("Envoi du fichier…");
  xhr.upload.addEventListener("progress", ({ loaded, total }) => notice.show(loaded / total));
  xhr.addEventListener("loadend", notice.end);
});

// Ahead of navigation.js, which ignores a second tap on the form itself.
on(
  "htmx:confirm",
  (event) => {
    const { elt, target } = event.detail;
    if (!sending() || target !== document.body || elt === latest?.form || confirm(QUESTION)) return;
    event.preventDefault();
    event.stopPropagation();
    // Back has already moved the address bar.
    if (address() !== here()) history.pushState(history.state, "", here());
  },
  true,
);
addEventListener("beforeunload", (event) => sending() && event.preventDefault());
