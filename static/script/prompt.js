// The line at which Python is typed, with its history.

import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
import { keymap } from "@codemirror/view";
import { byId } from "../dom.js";
import { Editor } from "../sandbox/editor.js";
import { Shelf } from "../storage/store.js";
import { completion, NOT_CODE } from "./completion.js";

/** @import { EditorView } from "@codemirror/view" */
/** @import { ScriptRunner } from "./runner.js" */

const KEPT_ENTRIES = 200;

/** @type {Shelf<string[]>} */
const shelf = new Shelf("script-history", 1, (list) =>
  list.every((/** @type {unknown} */ entry) => typeof entry === "string"),
);

/**
 * As at Python's own prompt, a block ends with an empty line.
 * @param {string} text
 */
function isFinished(text) {
  const code = text.replace(NOT_CODE, (found) => (found.startsWith("#") ? "" : "''"));
  const isOpen = code.split(/[([{]/).length > code.split(/[)\]}]/).length;
  const isInString = text.split(/"""|'''/).length % 2 === 0;
  if (/\n\s*\n[ \t]*$/.test(text)) return true;
  if (isOpen || isInString || /[:\\]\s*$/.test(code) || /^@.*$/.test(code)) return false;
  return !/:[ \t]*\n/.test(code) || !/\n[ \t]+\S.*$/.test(code);
}

/**
 * Each entry once, where it came last.
 * @param {string[]} entries
 */
function latest(entries) {
  return entries.filter((entry, at) => entries.lastIndexOf(entry) === at).slice(-KEPT_ENTRIES);
}

export class Prompt {
  /** @type {string[]} */
  #history = [];
  /** How far back the entry shown is, and what was being typed before going there. */
  #back = 0;
  #typed = "";
  #editor;

  /**
   * @param {ScriptRunner} runner
   * @param {(entry: string) => void} onEntry
   */
  constructor(runner, onEntry) {
    const submit = () => {
      const entry = this.#editor.text.trimEnd();
      if (!entry || runner.isRunning) return true;
      this.#history = latest([...this.#history, entry]);
      this.#takeStored().then(() => shelf.put("entries", this.#history));
      this.#back = 0;
      this.#editor.text = "";
      onEntry(entry);
      return true;
    };
    const keys = keymap.of([
      {
        key: "Enter",
        run: (view) => (this.#isRecalled() || isFinished(view.state.doc.toString())) && submit(),
        shift: insertNewlineAndIndent,
      },
      { key: "ArrowUp", run: (view) => this.#recall(1, view) },
      { key: "ArrowDown", run: (view) => this.#recall(-1, view) },
      { key: "Tab", run: (view) => completeAt(view) },
    ]);
    this.#editor = new Editor(byId("script-prompt"), {
      label: "script.prompt",
      lineNumbers: false,
      onRun: submit,
      // Nothing is chosen for the user, so that Enter runs what they typed.
      extensions: [
        keys,
        autocompletion({ selectOnOpen: false }),
        completion(runner, { bareNames: true }),
      ],
    });
    byId("script-earlier").onclick = () => {
      this.#recall(1);
      this.#editor.focus();
    };
    this.#takeStored();
  }

  /** Entries of other tabs and visits go before the last one that was made here. */
  async #takeStored() {
    const stored = (await shelf.get("entries")) ?? [];
    this.#history = latest([...this.#history, ...stored, ...this.#history.slice(-1)]);
  }

  #isRecalled() {
    return this.#back > 0 && this.#editor.text === this.#history.at(-this.#back);
  }

  /**
   * @param {1 | -1} direction
   * @param {EditorView} [view] if given, the arrows first move among the lines of an entry
   */
  #recall(direction, view) {
    if (view) {
      const { doc, selection } = view.state;
      if (doc.lineAt(selection.main.head).number !== (direction > 0 ? 1 : doc.lines)) return false;
    }
    const back = this.#back + direction;
    if (back < 0 || back > this.#history.length) return false;
    if (!this.#back) this.#typed = this.#editor.text;
    this.#back = back;
    this.#editor.replace(back ? (this.#history.at(-back) ?? "") : this.#typed);
    return true;
  }
}

/**
 * Tab takes the completion that is chosen, or else the first. After no name, it leaves the prompt.
 * @param {EditorView} view
 */
function completeAt(view) {
  if (completionStatus(view.state) === "active") {
    if (selectedCompletionIndex(view.state) === null) {
      view.dispatch({ effects: setSelectedCompletion(0) });
    }
    return acceptCompletion(view);
  }
  return completionStatus(view.state) === "pending";
}
