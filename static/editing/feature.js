// Selecting, the clipboard, lines and symmetry, and doing all of that by keyboard.
import { isMatrix, placeText, sizeText } from "../board/places.js";
import { toolAction } from "../board/tools.js";
import { byId, setOptions, setText } from "../dom.js";
import { onLanguageChange, t } from "../i18n.js";
import { cycle } from "../panels/appearance.js";
import { inGroup } from "../perform.js";
import { speedAt } from "../speed.js";
import { arrows } from "./arrows.js";
import {
  connectCursor,
  hasCursor,
  moveCursor,
  nudgeFloating,
  pressCursor,
  toggleCursor,
} from "./cursor.js";
import { showFill } from "./fill.js";
import { connectFloating, Floating } from "./floating.js";
import { showOffset } from "./offset.js";
import { copySelection, liftSelection, pasteFromClipboard } from "./paste.js";
import { connectSelection, select, selectionOf } from "./selection.js";
import { connectStrokes } from "./strokes.js";

/** @import { Action } from "../actions.js" */
/** @import { App } from "../app.js" */
/** @import { Arguments, Changed } from "../python/protocol" */

const FAR_CELLS = 10n;
const SMALL_SCREEN = matchMedia("(width <= 760px), (height <= 500px)");

/** @param {App} app */
const hasSelection = (app) => !!selectionOf(app) && !Floating.current;
const isFloating = () => !!Floating.current;

/**
 * @param {(app: App) => Promise<Changed>} request
 * @param {string[]} keys
 * @returns {Action}
 */
function change(request, ...keys) {
  return {
    keys,
    enabled: hasSelection,
    run: async (app) => app.announce(await request(app)),
  };
}

/**
 * @param {Arguments<"selection.turn">[0]["how"]} how
 * @param {string[]} keys
 * @returns {Action}
 */
function turn(how, ...keys) {
  return {
    keys,
    enabled: (app) => isFloating() || hasSelection(app),
    async run(app) {
      if (Floating.current) return Floating.current.become(app.call("clipboard.turn", { how }));
      app.announce(await app.call("selection.turn", { how }));
    },
  };
}

/** These take over keys such as Enter and the arrows while a pattern floats or the cursor is on. */
export const MODAL_ACTIONS = {
  ...inGroup("floating", {
    nudge: arrows("", isFloating, nudgeFloating),
    nudgeFar: arrows("Shift+", isFloating, (app, { x, y }) =>
      nudgeFloating(app, { x: FAR_CELLS * x, y: FAR_CELLS * y }),
    ),
    land: { keys: ["Enter"], enabled: isFloating, run: () => Floating.current?.land() },
    stamp: { keys: ["Shift+Enter"], enabled: isFloating, run: () => Floating.current?.land(true) },
    stepFloating: {
      keys: ["Space"],
      repeats: true,
      enabled: isFloating,
      run: () => Floating.current?.step(),
    },
    nextPasteMode: { keys: ["Shift+M"], enabled: isFloating, run: () => cycle("paste-mode") },
    openFloating: {
      keys: ["O"],
      enabled: () => !!Floating.current?.source,
      run: (app) => app.load(Floating.current?.source ?? ""),
    },
    dropFloating: { keys: ["Escape"], enabled: isFloating, run: () => Floating.current?.drop() },
  }),
  ...inGroup("cursor", {
    cursor: { keys: ["C"], pressed: hasCursor, run: toggleCursor },
    moveCursor: arrows("", hasCursor, (app, by) => moveCursor(app, by, false)),
    selectByCursor: arrows("Shift+", hasCursor, (app, by) => moveCursor(app, by, true)),
    pressCursor: { keys: ["Space"], isKeyOnly: true, enabled: hasCursor, run: pressCursor },
    leaveCursor: {
      keys: ["Escape"],
      isKeyOnly: true,
      enabled: (app) => hasCursor() && !selectionOf(app),
      run: toggleCursor,
    },
  }),
};

export const actions = {
  ...inGroup("draw", {
    line: toolAction("line", ["L"]),
    nextSymmetry: { keys: ["Shift+S"], run: () => cycle("symmetry") },
    fillWith: { keys: ["Shift+R"], run: showFill },
  }),
  ...inGroup("select", {
    select: toolAction("select", ["S", "F4"]),
    selectAll: { keys: ["Mod+A"], run: (app) => app.call("selection.all") },
    deselect: { keys: ["Escape"], enabled: hasSelection, run: (app) => select(app, null) },
    shrinkSelection: { enabled: hasSelection, run: (app) => app.call("selection.shrink") },
    cut: { keys: ["Mod+X"], enabled: hasSelection, run: (app) => copySelection(app, true) },
    copy: { keys: ["Mod+C"], enabled: hasSelection, run: (app) => copySelection(app, false) },
    paste: { browserKeys: ["Mod+V"], run: pasteFromClipboard },
    move: { keys: ["M"], enabled: hasSelection, run: (app) => liftSelection(app) },
    offset: { keys: ["V"], enabled: (app) => isFloating() || hasSelection(app), run: showOffset },
    rotateLeft: turn("rotateLeft", "<", ","),
    rotateRight: turn("rotateRight", ">", "."),
    flipX: turn("flipX", "X"),
    flipY: turn("flipY", "Y"),
    invert: change((app) => app.call("selection.invert", { state: app.penState })),
    clearInside: change(
      (app) => app.call("selection.clear", { outside: false }),
      "Delete",
      "Backspace",
    ),
    clearOutside: change((app) => app.call("selection.clear", { outside: true }), "Shift+Delete"),
    stepSelection: change(
      (app) => app.call("selection.advance", { generations: `2^${speedAt(app.speedLevel).power}` }),
      "Shift+Space",
    ),
  }),
};

/** @param {App} app */
function connectBars(app) {
  const modes = byId("paste-mode", HTMLSelectElement);
  const listModes = () => setOptions(modes, ["or", "xor", "copy"], (mode) => t(`paste.${mode}`));
  listModes();
  onLanguageChange(listModes);
  modes.addEventListener("change", () => app.screen.canvas.focus({ preventScroll: true }));
  app.onChange(() => {
    const box = selectionOf(app);
    const place = Floating.current?.place ?? app.pointed;
    const board = app.status?.topology;
    // Scripts know a matrix's cells by x and y too.
    const hasBoth = isMatrix(board) && app.panel === "python";
    const names = place ? [placeText(board, "place", place), hasBoth && t("place", place)] : [];
    setText(byId("place"), names.filter(Boolean).join(" · "));
    byId("floating-bar").hidden = !isFloating();
    byId("selection-bar").hidden = !hasSelection(app);
    if (!box) return;
    setText(byId("selection-size"), sizeText(board, "size", box));
  });
}

/**
 * On a small screen, the bar that comes with a selection can take the very place of it.
 * @param {App} app
 */
function keepSelectionClear(app) {
  let seen = "";
  app.onChange(() => {
    const { camera, screen, status } = app;
    const moment = JSON.stringify([status?.selection, camera.width, camera.height]);
    const box = moment !== seen && hasSelection(app) && status?.selection;
    seen = moment;
    if (!box || !SMALL_SCREEN.matches || !camera.showsAllOf(box)) return;
    if (camera.showsAllOf(box, screen.freeBox(0))) return;
    app.moveCamera(() => camera.keepInView(box, screen.freeBox()));
  });
}

/** @param {App} app */
export function install(app) {
  connectSelection(app);
  connectFloating(app);
  connectStrokes(app);
  connectCursor(app);
  connectBars(app);
  keepSelectionClear(app);
}
