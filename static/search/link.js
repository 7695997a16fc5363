// A search's link that comes as text, pasted or dropped, and not through the address bar.
import { showPanel } from "../panels/side.js";

/**
 * @param {import("../app.js").App} app
 * @param {string} text
 * @returns {Promise<boolean>} whether it is such a link
 */
export async function followSearchLink(app, text) {
  const fragment = /^(?:https?:[^\s#]*)?#(s\d+=\S*)$/.exec(text.trim())?.[1];
  // The board does not wait for the rule's trial.
  if (fragment) void (await showPanel(app, "inspect")).follow(app, fragment);
  return !!fragment;
}
