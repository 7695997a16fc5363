// Notes on the board and tours of it: their actions, and the bars that edit them.
import { toolAction } from "../board/tools.js";
import { all, byId } from "../dom.js";
import { arrows } from "../editing/arrows.js";
import { cornersOf, fromWire } from "../editing/boxes.js";
import { formatCount, t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";
import { inGroup, inTurn } from "../perform.js";
import { Editor } from "./editor.js";
import { Tour } from "./tour.js";
import { scaleFor } from "./views.js";

/** @import { App } from "../app.js" */
/** @import { Framing } from "../python/protocol" */

/** @type {Editor} */
let editor;
/** @type {Tour} */
let tour;
/** A stop that Python has yet to make, though its caption can be typed. @type {Promise<void> | undefined} */
let newStop;
/** The view of the stop whose caption is being typed. @type {number | undefined} */
let captioned;

/** If the bars leave this much of the board's height, it stays where it is. */
const ROOM_ENOUGH = 0.8;

const caption = byId("stop-caption", HTMLTextAreaElement);
const firstField = byId("note-first", HTMLInputElement);
const lastField = byId("note-last", HTMLInputElement);

const hasMark = () => !!editor.mark;
/** @param {App} app */
const editsStop = (app) => app.tool === "note" && !editor.mark && !!tour.card.present;
const stopView = () => tour.card.present?.view ?? 0;

/** Even one that the user has closed, since it is where stops are edited. */
function showCard() {
  delete byId("tour").dataset.closed;
  byId("tour").hidden = !tour.card.stops.length;
}

/**
 * The room that the bars leave now, its middle on the board, and the size of a script's pixel.
 * @param {App} app
 */
function sight({ camera, screen, status, facts }) {
  const box = screen.freeBox(0);
  const spot = camera.spotAt(box.left + box.width / 2, box.top + box.height / 2);
  const pixel = camera.ratio * scaleFor(screen, status?.notes?.screen ?? facts.leastScreen);
  return { box, spot, pixel };
}

/**
 * The present view, as a stop keeps it.
 * @param {App} app
 * @returns {Promise<Framing>}
 */
async function framing(app, { box, spot, pixel } = sight(app)) {
  const { camera } = app;
  const bounds = await app.ask("board.bounds");
  const shown = bounds.marked ?? bounds.cells;
  const middle = camera.place(spot);
  const corners = shown ? cornersOf(camera, fromWire(shown)) : [];
  /** @type {(axis: "x" | "y", room: number) => number} */
  const needed = (axis, room) => {
    const reach = Math.max(0, ...corners.map((corner) => Math.abs(corner[axis] - middle[axis])));
    return Math.floor(Math.min(room, 2 * reach) / pixel);
  };
  return {
    middle: [spot[0] + 0.5, spot[1] + 0.5],
    zoom: camera.cellWidth / pixel,
    screen: [needed("x", box.width), needed("y", box.height)],
  };
}

/** @param {App} app */
const firstCaption = (app) =>
  t("tour.newCaption", { generation: formatCount(app.status?.generation ?? 0) });

/**
 * @param {App} app
 * @param {ReturnType<typeof sight>} seen
 */
async function makeStop(app, seen) {
  await app.setPlaying(false);
  const generation = Number(app.status?.generation);
  const stop = { caption: firstCaption(app), framing: await framing(app, seen) };
  await app.call("notes.add_stop", stop);
  await app.settle();
  await tour.card.goTo(tour.card.stops.findLastIndex((it) => it.generation === generation));
  captioned = stopView();
}

/**
 * The caption takes the keys at once, or the first letters of it would be shortcuts.
 * @param {App} app
 */
async function addStop(app) {
  if (newStop) return;
  const [seen, offered] = [sight(app), firstCaption(app)];
  app.tool = "note";
  editor.choose(undefined);
  showCard();
  newStop = new Promise((resolve) => inTurn(app, () => makeStop(app, seen).finally(resolve)));
  showBars(app);
  caption.value = offered;
  caption.focus();
  caption.select();
  captioned = undefined;
  await newStop;
  newStop = undefined;
  // A board that was playing has gone on a little.
  if (caption.value === offered)
    caption.setRangeText(firstCaption(app), 0, offered.length, "select");
  app.repaint();
}

/** @param {App} app */
async function keepCaption(app) {
  const text = caption.value;
  if (newStop) await newStop;
  if (captioned === undefined) return;
  await app.call("notes.change_stop", { view: captioned, caption: text });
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
    takesText: true,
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
  addStop: { keys: ["Shift+T"], takesText: true, run: addStop },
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
  let [mark, before] = [0, ""];
  for (const field of [caption, firstField, lastField]) {
    field.addEventListener("focus", () => {
      [mark, before] = [editor.number, field.value];
      if (field === caption) captioned = stopView();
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
      const change = field === caption ? keepCaption(app) : app.call("notes.time", range);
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
  const isEditing = !!newStop || editsStop(app);
  byId("tour").hidden &&= !newStop;
  for (const part of all("#tour .editing")) part.hidden = !isEditing;
  byId("tour-caption").hidden = isEditing;
  if (app.isBusy || newStop) return;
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
    if (wasOn) showCard();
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
