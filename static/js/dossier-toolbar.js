// The editor's toolbar. It only types Markdown into the field, which fields.js then saves.

import { apply, on } from "./page.js";
import { setState } from "./queue.js";
import { csrfToken, work } from "./requests.js";
import { notify, progress, unreachable } from "./status.js";
import { user } from "./store.js";
import { guardUpload } from "./uploads.js";

const fieldOf = (node) => document.getElementById(node.closest("[data-toolbar]").dataset.toolbar);
const escaped = (text) => text.replace(/[\\[\]*_<~&]/g, "\\$&").replace(/\s+/g, " ").replace(/:(?=:)/g, ": ");

// Puts `before + inside + after` in place of a range, and selects `inside`.
function type(field, [start, end], before, inside, after) {
  const text = before + inside + after;
  field.focus();
  field.setSelectionRange(start, end);
  // The only way that Ctrl+Z can undo.
  if (!document.execCommand("insertText", false, text)) {
    field.setRangeText(text, start, end);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  field.setSelectionRange(start + before.length, start + before.length + inside.length);
}

// The selection, without the spaces at its ends, which would break emphasis.
function words({ value, selectionStart: start, selectionEnd: end }) {
  while (start < end && /\s/.test(value[start])) start += 1;
  while (start < end && /\s/.test(value[end - 1])) end -= 1;
  return [start, end];
}

function lines(field) {
  const [start, end] = words(field);
  const next = field.value.indexOf("\n", end);
  return [field.value.slice(0, start).lastIndexOf("\n") + 1, next < 0 ? field.value.length : next];
}

function emphasise(field, sign) {
  const [start, end] = words(field);
  const inside = field.value.slice(start, end);
  const stars = Math.min(field.value.slice(0, start).match(/\**$/)[0].length, field.value.slice(end).match(/^\**/)[0].length);
  const already = stars === sign.length || stars === 3;
  if (inside && already) type(field, [start - sign.length, end + sign.length], "", inside, "");
  else type(field, [start, end], sign, inside || "texte", sign);
}

function prefix(field, sign) {
  const range = lines(field);
  const all = field.value.slice(...range).split("\n");
  const already = all.every((line) => line.startsWith(sign));
  const changed = all.map((line) => (already ? line.slice(sign.length) : sign + line.replace(/^(#+|-) /, "")));
  type(field, range, changed.join("\n"), "", "");
}

// Marks stand on lines of their own. With nothing selected, the block goes under the cursor's line.
function block(field, before, inside, after) {
  const [start, end] = lines(field);
  const gap = start === end ? "" : "\n\n";
  type(field, [end, end], gap + before, inside, `${after}\n`);
}

function secret(field) {
  const [start, end] = words(field);
  if (start === end) return block(field, ":::secret\n", "", "\n:::");
  const above = start === 0 || field.value[start - 1] === "\n" ? "" : "\n";
  const below = field.value[end] === "\n" ? "" : "\n";
  type(field, [start, end], `${above}:::secret\n`, field.value.slice(start, end), `\n:::${below}`);
}

function link(field, { dataset: { name, address } }) {
  const range = words(field);
  type(field, range, `[${escaped(field.value.slice(...range) || name)}](${address})`, "", "");
}

const TOOLS = {
  bold: (field) => emphasise(field, "**"),
  italic: (field) => emphasise(field, "*"),
  heading: (field) => prefix(field, "## "),
  list: (field) => prefix(field, "- "),
  image: () => document.getElementById("picture-file").click(),
  link,
  secret,
};

async function upload(input) {
  const [id, body] = [fieldOf(input).id, new FormData()];
  body.set("fichier", input.files[0]);
  input.value = "";
  const [done, release, notice] = [work(), guardUpload(), progress("Envoi de l’image…")];
  const headers = { "X-Tablee-User": user(), "X-CSRFToken": csrfToken() };
  let response, answer;
  try {
    // Not `request`, whose time limit a photo may well exceed.
    response = await fetch(input.dataset.upload, { method: "POST", body, headers });
    answer = await response.text();
  } catch {
    return unreachable();
  } finally {
    notice.end();
    release();
    done();
  }
  const field = document.getElementById(id);
  if (response.status === 401) setState("signed-out");
  else if (answer.includes('id="toast"')) apply(answer);
  else if (response.status === 413) notify("Ce fichier est trop lourd pour ce serveur.");
  else if (!response.headers.has("X-Tablee-Ack")) unreachable();
  else if (!field) notify("Vous avez quitté la page avant la fin de l’envoi : l’image n’y a pas été ajoutée.");
  // No caption from the file's name, which may say too much.
  else block(field, "![", "Légende", `](${answer})`);
}

// The field keeps the focus, and a phone its keyboard.
on("mousedown", (event) => event.target.closest("[data-toolbar] :is(button, summary)") && event.preventDefault());
on("click", ({ target }) => {
  const button = target.closest("[data-tool]");
  if (button) TOOLS[button.dataset.tool](fieldOf(button), button);
});
on("change", ({ target }) => target.matches("[data-upload]") && target.files.length && upload(target));
