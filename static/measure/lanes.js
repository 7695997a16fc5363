// The lane and timing of the spaceship that is selected or floats, in a caption out of its way.
import { byId, setText } from "../dom.js";
import { caption, fromWire, isInView, signed } from "../editing/boxes.js";
import { Floating } from "../editing/floating.js";
import { t } from "../i18n.js";
import { reportError } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Box } from "../editing/boxes.js" */
/** @import { ShipCourse } from "../python/protocol" */

/** The last answer stays this long while the next is awaited, so that the caption does not blink. */
const STALE_MILLISECONDS = 150;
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
  /** What was last asked about. `cells` is the float's box, which is new when they change. */
  let asked = { cells: /** @type {Box | undefined} */ (undefined), key: "" };
  const place = () =>
    Floating.current?.place ?? (app.status?.selection && fromWire(app.status.selection));

  /** @param {ShipCourse | null} news */
  const show = (news) => {
    if (news || course) app.repaint();
    course = news;
    setText(byId("ship-reading"), news ? describe(news, app.camera.hexagonal) : "");
  };

  async function keepFresh() {
    const [floating, { status }] = [Floating.current, app];
    const offset = { dx: `${floating?.offset.x ?? 0}`, dy: `${floating?.offset.y ?? 0}` };
    const about = [offset, status?.edition, status?.generation, status?.selection];
    // A ship would be out of the selection before its caption could be read.
    const key = place() && app.isReady && !app.playing ? JSON.stringify(about) : "";
    if (key === asked.key && floating?.box === asked.cells) return;
    const mine = { cells: floating?.box, key };
    asked = mine;
    if (!key) return show(null);
    const expiry = setTimeout(() => mine === asked && show(null), STALE_MILLISECONDS);
    const news = await app.ask("measure.ship", offset).finally(() => clearTimeout(expiry));
    if (mine === asked) show(news);
  }

  app.screen.overlays.push((context) => {
    const box = place();
    if (!box || !course || !isInView(app.camera, box)) return;
    const text = describe(course, app.camera.hexagonal);
    caption(context, app.screen, box, text, course.dy > 0 ? "beside" : "below");
  });
  app.onChange(() => keepFresh().catch(reportError));
  app.repaint();
}
