// Everything the user can do, in one table that feeds buttons, keys and the palette.

import { findCells, toggleFollowing } from "./board/following.js";
import { toolAction } from "./board/tools.js";
import { MODAL_ACTIONS } from "./editing/feature.js";
import { fillBoard } from "./editing/fill.js";
import { FEATURES } from "./features.js";
import { formatCount, t } from "./i18n.js";
import { MARK_ACTIONS } from "./notes/feature.js";
import { showAbout } from "./panels/about.js";
import { cycle } from "./panels/appearance.js";
import { showOpen } from "./panels/open.js";
import { closePanel, showPanel } from "./panels/side.js";
import { inGroup } from "./perform.js";
import { formatStep, speedAt } from "./speed.js";

/** @import { App } from "./app.js" */
/** @typedef {{key: string, gesture: number}} Press a key that is held stays one gesture */
/**
 * @typedef {object} Action
 * @property {(app: App, press?: Press) => unknown} run
 * @property {string[]} [keys] "Mod" is Ctrl, or Command on a Mac
 *   Of the actions that share a key, the first that is enabled gets it.
 * @property {string[]} [browserKeys] listed too, but they come as events of the browser's own
 * @property {string} [group] its heading in the list of keys, as `keys.<group>`
 * @property {boolean} [isKeyOnly] it makes no sense in the palette
 * @property {boolean} [takesText] it opens a text field at once, so its key never waits
 * @property {boolean} [repeats] while its key is held
 * @property {(app: App) => string} [label] in place of the catalogue's `action.<name>`
 * @property {(app: App) => boolean} [enabled]
 * @property {(app: App) => boolean} [pressed]
 */

const ARROW_PAN = 60;

/**
 * @param {NonNullable<App["panel"]>} name
 * @param {string[]} keys
 * @returns {Action}
 */
function panel(name, ...keys) {
  return {
    keys,
    pressed: (app) => app.panel === name,
    run: (app) => (app.panel === name ? closePanel(app) : showPanel(app, name)),
  };
}

/**
 * @param {string} key
 * @param {number} dx
 * @param {number} dy
 * @returns {Action}
 */
function look(key, dx, dy) {
  const distance = ARROW_PAN * devicePixelRatio;
  return {
    keys: [key],
    isKeyOnly: true,
    repeats: true,
    run: (app) => app.moveCamera((camera) => camera.pan(-dx * distance, -dy * distance)),
  };
}

/**
 * Another document comes back as it was last seen.
 * @param {"time.undo" | "time.redo"} op
 * @returns {Action["run"]}
 */
function travel(op) {
  return async (app) => {
    const [left, wasBlank] = [app.status, app.screen.isBlank];
    await app.call(op);
    const now = app.status;
    if (!now) return;
    if (now.document !== left?.document) {
      await app.presentAgain();
    } else if (now.generation === left.generation && !wasBlank) {
      return; // If the view is empty now, the user has seen why.
    }
    await findCells(app);
  };
}

/** @type {Record<string, Action>} */
export const ACTIONS = {
  cancel: {
    keys: ["Escape"],
    enabled: (app) => !!app.job || app.isStepping,
    run: (app) => app.call("cancel"),
  },
  ...MODAL_ACTIONS,
  ...MARK_ACTIONS,
  ...inGroup("time", {
    play: {
      keys: ["Enter"],
      label: (app) => t(app.isRunning ? "action.pause" : "action.play"),
      run: (app) => app.setPlaying(!app.isRunning),
    },
    step: {
      keys: ["Space"],
      repeats: true,
      label(app) {
        const { power } = speedAt(app.speedLevel);
        return power ? t("action.stepBy", { count: formatStep(power) }) : t("action.step");
      },
      enabled: (app) => !(app.job && app.hasLongWork),
      run(app, press) {
        const generations = `2^${speedAt(app.speedLevel).power}`;
        return app.call("time.advance", { generations, gesture: press?.gesture });
      },
    },
    reset: {
      keys: ["R"],
      label: (app) =>
        t("action.reset", { generation: formatCount(app.status?.startGeneration ?? 0) }),
      async run(app) {
        await app.call("time.reset");
        await findCells(app);
      },
    },
    faster: { keys: ["+", "="], repeats: true, run: (app) => app.setSpeed(app.shownLevel + 1) },
    slower: { keys: ["-"], repeats: true, run: (app) => app.setSpeed(app.shownLevel - 1) },
  }),
  ...inGroup("draw", {
    draw: toolAction("draw", ["D", "F2"]),
    erase: toolAction("erase", ["E"]),
    pan: toolAction("pan", ["H"]),
    fill: { run: (app) => fillBoard(app) },
    clear: { run: (app) => app.call("edit.clear") },
    undo: {
      keys: ["Mod+Z"],
      repeats: true,
      enabled: (app) => !!app.status?.canUndo,
      run: travel("time.undo"),
    },
    redo: {
      keys: ["Mod+Shift+Z", "Mod+Y"],
      repeats: true,
      enabled: (app) => !!app.status?.canRedo,
      run: travel("time.redo"),
    },
  }),
  ...inGroup("view", {
    zoomIn: { keys: ["]"], repeats: true, run: (app) => app.moveCamera((it) => it.zoomStep(1)) },
    zoomOut: { keys: ["["], repeats: true, run: (app) => app.moveCamera((it) => it.zoomStep(-1)) },
    fit: { keys: ["F"], run: (app) => app.fit() },
    follow: { keys: ["Shift+F"], pressed: (app) => app.follows, run: toggleFollowing },
    nextTheme: { run: () => cycle("theme") },
    nextColouring: { run: () => cycle("colouring") },
    lookLeft: look("ArrowLeft", -1, 0),
    lookRight: look("ArrowRight", 1, 0),
    lookUp: look("ArrowUp", 0, -1),
    lookDown: look("ArrowDown", 0, 1),
  }),
  open: { keys: ["Mod+O"], takesText: true, run: showOpen },
  about: { run: showAbout },
  patterns: panel("patterns", "P"),
  inspect: panel("inspect", "I"),
  learn: panel("learn"),
  python: panel("python"),
  closePanel: { enabled: (app) => !!app.panel, run: closePanel },
  ...Object.fromEntries(FEATURES.flatMap(({ actions }) => Object.entries(actions))),
};
