// The features that are there from the start. Each brings its actions, and may hook into the app.
import * as editing from "./editing/feature.js";
import * as inspect from "./inspect/feature.js";
import * as layers from "./layers/feature.js";
import * as measure from "./measure/feature.js";
import * as notes from "./notes/feature.js";
import * as palette from "./palette/feature.js";
import * as rules from "./rules/feature.js";
import * as sharing from "./sharing/feature.js";
import * as storage from "./storage/feature.js";
import * as timeline from "./timeline/feature.js";
import * as welcome from "./welcome/feature.js";

/** @import { Action } from "./actions.js" */
/** @import { App } from "./app.js" */

/** @type {{actions: Record<string, Action>, install?: (app: App) => void}[]} */
export const FEATURES = [
  editing,
  timeline,
  rules,
  sharing,
  storage,
  layers,
  inspect,
  measure,
  notes,
  palette,
  welcome,
];
