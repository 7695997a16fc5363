// The open boards, which the code calls layers, as Golly does: finding, choosing and closing them.
import { t } from "../i18n.js";
import { notify } from "../panels/toasts.js";

/** @import { App } from "../app.js" */
/** @import { ComparisonFacts, LayerFacts } from "../python/protocol" */

/** @param {App} app */
export const layersOf = (app) => app.status?.layers ?? [];
/** @param {App} app */
export const hasSeveral = (app) => layersOf(app).length > 1;

/** @param {App} app */
export function frontIndex(app) {
  return layersOf(app).findIndex(({ document }) => document === app.status?.document);
}

/** @param {App} app */
export function otherIndex(app) {
  return layersOf(app).findIndex(({ key }) => key === app.status?.comparison?.other);
}

/**
 * Make a request that may bring another board to the front, and look at that.
 * @param {App} app
 * @param {() => Promise<unknown>} request
 * @param {boolean} [keepsView]
 */
export async function turnTo(app, request, keepsView = false) {
  const left = app.status?.document;
  await request();
  if (!app.status || app.status.document === left) return;
  const { document, comparison } = app.status;
  const isLinked = comparison && (comparison.isDifference || app.linksViews);
  app.follows = false;
  await app.presentAgain(keepsView || isLinked ? app.viewOf(document) : undefined);
}

/**
 * @param {App} app
 * @param {LayerFacts | undefined} layer
 */
export async function switchTo(app, layer) {
  if (layer) await turnTo(app, () => app.call("layers.switch", { key: layer.key }));
}

/**
 * Bring the board that shows a document, or has done, to the front.
 * @param {App} app
 * @param {string} document
 */
export async function switchToHolder(app, document) {
  if (!hasSeveral(app)) return;
  const holder = await app.ask("layers.holding", { document });
  const layer = layersOf(app).find(({ key }) => key === holder);
  await switchTo(app, layer);
}

/**
 * @param {App} app
 * @param {LayerFacts | undefined} layer
 */
export async function closeLayer(app, layer) {
  if (!layer) return;
  await turnTo(app, () => app.call("layers.close", { key: layer.key }));
  notify(t("layers.closed", { name: layer.name || t("untitled") }));
}

/**
 * @param {App} app
 * @param {Partial<ComparisonFacts>} wish the rest stays. At first, the other is the tab before.
 */
export function compare(app, wish) {
  const front = frontIndex(app);
  const other = layersOf(app)[front ? front - 1 : 1]?.key ?? null;
  const it = { other, isDifference: false, linksTime: true, ...app.status?.comparison, ...wish };
  const { isDifference, linksTime } = it;
  return app.call("layers.compare", { key: it.other, isDifference, linksTime });
}
