// The Inspect tab: this cell, this pattern, and the census.
import { connectCell } from "./cell.js";
import { connectCensus } from "./census.js";
import { connectIdentity, currentIdentity } from "./identity.js";

export { takeCensus } from "./census.js";
export { identifyFurther } from "./identity.js";

/** @param {import("../app.js").App} app */
export function connect(app) {
  connectCell(app);
  connectIdentity(app);
  connectCensus(app, currentIdentity);
}
