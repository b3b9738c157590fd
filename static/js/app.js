import "./taps.js";
import "./dialog.js";
import "./drafts.js";
import "./fields.js";
import "./files.js";
import "./focus.js";
import "./live.js";
import "./long-forms.js";
import "./navigation.js";
import "./status.js";
import "./widgets.js";
import { emit } from "./page.js";

emit("tablee:visited");
