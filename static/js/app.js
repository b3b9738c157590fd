import "./taps.js";
import "./build.js";
import "./dialog.js";
import "./drafts.js";
import "./fields.js";
import "./files.js";
import "./focus.js";
import "./foot.js";
import "./help.js";
import "./live.js";
import "./navigation.js";
import "./status.js";
import "./widgets.js";
import { emit, on } from "./page.js";

// Only the reference needs it, and the play page must stay light.
on("tablee:visited", () => document.querySelector("[data-questions]") && import("./questions.js"));

// htmx starts on the same event, and has asked first.
on("DOMContentLoaded", () => emit("tablee:visited"));
