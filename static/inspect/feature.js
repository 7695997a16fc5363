// The Why? tool and the actions of the Inspect tab. The rest is loaded when first wanted.
import { toolAction } from "../board/tools.js";
import { all, byId } from "../dom.js";
import { showPanel } from "../panels/side.js";
import { reportError } from "../panels/toasts.js";
import { inGroup } from "../perform.js";
import { interrupted } from "../search/stored.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {typeof import("./marks.js") | undefined} */
let marks;
const cancelButtons = () => all("#inspect-panel .work:not([hidden]) button");
const whyFollower = new ResizeObserver(() => byId("why").scrollIntoView({ block: "nearest" }));
const whyTool = toolAction("why", ["W", "F3"]);

/** @param {App} app */
function showInspect(app) {
  whyFollower.disconnect();
  return showPanel(app, "inspect");
}

/** @param {App} app */
async function showWhy(app) {
  await showInspect(app);
  // Answers arrive later, and make it and the card above it taller.
  for (const id of ["identity", "why"]) whyFollower.observe(byId(id));
}

/** @type {Record<string, Action>} */
export const actions = inGroup("inspect", {
  why: {
    ...whyTool,
    async run(app) {
      whyTool.run(app);
      await showWhy(app);
    },
  },
  marks: {
    keys: ["N"],
    pressed: () => !!marks?.areShown(),
    async run(app) {
      marks = await import("./marks.js");
      marks.toggleMarks(app);
    },
  },
  stopLooking: {
    keys: ["Escape"],
    isKeyOnly: true,
    enabled: (app) => app.panel === "inspect" && cancelButtons().length > 0,
    run() {
      for (const button of cancelButtons()) button.click();
    },
  },
  identify: { run: async (app) => (await showInspect(app)).identifyFurther() },
  census: { run: async (app) => (await showInspect(app)).takeCensus() },
  search: { run: async (app) => void (await showInspect(app)).beginSearch() },
});

/** @param {App} app */
export function install(app) {
  let goesOn = !!interrupted;
  for (const type of ["pointerdown", "wheel", "keydown"])
    byId("side").addEventListener(type, () => whyFollower.disconnect(), { passive: true });
  app.onChange(() => {
    if (app.tool !== "why") whyFollower.disconnect();
    if (!goesOn || !app.hasFullPython) return;
    goesOn = false;
    showPanel(app, "inspect").catch(reportError);
  });
  // Pointing is all that the tool does, and every pointer does that already.
  app.tools.why = () => {
    showWhy(app).catch(reportError);
    return { move() {} };
  };
}
