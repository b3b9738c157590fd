// Downloads and uploads. Left to the browser, they would show no progress in a home-screen app, and
// a failed one would replace the sheet with an error page. An upload is a boosted form; htmx only
// reads text, so a download is fetched here.

import { apply, on } from "./page.js";
import { setState } from "./queue.js";
import { onRequest, work } from "./requests.js";
import { progress, unreachable } from "./status.js";
import { user } from "./store.js";

export const sendsFile = (form) => form.matches("[enctype='multipart/form-data']");
const running = new Map(); // Downloads by address: a second tap replaces the first.

function save(blob, disposition) {
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : disposition.match(/filename="(.*)"/)?.[1];
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name ?? "" });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function download(url) {
  running.get(url)?.abort();
  const abort = new AbortController();
  running.set(url, abort);
  const [done, notice] = [work(), progress("Préparation du fichier…")];
  try {
    const response = await fetch(url, { headers: { "X-Tablee-User": user() }, signal: abort.signal });
    const disposition = response.headers.get("Content-Disposition");
    if (response.ok && disposition) save(await response.blob(), disposition);
    else if (response.status === 401) setState("signed-out");
    else if (response.headers.has("X-Tablee-Ack")) apply(await response.text());
    else unreachable();
  } catch {
    if (!abort.signal.aborted) unreachable();
  } finally {
    notice.end();
    done();
  }
}

onRequest("body", "htmx:configRequest", (config) => {
  if (sendsFile(config.elt)) config.timeout = 0; // A photo may take minutes.
});

function take(event) {
  event.preventDefault();
  event.stopPropagation();
}

on(
  "click",
  (event) => {
    const link = event.target.closest("a[download]");
    if (!link) return;
    take(event);
    link.closest(".menu")?.removeAttribute("open");
    download(link.href);
  },
  true,
);

on(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[hx-boost=false]:not([method=post])")) return;
    take(event);
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const data = new FormData(form);
    if (submitter?.name) data.set(submitter.name, submitter.value);
    download(`${url}?${new URLSearchParams(data)}`);
  },
  true,
);
