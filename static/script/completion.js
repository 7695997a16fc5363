// Completion from the names that the sandbox's Python really has.
import { EditorState } from "@codemirror/state";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { ScriptRunner } from "./runner.js" */

const DOTTED_NAME = /(?<![\w.])[A-Za-z_][\w.]*$/;
/** Strings, the last perhaps unfinished, and comments. */
export const NOT_CODE = /("""|''')[\s\S]*?(?:\1|$)|(["'])(?:\\.|.)*?(?:\2|$)|#.*/g;

/**
 * @param {ScriptRunner} runner
 * @param {{bareNames: boolean}} options in a file, the editor knows the names without dots better
 */
export function completion(runner, { bareNames }) {
  /** @param {CompletionContext} context */
  const autocomplete = async ({ state, pos }) => {
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const name = DOTTED_NAME.exec(before.replace(NOT_CODE, "''"))?.[0];
    if (!name || !(bareNames || name.includes("."))) return null;
    const options = (await runner.complete(name)).map((option) => ({
      label: String(option?.label),
      detail: String(option?.detail) || undefined,
    }));
    return {
      from: pos - name.length + name.lastIndexOf(".") + 1,
      options,
      validFor: /^[a-z]\w*$/i,
    };
  };
  return EditorState.languageData.of(() => [{ autocomplete }]);
}
