// Says whether the selected cells are disturbed as the board runs on, and when they are restored.
import { byId, setText } from "../dom.js";
import { say } from "../editing/cursor.js";
import { formatCount, plural, t } from "../i18n.js";
import { Work } from "../inspect/work.js";
import { clearToasts } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { Restored } from "../python/protocol" */

/** @type {Work<"measure.restored"> | undefined} */
let work;
/** The check in hand or on show. @type {{about: string, effort: number, found?: Restored} | undefined} */
let check;

/**
 * An answer holds until the board is changed, so the reaction can be watched beside it.
 * @param {App} app
 */
const subjectOf = ({ status }) => JSON.stringify([status?.edition, status?.selection]);

/** @param {Restored} found */
function describe({ disturbances: count, first, latest, last, period }) {
  /** @type {(key: string, span?: [string, string | null]) => string} */
  const sentence = (key, [from, to] = [last, null]) =>
    t(`restoration.${key}`, {
      from: formatCount(from),
      to: formatCount(to ?? last),
      ticks: plural("ticks", BigInt(to ?? last) - BigInt(from)),
      last: formatCount(last),
      count: formatCount(count),
      period: formatCount(period),
    });
  const cycle = period > 1 ? [sentence("period")] : [];
  if (!first || !latest) return [sentence("never"), ...cycle];
  if (!first[1]) return [sentence("lost", first), ...cycle];
  const later = count === 1 ? "once" : latest[1] ? "again" : "lostLater";
  return [sentence("restored", first), sentence(later, latest), ...cycle];
}

/** @param {App} app */
function install(app) {
  byId("restoration-further").onclick = () => {
    app.screen.canvas.focus({ preventScroll: true });
    checkSelection(app, (check?.effort ?? 0) + 1);
  };
  byId("restoration-close").onclick = () => {
    check = undefined;
    app.screen.canvas.focus({ preventScroll: true });
    app.repaint();
  };
  app.onChange(() => {
    if (check && (check.about !== subjectOf(app) || app.status?.floating)) {
      check = undefined;
      work?.cancel();
    }
    byId("restoration").hidden = !check?.found;
    setText(byId("restoration-text"), check?.found ? describe(check.found).join(" ") : "");
  });
  return new Work(app, "measure.restored", byId("restoration-bar"));
}

/**
 * @param {App} app
 * @param {number} effort
 */
export async function checkSelection(app, effort = 0) {
  work ??= install(app);
  await app.interrupt();
  clearToasts();
  /** @type {NonNullable<typeof check>} */
  const mine = { about: subjectOf(app), effort };
  check = mine;
  app.repaint();
  mine.found = (await work.run({ effort }))?.found;
  if (check !== mine || !mine.found) return;
  say(describe(mine.found).join(" "));
  await app.settle();
  const [box, { camera, screen }] = [app.status?.selection, app];
  if (box && camera.showsAllOf(box) && !camera.showsAllOf(box, screen.freeBox(0)))
    app.moveCamera(() => camera.keepInView(box, screen.freeBox()));
}
