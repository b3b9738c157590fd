import "./dialog.js";
import "./fields.js";
import "./live.js";
import "./status.js";
import "./widgets.js";
import { emit } from "./page.js";

emit("tablee:visited");
