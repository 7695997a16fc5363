// Notes on the board and tours of it: their actions, and the bars that edit them.
import { toolAction } from "../board/tools.js";
import { all, byId } from "../dom.js";
import { arrows } from "../editing/arrows.js";
import { cornersOf, fromWire } from "../editing/boxes.js";
import { formatCount, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { inGroup } from "../perform.js";
import { Editor } from "./editor.js";
import { Tour } from "./tour.js";
import { scaleFor } from "./views.js";

/** @import { App } from "../app.js" */
/** @import { Framing } from "../python/protocol" */

/** @type {Editor} */
let editor;
/** @type {Tour} */
let tour;

/** If the bars leave this much of the board's height, it stays where it is. */
const ROOM_ENOUGH = 0.8;

const caption = byId("stop-caption", HTMLTextAreaElement);
const firstField = byId("note-first", HTMLInputElement);
const lastField = byId("note-last", HTMLInputElement);

const hasMark = () => !!editor.mark;
/** @param {App} app */
const editsStop = (app) => app.tool === "note" && !editor.mark && !!tour.card.present;
const stopView = () => tour.card.present?.view ?? 0;

/**
 * The present view, as a stop keeps it.
 * @param {App} app
 * @returns {Promise<Framing>}
 */
async function framing(app) {
  const { camera, screen, status } = app;
  const bounds = await app.ask("board.bounds");
  const shown = bounds.marked ?? bounds.cells;
  const box = screen.freeBox(0);
  const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  const corners = shown ? cornersOf(camera, fromWire(shown)) : [];
  const pixel = camera.ratio * scaleFor(screen, status?.notes?.screen ?? app.facts.leastScreen);
  /** @type {(axis: "x" | "y", room: number) => number} */
  const needed = (axis, room) => {
    const reach = Math.max(0, ...corners.map((corner) => Math.abs(corner[axis] - middle[axis])));
    return Math.floor(Math.min(room, 2 * reach) / pixel);
  };
  const [x, y] = camera.spotAt(middle.x, middle.y);
  return {
    middle: [x + 0.5, y + 0.5],
    zoom: camera.cellWidth / pixel,
    screen: [needed("x", box.width), needed("y", box.height)],
  };
}

/** @param {App} app */
async function addStop(app) {
  app.tool = "note";
  editor.choose(undefined);
  await app.setPlaying(false);
  const generation = app.status?.generation ?? 0;
  const text = t("tour.newCaption", { generation: formatCount(generation) });
  await app.call("notes.add_stop", { caption: text, framing: await framing(app) });
  delete byId("tour").dataset.closed;
  await app.settle();
  await tour.card.goTo(tour.card.stops.findLastIndex((it) => it.generation === Number(generation)));
  await app.settle();
  caption.focus();
  caption.select();
}

/** @param {App} app */
function finish(app) {
  if (editor.mark) return editor.choose(undefined);
  app.tool = matchMedia("(pointer: coarse)").matches ? "pan" : "draw";
  app.repaint();
}

/** These take over Enter, Delete and the arrows while a mark is chosen. */
export const MARK_ACTIONS = inGroup("notes", {
  nudgeNote: arrows("", hasMark, (_, { x, y }) => editor.nudge(Number(x), Number(y), false)),
  aimNote: arrows("Shift+", hasMark, (_, { x, y }) => editor.nudge(Number(x), Number(y), true)),
  retypeNote: {
    keys: ["Enter"],
    enabled: () => editor.mark?.kind === "label",
    run: () => editor.retype(),
  },
  removeNote: { keys: ["Delete", "Backspace"], enabled: hasMark, run: () => editor.remove() },
  finishNotes: { keys: ["Escape"], enabled: (app) => app.tool === "note", run: finish },
});

export const actions = inGroup("notes", {
  note: toolAction("note", []),
  addLabel: { keys: ["T"], takesText: true, run: () => editor.addLabel() },
  addArrow: { keys: ["A"], run: () => editor.addArrow() },
  addStop: { keys: ["Shift+T"], run: addStop },
  nextNote: {
    keys: ["Shift+N"],
    enabled: (app) => !!app.status?.notes?.marks.length,
    run: () => editor.chooseNext(),
  },
  followShip: {
    enabled: hasMark,
    pressed: () => !!editor.mark?.speed.some(Boolean),
    run: (app) =>
      app.call("notes.follow", { mark: editor.number, travels: !editor.mark?.speed.some(Boolean) }),
  },
  frameStop: {
    enabled: editsStop,
    run: async (app) =>
      app.call("notes.change_stop", { view: stopView(), framing: await framing(app) }),
  },
  removeStop: {
    enabled: editsStop,
    run: (app) => app.call("notes.remove_stop", { view: stopView() }),
  },
  nextStop: { keys: ["PageDown"], enabled: () => tour.card.hasNext, run: () => tour.card.next() },
  lastStop: { keys: ["PageUp"], enabled: () => tour.card.hasEarlier, run: () => tour.card.back() },
  showTour: {
    enabled: () => tour.card.stops.length > 0,
    label: () => t(byId("tour").hidden ? "action.showTour" : "tour.hide"),
    run(app) {
      byId("tour").dataset.closed = byId("tour").hidden ? "no" : app.status?.document;
      app.repaint();
    },
  },
});

/**
 * A field shows what Python has, unless the user is typing in it.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
function fill(field, text) {
  if (field !== document.activeElement && field.value !== text) field.value = text;
}

/** @param {App} app */
function connectFields(app) {
  // The mark or the stop may have been let go by the time that a field says it has changed.
  let [mark, view, before] = [0, 0, ""];
  for (const field of [caption, firstField, lastField]) {
    field.addEventListener("focus", () => {
      [mark, view, before] = [editor.number, stopView(), field.value];
    });
    field.addEventListener("keydown", (event) => {
      const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
      if (isComposing || shiftKey || !["Enter", "Escape"].includes(key)) return;
      event.preventDefault();
      if (key === "Escape") field.value = before;
      app.screen.canvas.focus({ preventScroll: true });
    });
    field.addEventListener("change", () => {
      const range = { mark, first: firstField.value, last: lastField.value };
      const change =
        field === caption
          ? app.call("notes.change_stop", { view, caption: caption.value })
          : app.call("notes.time", range);
      change.catch(reportError);
    });
  }
  caption.maxLength = app.facts.noteLetters;
}

/** @param {App} app */
function showBars(app) {
  const { mark } = editor;
  byId("notes-bar").hidden = app.tool !== "note" || !!mark;
  byId("mark-bar").hidden = !mark;
  for (const part of all("#tour .editing")) part.hidden = !editsStop(app);
  byId("tour-caption").hidden = editsStop(app);
  if (app.isBusy) return;
  fill(caption, tour.card.present?.caption ?? "");
  fill(firstField, mark?.first ? `${mark.first}` : "");
  fill(lastField, `${mark?.last ?? ""}`);
}

/**
 * On a phone the tool's bars would cover what is to be written on, so the board makes way.
 * @param {App} app
 */
function connectBars(app) {
  let wasOn = false;
  app.onChange(() => {
    if (wasOn === (app.tool === "note")) return showBars(app);
    wasOn = !wasOn;
    const before = app.screen.freeBox(0).height;
    showBars(app);
    const after = app.screen.freeBox(0).height;
    if (!app.follows && Math.min(before, after) < ROOM_ENOUGH * Math.max(before, after))
      app.moveCamera((camera) => camera.pan(0, Math.round((after - before) / 2)));
  });
}

/** @param {App} app */
export function install(app) {
  tour = new Tour(app);
  editor = new Editor(app);
  connectFields(app);
  connectBars(app);
}
