// Asking before a pattern that may be cut off, or has no cells, replaces the board.
import { byId } from "../dom.js";
import { describeError, LifeError } from "../i18n.js";
import { Dialog } from "./dialog.js";

const dialog = new Dialog("doubt");

/**
 * @param {string} reason
 * @returns {Promise<boolean>}
 */
function opensAnyway(reason) {
  byId("doubt-reason").textContent = reason;
  return new Promise((resolve) => {
    dialog.element.addEventListener("close", () => resolve(false), { once: true });
    dialog.show(() => {
      resolve(true);
      dialog.close();
    });
  });
}

/**
 * @template T
 * @param {(onlyWhole: boolean) => Promise<T>} open a request, which may be made again
 * @param {boolean} asks or else just opens it
 * @returns {Promise<T>}
 */
export async function askingIfDoubtful(open, asks = true) {
  try {
    return await open(asks);
  } catch (error) {
    if (!(error instanceof LifeError && error.key.startsWith("error.doubt."))) throw error;
    if (!(await opensAnyway(describeError(error)))) throw new LifeError("error.cancelled");
    return open(false);
  }
}
