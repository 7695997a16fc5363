/**
 * The same link, which starts playing when it is opened.
 * @param {string} link
 */
export function playing(link) {
  return `${link}&play=1`;
}
