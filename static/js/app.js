import "./taps.js";
import "./build.js";
import "./dialog.js";
import "./drafts.js";
import "./edges.js";
import "./fields.js";
import "./files.js";
import "./focus.js";
import "./help.js";
import "./live.js";
import "./navigation.js";
import "./status.js";
import "./turn.js";
import "./widgets.js";
// Last, as they measure what the others have drawn.
import "./tray.js";
import "./tray-reach.js";
import "./foot.js";
import { emit, on } from "./page.js";

// Only some pages need these, and the play page must stay light.
on("tablee:visited", () => document.querySelector("[data-questions]") && import("./questions.js"));
for (const name of ["tablee:visited", "tablee:drawn"]) {
  on(name, () => document.querySelector(".strip") && import("./fight.js"));
  on(name, () => document.querySelector("[data-list]") && import("./lists.js"));
}
on("tablee:visited", () => document.querySelector("[data-editor]") && import("./workshop.js"));
on("tablee:visited", () => document.querySelector("[data-dossier]") && import("./dossier.js"));
on("tablee:visited", () => document.querySelector("[enctype]") && import("./uploads.js"));

// Nor does a phone need this one. The width is that of sheet.css.
const wide = matchMedia("(min-width: 1100px)");
const showFeed = () => wide.matches && document.getElementById("feed") && import("./feed.js").then((feed) => feed.update());
wide.addEventListener("change", showFeed);
on("tablee:visited", showFeed);

// Nor does a browser whose text has its usual size.
const fitText = () => parseFloat(getComputedStyle(document.documentElement).fontSize) > 19 && import("./large-text.js");
on("tablee:visited", fitText);
addEventListener("resize", fitText);

// htmx starts on the same event, and has asked first.
on("DOMContentLoaded", () => emit("tablee:visited"));
