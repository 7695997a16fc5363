/** @param {string} fragment */
export function linkTo(fragment) {
  return `${location.origin}${location.pathname}#${fragment}`;
}

/**
 * The same link, which starts playing when it is opened.
 * @param {string} link
 */
export function playing(link) {
  return `${link}&play=1`;
}

/** @param {string} link */
export function asksToPlay(link) {
  return /[#&](amp;)?play=1\b/.test(link);
}
