// A Python editor. CodeMirror is large, so import this module only when an editor is shown.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { onLanguageChange, t } from "../i18n.js";
import { THEME } from "./theme.js";

/** @import { Extension } from "@codemirror/state" */
/** @import { DecorationSet } from "@codemirror/view" */

/**
 * @typedef {object} EditorOptions
 * @property {string} label the catalogue key of its accessible name
 * @property {string} [text]
 * @property {(text: string) => void} [onChange] after the user's own edits
 * @property {() => void} [onRun] Ctrl+Enter or ⌘Enter
 * @property {boolean} [readOnly]
 * @property {boolean} [lineNumbers]
 * @property {Extension} [extensions] these come before the editor's own
 */

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const setMark = StateEffect.define();

/** The marked line, which an edit makes meaningless. */
const MARK = StateField.define({
  create: () => Decoration.none,
  update: (mark, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : mark),
  provide: (field) => EditorView.decorations.from(field),
});

/** Left to type over coloured text, Chromium makes inline styles, which the page's policy forbids. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || view.composing) return false;
    let { from, to } = view.state.selection.main;
    // A selection that has only just been made has not reached the state.
    const fresh = /** @type {Partial<Document>} */ (view.root).getSelection?.();
    if (from === to && fresh?.type === "Range") {
      const range = fresh.getRangeAt(0);
      from = view.posAtDOM(range.startContainer, range.startOffset);
      to = view.posAtDOM(range.endContainer, range.endOffset);
    }
    if (from === to) return false;
    const insert = view.state.toText(event.data ?? "");
    const selection = { anchor: from + insert.length };
    view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
    return true;
  },
});

/** Tab indents only once the user is at work in the editor, and Escape hands it back. */
function tabKey() {
  let isAtWork = false;
  /** @param {boolean} value */
  const set = (value) => {
    isAtWork = value;
  };
  return [
    EditorView.domEventObservers({
      blur: () => set(false),
      mouseup: () => set(true),
      beforeinput: () => set(true),
      keydown: ({ key }) => key === "Tab" || key === "Shift" || set(key !== "Escape"),
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => isAtWork && (acceptCompletion(view) || indentMore(view)),
        shift: (view) => isAtWork && indentLess(view),
      },
    ]),
  ];
}

export class Editor {
  #options;
  #wording = new Compartment();

  /**
   * @param {HTMLElement} host an empty element; give it a height or a max-height
   * @param {EditorOptions} options
   */
  constructor(host, options) {
    this.#options = options;
    host.classList.add("code-editor");
    host.dataset.takesText = "";
    // In a shadow root CodeMirror's styles need no <style>, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root, state: this.#state(options.text ?? "") });
    onLanguageChange(() =>
      this.view.dispatch({ effects: this.#wording.reconfigure(this.#words()) }),
    );
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Another document, with an undo history of its own. */
  set text(text) {
    this.view.setState(this.#state(text));
  }

  /**
   * Replace the text as the user would, so that Ctrl+Z brings the old one back.
   * @param {string} text
   */
  replace(text) {
    const insert = this.view.state.toText(text);
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, selection: { anchor: insert.length } });
  }

  /**
   * Light one line and scroll to it. Null, or a line that is not there, takes the mark away.
   * @param {number | null} line counted from 1
   * @param {"error" | "current"} [kind]
   * @param {string} [culprit] text in the line, to underline
   */
  markLine(line, kind = "error", culprit = "") {
    const { doc } = this.view.state;
    if (!line || !Number.isInteger(line) || line < 1 || line > doc.lines) {
      return this.view.dispatch({ effects: setMark.of(Decoration.none) });
    }
    const { from, text } = doc.line(line);
    const marks = [Decoration.line({ class: `cm-marked-${kind}` }).range(from)];
    const start = from + Math.max(0, text.indexOf(culprit));
    if (culprit && text.includes(culprit)) {
      marks.push(Decoration.mark({ class: "cm-culprit" }).range(start, start + culprit.length));
    }
    const scroll = EditorView.scrollIntoView(start, { y: "nearest", yMargin: 40, xMargin: 80 });
    this.view.dispatch({ effects: [setMark.of(Decoration.set(marks, true)), scroll] });
  }

  focus() {
    this.view.focus();
  }

  #words() {
    return [
      EditorView.contentAttributes.of({
        "aria-label": t(this.#options.label),
        "aria-description": t("editor.keys"),
        tabindex: "0",
      }),
      EditorState.phrases.of({ Completions: t("editor.completions") }),
    ];
  }

  /** @param {string} doc */
  #state(doc) {
    const { onChange, onRun, readOnly = false, lineNumbers: isNumbered = true } = this.#options;
    const run = () => {
      onRun?.();
      return true;
    };
    const extensions = [
      this.#options.extensions ?? [],
      this.#wording.of(this.#words()),
      isNumbered ? lineNumbers() : [],
      readOnly ? EditorState.readOnly.of(true) : tabKey(),
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange?.(this.text)),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      history(),
      bracketMatching(),
      autocompletion({ icons: false }),
      MARK,
      readOnly ? [] : TYPING_OVER,
      THEME,
    ];
    return EditorState.create({ doc, extensions });
  }
}
