// The overlay of the next generation: a ring for a birth, a cross for a death, and the counts.
import { themeColour } from "../board/colours.js";
import { t } from "../i18n.js";
import { notify } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Camera } from "../board/camera.js" */
/** @import { Marks } from "../python/protocol" */

const [BORN, DIES, CHANGES] = [1, 2, 3];
/** In CSS pixels. */
const MARKS_FROM = 6;
const COUNTS_FROM = 20;

let isOn = false;
/** @type {Marks | undefined} */
let latest;
let marks = "";

export const areShown = () => isOn;

/** @param {Camera} camera */
const cellSize = (camera) => camera.cellWidth / camera.ratio;

/**
 * Why the overlay shows less than it might.
 * @param {App} app
 */
export function shortcoming({ camera, status }) {
  if (cellSize(camera) < MARKS_FROM) return t("why.zoomForMarks");
  if (latest?.isWide) return t("why.tooWide");
  const hasCounts = status?.rule.family !== "file";
  return hasCounts && cellSize(camera) < COUNTS_FROM ? t("why.zoomForCounts") : "";
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function draw(context, camera) {
  if (!isOn || !latest?.area || cellSize(camera) < MARKS_FROM) return;
  const { area } = latest;
  const counts = cellSize(camera) >= COUNTS_FROM ? latest.counts : null;
  const { cellWidth: side, cellHeight: pitch, hexagonal } = camera;
  const [columns, corner] = [Number(area.width), camera.toScreen(BigInt(area.x), BigInt(area.y))];
  /** @param {number} at */
  const centre = (at) => {
    const row = Math.floor(at / columns) + 0.5;
    const column = (at % columns) + 0.5 - (hexagonal ? row / 2 : 0);
    return { x: corner.x + column * side, y: corner.y + row * pitch };
  };

  const [rings, crosses, corners] = [new Path2D(), new Path2D(), new Path2D()];
  // Around a count the marks are wider, and the cross is open in the middle.
  const reach = pitch * (counts ? (hexagonal ? 0.32 : 0.36) : 0.26);
  const gap = counts ? pitch * 0.2 : 0;
  for (let at = 0; at < marks.length; at++) {
    const mark = marks.charCodeAt(at);
    if (!mark) continue;
    const { x, y } = centre(at);
    if (mark === BORN) {
      rings.moveTo(x + reach * 1.1, y);
      rings.arc(x, y, reach * 1.1, 0, 2 * Math.PI);
    } else if (mark === DIES) {
      for (const dx of [-1, 1]) {
        for (const dy of [-1, 1]) {
          crosses.moveTo(x + dx * gap, y + dy * gap);
          crosses.lineTo(x + dx * reach, y + dy * reach);
        }
      }
    } else if (mark === CHANGES) {
      corners.moveTo(x - reach / 2, y - reach);
      corners.lineTo(x + reach, y - reach);
      corners.lineTo(x + reach, y + reach / 2);
      corners.closePath();
    }
  }
  const width = Math.max(camera.ratio, side * (counts ? 0.075 : 0.13));
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = width;
  context.strokeStyle = themeColour("born");
  context.stroke(rings);
  context.strokeStyle = themeColour("dies");
  context.stroke(crosses);
  context.strokeStyle = themeColour("board");
  context.fillStyle = themeColour("text");
  context.stroke(corners);
  context.fill(corners);
  if (counts) drawCounts(context, counts, centre, side);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} counts
 * @param {(at: number) => {x: number, y: number}} centre
 * @param {number} side
 */
function drawCounts(context, counts, centre, side) {
  const filled = atob(latest?.filled ?? "");
  context.font = `600 ${Math.round(side * 0.44)}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const isFilled of [false, true]) {
    context.fillStyle = themeColour(isFilled ? "board" : "muted");
    for (const [at, count] of counts.entries()) {
      if (!!filled.charCodeAt(at) !== isFilled || !(count || isFilled)) continue;
      const { x, y } = centre(at);
      context.fillText(String(count), x, y + side * 0.02, side * 0.6);
    }
  }
}

/** @param {App} app */
function install(app) {
  const { camera } = app;
  app.screen.overlays.unshift((context) => draw(context, camera));
  app.frameQueries["why.marks"] = {
    ask() {
      if (!isOn || cellSize(camera) < MARKS_FROM) latest = undefined;
      else {
        const counts = cellSize(camera) >= COUNTS_FROM;
        return { area: camera.area(), counts, known: latest?.stamp };
      }
      return undefined;
    },
    /** @param {Marks | null} news */
    hear(news) {
      if (!news) return;
      [latest, marks] = [news, atob(news.marks)];
      app.repaint();
    },
  };
}

/** @param {App} app */
export function toggleMarks(app) {
  if (!app.frameQueries["why.marks"]) install(app);
  isOn = !isOn;
  if (isOn && cellSize(app.camera) < MARKS_FROM) notify(t("why.zoomForMarks"));
  app.repaint();
  app.refresh();
}
