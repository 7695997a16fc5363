// Measuring: lanes, paths, the ruler, the envelope and catalysts. Each is loaded when first wanted.
import { toolAction } from "../board/tools.js";
import { Floating } from "../editing/floating.js";
import { reportError } from "../panels/toasts.js";
import { inGroup } from "../perform.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @type {typeof import("./envelope.js") | undefined} */
let envelope;
const rulerTool = toolAction("ruler", ["U"]);
let toolBefore = "draw";

/** @param {App} app */
function leaveRuler(app) {
  app.tool = toolBefore;
  app.repaint();
}

/** @type {Record<string, Action>} */
export const actions = inGroup("measure", {
  ruler: {
    ...rulerTool,
    async run(app) {
      if (app.tool === "ruler") return leaveRuler(app);
      (await import("./ruler.js")).takeRuler(app);
      if (app.tool !== "paste") toolBefore = app.tool;
      rulerTool.run(app);
    },
  },
  leaveRuler: {
    keys: ["Escape"],
    isKeyOnly: true,
    enabled: (app) => app.tool === "ruler",
    run: leaveRuler,
  },
  envelope: {
    keys: ["Z"],
    pressed: () => !!envelope?.isShown(),
    async run(app) {
      envelope = await import("./envelope.js");
      await envelope.toggleEnvelope(app);
    },
  },
  path: {
    keys: ["J"],
    enabled: () => !!Floating.current,
    run: async (app) => (await import("./path.js")).togglePath(app),
  },
  restoration: {
    keys: ["K"],
    enabled: (app) => !!app.status?.selection && !Floating.current,
    run: async (app) => (await import("./restoration.js")).checkSelection(app),
  },
});

/** @param {App} app */
export function install(app) {
  let isWanted = false;
  app.onChange(() => {
    if (isWanted || !(app.status?.selection || app.status?.floating)) return;
    isWanted = true;
    import("./lanes.js").then((lanes) => lanes.showLanes(app)).catch(reportError);
  });
}
