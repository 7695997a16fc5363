// What the site was published with. life/site/naming.py writes it into the page.

/** @param {string} name */
function setting(name) {
  return document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";
}

/** An address is empty when the build was not told it. */
export const SITE = {
  title: setting("application-name"),
  manual: setting("life-manual"),
  source: setting("life-source"),
};
