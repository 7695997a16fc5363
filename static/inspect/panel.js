// The Inspect tab: this pattern, this cell, the census and the soup search.
import { connectSearch } from "../search/section.js";
import { connectCell } from "./cell.js";
import { connectCensus } from "./census.js";
import { connectIdentity, currentIdentity } from "./identity.js";

export { beginSearch, follow } from "../search/section.js";
export { takeCensus } from "./census.js";
export { identifyFurther } from "./identity.js";

/** @param {import("../app.js").App} app */
export function connect(app) {
  connectCell(app);
  connectIdentity(app);
  connectCensus(app, currentIdentity);
  connectSearch(app);
}
