// The lane and timing of the spaceship that is selected or floats, in a caption under it.
import { byId, setText } from "../dom.js";
import { caption, fromWire, isInView, signed } from "../editing/boxes.js";
import { Floating } from "../editing/floating.js";
import { t } from "../i18n.js";

/** @import { App } from "../app.js" */
/** @import { ShipCourse } from "../python/protocol" */

const COMPASS = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];

/**
 * @param {ShipCourse} course
 * @param {boolean} isHexagonal
 */
function describe({ dx, dy, lane, timing, parity }, isHexagonal) {
  const eighths = Math.round((4 * Math.atan2(dy, dx - (isHexagonal ? dy / 2 : 0))) / Math.PI);
  const heading = t(`heading.${COMPASS.at(eighths)}`);
  const text = t("ship.course", { heading, lane: signed(lane), timing: signed(timing) });
  return parity === null ? text : `${text}   ${t("ship.parity", { parity })}`;
}

/** @param {App} app */
export function showLanes(app) {
  /** @type {ShipCourse | null} */
  let course = null;
  let seen = "";
  const place = () =>
    Floating.current?.place ?? (app.status?.selection && fromWire(app.status.selection));
  const text = () => (course && place() ? describe(course, app.camera.hexagonal) : "");
  const ask = () => {
    const { x, y } = Floating.current?.offset ?? { x: 0n, y: 0n };
    return place() ? { dx: `${x}`, dy: `${y}` } : undefined;
  };

  app.frameQueries["measure.ship"] = {
    ask,
    hear(news) {
      if (JSON.stringify(news) !== JSON.stringify(course)) app.repaint();
      course = news;
    },
  };
  app.screen.overlays.push((context) => {
    const box = place();
    if (box && course && isInView(app.camera, box))
      caption(context, app.screen, box, text(), "below");
  });
  app.onChange(() => {
    if (!place()) course = null;
    // On a running board it changes with every generation, which nobody could listen to.
    if (!app.isRunning) setText(byId("ship-reading"), text());
    // A float is moved without a word to Python, so no frame would follow.
    const wish = JSON.stringify(ask() ?? "");
    if (wish !== seen) app.refresh();
    seen = wish;
  });
}
