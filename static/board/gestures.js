// Mouse, pen and fingers on the canvas. One pointer draws or pans; two pinch.
import { t } from "../i18n.js";
import { notify, reportError } from "../panels/toasts.js";
import { drawSketch, sketch } from "./sketch.js";

/** @import { App } from "../app.js" */
/** @import { Cell } from "./camera.js" */
/** @import { Gesture, Point } from "./tools.js" */

const WHEEL_DOUBLING = 240;
const TRACKPAD_PINCH_DOUBLING = 60;
const WHEEL_LINE = 32;
let gestures = 0;

/** A number for a stroke, a scrub or a held key. All changes that carry it are one undo step. */
export function newGesture() {
  return ++gestures;
}

/**
 * @param {App} app
 * @param {number} stroke
 * @param {Cell[]} cells joined by straight lines
 * @param {number} state
 * @param {boolean} toggle whether a stroke that starts on this state erases instead
 */
export function drawPath(app, stroke, cells, state, toggle) {
  const path = cells.map(({ x, y }) => /** @type {[string, string]} */ ([`${x}`, `${y}`]));
  return app.call("edit.draw", { stroke, path, state, toggle, symmetry: app.symmetry });
}

/**
 * The path, with the cells that a pointer has gone on to.
 * @param {App} app
 * @param {Cell[]} path
 * @param {Point[]} points
 */
function extended({ camera }, path, points) {
  const longer = [...path];
  for (const point of points) {
    const { x, y } = camera.cellAt(point.x, point.y);
    if (x !== longer.at(-1)?.x || y !== longer.at(-1)?.y) longer.push({ x, y });
  }
  return longer;
}

/**
 * A finger's stroke on a running board is drawn when it lifts. It may yet become a pinch, and to
 * take back cells that have had offspring would take back the generations too.
 * @param {App} app
 * @param {Point} start
 * @param {number} state
 * @returns {Gesture}
 */
function heldStroke(app, start, state) {
  let path = extended(app, [], [start]);
  sketch(app, path);
  return {
    move(points) {
      path = extended(app, path, points);
      sketch(app, path);
    },
    end() {
      sketch(app);
      drawPath(app, newGesture(), path, state, false).catch(reportError);
    },
    cancel: () => sketch(app),
  };
}

/**
 * @param {App} app
 * @param {Point} start
 * @param {number} state
 * @returns {Gesture}
 */
function stroke(app, start, state) {
  const id = newGesture();
  // On a moving board, what lies under the first touch is chance, so it never turns to erasing.
  const toggle = state > 0 && !app.isRunning;
  /** @type {Cell[]} */
  let last = [];
  /** @param {Point[]} points */
  const move = (points) => {
    const path = extended(app, last, points);
    if (path.length === last.length || app.camera.shrink > 0) return;
    last = path.slice(-1);
    drawPath(app, id, path, state, toggle).catch(reportError);
  };
  move([start]);
  return { move, cancel: () => app.call("edit.retract", { stroke: id }).catch(reportError) };
}

/**
 * @param {App} app
 * @param {Point} start
 * @returns {Gesture}
 */
function drag(app, start) {
  let last = start;
  return {
    move(path) {
      const now = path.at(-1) ?? last;
      app.moveCamera((camera) => camera.pan(now.x - last.x, now.y - last.y));
      last = now;
    },
  };
}

/**
 * @param {App} app
 * @param {Map<number, Point>} fingers
 * @returns {Gesture}
 */
function pinch(app, fingers) {
  const measure = () => {
    const [a = { x: 0, y: 0 }, b = a] = fingers.values();
    const spread = Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread };
  };
  let last = measure();
  return {
    move() {
      const now = measure();
      app.moveCamera((camera) => {
        camera.pan(now.x - last.x, now.y - last.y);
        camera.zoomBy(Math.log2(now.spread / last.spread), now.x, now.y);
      });
      last = now;
    },
  };
}

/** @param {WheelEvent} event */
export function wheelDoublings({ deltaY, deltaMode, ctrlKey }) {
  const pixels = deltaY * (deltaMode ? WHEEL_LINE : 1);
  return -pixels / (ctrlKey ? TRACKPAD_PINCH_DOUBLING : WHEEL_DOUBLING);
}

/** @param {App} app */
export function listenToGestures(app) {
  const { canvas } = app.screen;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Gesture | undefined} */
  let gesture;
  let heldBy = "";
  app.screen.overlays.push((context) => drawSketch(context, app.camera));

  /** @param {MouseEvent} event */
  const locate = (event) => {
    const box = canvas.getBoundingClientRect();
    const { ratio } = app.camera;
    return { x: (event.clientX - box.left) * ratio, y: (event.clientY - box.top) * ratio };
  };

  /** @param {PointerEvent} event */
  const begin = (event) => {
    const penEraser = event.button === 5;
    const isStraight = event.shiftKey && ["draw", "erase"].includes(app.tool);
    const tool = app.isReady && event.button === 0 && app.tools[isStraight ? "line" : app.tool];
    if (tool) return tool(locate(event), event);
    const wantsToDraw = app.isReady && (penEraser || (event.button === 0 && app.tool !== "pan"));
    if (wantsToDraw && app.camera.shrink === 0) {
      const state = penEraser || app.tool === "erase" ? 0 : app.penState;
      const isHeld = app.isRunning && event.pointerType === "touch";
      return (isHeld ? heldStroke : stroke)(app, locate(event), state);
    }
    if (wantsToDraw && event.pointerType !== "touch") notify(t("notice.zoomToDraw"));
    return drag(app, locate(event));
  };

  // On the window, since one finger of a pinch often lands on a bar or a panel.
  addEventListener("pointerdown", (event) => {
    const [isTouch, isOnBoard] = [event.pointerType === "touch", event.target === canvas];
    if (!isOnBoard && !isTouch) return;
    // A palm may rest on the screen while a pen draws, and often lands first.
    if (heldBy === "touch" && (event.pointerType === "pen" || event.isPrimary)) pointers.clear();
    if (pointers.size && (heldBy !== "touch" || !isTouch)) return;
    heldBy = event.pointerType;
    pointers.set(event.pointerId, locate(event));
    gesture?.cancel?.();
    if (isOnBoard) {
      canvas.setPointerCapture(event.pointerId);
      app.pointAt(locate(event));
    }
    if (pointers.size === 1) gesture = isOnBoard ? begin(event) : undefined;
    else if (isOnBoard || gesture) gesture = pinch(app, pointers);
  });

  canvas.addEventListener("pointermove", (event) => app.pointAt(locate(event)));
  addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, locate(event));
    gesture?.move([...(event.getCoalescedEvents?.() ?? []), event].map(locate));
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointerup" && gesture?.cancel) gesture.move([locate(event)]);
      if (type === "pointerup") gesture?.end?.(event);
      else gesture?.cancel?.();
      gesture = gesture && pointers.size ? pinch(app, pointers) : undefined;
    });
  }

  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !gesture) return;
      event.preventDefault();
      gesture.cancel?.();
      gesture = undefined;
    },
    { capture: true },
  );

  // The other two buttons pan. On Linux, letting the middle one go would paste the last selection.
  for (const type of ["contextmenu", "mouseup", "auxclick"]) {
    canvas.addEventListener(type, (event) => event.preventDefault());
  }

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { x, y } = locate(event);
      app.moveCamera((camera) => camera.zoomBy(wheelDoublings(event), x, y));
    },
    { passive: false },
  );
}
