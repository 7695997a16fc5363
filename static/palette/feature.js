// The command palette and the list of keys, both made from the table of actions.
// The palette is loaded from the start, or what is typed as it opens would go to the board.
import { showPalette } from "./palette.js";

/** @import { Action } from "../actions.js" */

/** @type {Record<string, Action>} */
export const actions = {
  palette: {
    keys: ["Mod+K"],
    isKeyOnly: true,
    takesText: true,
    run: showPalette,
  },
  keys: { keys: ["?"], run: async (app) => (await import("./list.js")).showKeys(app) },
};
