// The command palette and the list of keys, both made from the table of actions.

/** @import { Action } from "../actions.js" */

/** @type {Record<string, Action>} */
export const actions = {
  palette: {
    keys: ["Mod+K"],
    isKeyOnly: true,
    run: async (app) => (await import("./palette.js")).showPalette(app),
  },
  keys: { keys: ["?"], run: async (app) => (await import("./list.js")).showKeys(app) },
};

export function install() {}
