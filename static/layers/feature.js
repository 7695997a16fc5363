// What can be done with several boards. Their tabs load once there are two.
import { keepWholeInView } from "../board/following.js";
import { middleOf, middleOfView } from "../editing/boxes.js";
import { Floating } from "../editing/floating.js";
import { reportError } from "../panels/toasts.js";
import { inGroup } from "../perform.js";
import {
  closeLayer,
  compare,
  frontIndex,
  hasSeveral,
  layersOf,
  otherIndex,
  switchTo,
  turnTo,
} from "./layers.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */

const DIGITS = [..."1234567890"];

/**
 * @param {boolean} isDifference
 * @returns {Action}
 */
function comparing(isDifference) {
  /** @param {App} app */
  const pressed = (app) => app.status?.comparison?.isDifference === isDifference;
  return {
    enabled: hasSeveral,
    pressed,
    async run(app) {
      if (pressed(app)) return app.call("layers.compare", { key: null });
      await compare(app, { isDifference });
      await keepWholeInView(app);
    },
  };
}

/**
 * @param {-1 | 1} by
 * @returns {Action}
 */
function moving(by) {
  return {
    enabled: (app) => !!layersOf(app)[frontIndex(app) + by],
    run(app) {
      const key = layersOf(app)[frontIndex(app)]?.key ?? 0;
      return app.call("layers.move", { key, to: frontIndex(app) + by });
    },
  };
}

/** @type {Record<string, Action>} */
export const actions = inGroup("layers", {
  duplicateBoard: {
    keys: ["Shift+D"],
    run: (app) => turnTo(app, () => app.call("layers.duplicate"), true),
  },
  addBoard: { keys: ["Shift+B"], run: (app) => turnTo(app, () => app.call("layers.add"), true) },
  boardByNumber: {
    keys: DIGITS,
    isKeyOnly: true,
    enabled: hasSeveral,
    run: (app, press) => switchTo(app, layersOf(app)[DIGITS.indexOf(press?.key ?? "")]),
  },
  closeBoard: {
    keys: ["Shift+W"],
    enabled: hasSeveral,
    run: (app) => closeLayer(app, layersOf(app)[frontIndex(app)]),
  },
  reopenBoard: {
    enabled: (app) => !!app.status?.canReopen,
    run: (app) => turnTo(app, () => app.call("layers.reopen")),
  },
  moveBoardLeft: moving(-1),
  moveBoardRight: moving(1),
  sideBySide: comparing(false),
  difference: comparing(true),
  linkViews: {
    enabled: (app) => app.status?.comparison?.isDifference === false,
    pressed: (app) => app.linksViews,
    run(app) {
      const [other, view] = [
        layersOf(app)[otherIndex(app)],
        app.viewOf(app.status?.document ?? ""),
      ];
      if (app.linksViews && other && view) app.views.set(other.document, view);
      app.linksViews = !app.linksViews;
      app.refresh();
    },
  },
  linkTime: {
    enabled: (app) => !!app.status?.comparison,
    pressed: (app) => !!app.status?.comparison?.linksTime,
    run: (app) => compare(app, { linksTime: !app.status?.comparison?.linksTime }),
  },
});

/**
 * What floats keeps its place on the next board, unless it would be put down there unseen.
 * @param {App} app
 */
function keepFloatingInView({ camera, screen }) {
  const floating = Floating.current;
  if (!floating) return;
  const { x, y } = middleOf(floating.place);
  const middle = { x: `${x}`, y: `${y}`, width: "1", height: "1" };
  if (!camera.showsAllOf(middle)) floating.centreOn(middleOfView(screen));
}

/** @param {App} app */
export function install(app) {
  app.onPresent(() => keepFloatingInView(app));
  let isLoaded = false;
  app.onChange(() => {
    if (isLoaded || !hasSeveral(app)) return;
    isLoaded = true;
    import("./tabs.js").then((tabs) => tabs.connect(app)).catch(reportError);
  });
}
