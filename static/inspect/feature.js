// The Why? tool and the actions of the Inspect tab. The rest is loaded when first wanted.
import { toolAction } from "../board/tools.js";
import { all } from "../dom.js";
import { showPanel } from "../panels/side.js";
import { inGroup } from "../perform.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {typeof import("./marks.js") | undefined} */
let marks;
const cancelButtons = () => all("#inspect-panel .work:not([hidden]) button");
const whyTool = toolAction("why", ["W", "F3"]);

/** @type {Record<string, Action>} */
export const actions = inGroup("inspect", {
  why: {
    ...whyTool,
    async run(app) {
      whyTool.run(app);
      await showPanel(app, "inspect");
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
  identify: { run: async (app) => (await showPanel(app, "inspect")).identifyFurther() },
  census: { run: async (app) => (await showPanel(app, "inspect")).takeCensus() },
});

/** @param {App} app */
export function install(app) {
  // Pointing is all that the tool does, and every pointer does that already.
  app.tools.why = () => {
    const shown = app.panel === "inspect" ? undefined : showPanel(app, "inspect");
    Promise.resolve(shown).then(() =>
      document.getElementById("why")?.scrollIntoView({ block: "nearest" }),
    );
    return { move() {} };
  };
}
