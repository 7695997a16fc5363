// Messages that stay until they are dismissed. A toast would go with the next board that opens.
import { byId } from "../dom.js";
import { translate } from "../i18n.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * @param {string} key in the catalogue
 * @param {{label: string, run: () => unknown}} [offer] a button, with its catalogue key
 */
export function showNotice(key, offer) {
  hideNotice(key);
  const template = byId("notice", HTMLTemplateElement);
  const notice = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const [text, accept, close] = /** @type {HTMLElement[]} */ ([...notice.children]);
  text?.setAttribute("data-text", key);
  close?.addEventListener("click", () => hideNotice(key));
  if (offer) {
    accept?.setAttribute("data-text", offer.label);
    accept?.addEventListener("click", offer.run);
  } else {
    accept?.remove();
  }
  translate(notice);
  shown.set(key, notice);
  byId("toasts").before(notice);
}

/** @param {string} key */
export function hideNotice(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}
