// The editor's looks, which follow the page's theme.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const MONOSPACE = "ui-monospace, Menlo, Consolas, monospace";

const SYNTAX = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "light-dark(#7c2fbf, #d2a8ff)" },
  { tag: tags.string, color: "light-dark(#0a6b62, #7ee2d0)" },
  { tag: tags.number, color: "light-dark(#964400, #ffb878)" },
  { tag: tags.comment, color: "var(--muted)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "light-dark(#1d55c4, #8fbaff)",
  },
]);

const FRAME = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: MONOSPACE, lineHeight: "1.5", borderRadius: "inherit" },
  ".cm-content": { padding: "11px 0", caretColor: "var(--text) !important" },
  "&.cm-editor .cm-gutters": { border: "0", background: "var(--board)", color: "var(--muted)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-wash)" },
  ".cm-marked-current": {
    background: "var(--accent-wash)",
    boxShadow: "inset 3px 0 var(--accent)",
  },
  ".cm-marked-error": {
    background: "light-dark(#fdecec, #3a1d22)",
    boxShadow: "inset 3px 0 var(--danger)",
  },
  ".cm-culprit": { borderRadius: "2px", outline: "2px solid var(--danger)" },
  "&.cm-editor .cm-tooltip": {
    overflow: "hidden",
    border: "1px solid var(--line)",
    borderRadius: "8px",
    background: "var(--surface)",
    boxShadow: "var(--shadow)",
  },
  "&.cm-editor .cm-tooltip-autocomplete > ul": { fontFamily: MONOSPACE },
  "&.cm-editor .cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
  "&.cm-editor .cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent-wash)",
    color: "var(--accent)",
  },
});

export const THEME = [FRAME, syntaxHighlighting(SYNTAX)];
