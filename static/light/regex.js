// Python's regular expressions for life/app/light/regex.py, as far as first light's modules use them.

const [IGNORECASE, MULTILINE] = [2, 8];
const END = "(?![^])";
/** An escape, a class, or a possessive repeat, which only saves time where we use one. */
const PIECE = /\\.|\[(?:\\.|[^\]])*\]|[*+?}]\+|\(\?P</gs;
/** @type {Record<string, string>} */
const SPELLINGS = { "\\A": "(?<![^])", "\\Z": END, "(?P<": "(?<" };

/** @type {Map<string, RegExp>} */
const compiled = new Map();

/**
 * @param {string} pattern
 * @param {number} flags
 * @param {string} how
 */
function compile(pattern, flags, how) {
  const [, inline, rest = ""] = /^(?:\(\?([im])\))?(.*)/s.exec(pattern) ?? [];
  const source = rest.replace(
    PIECE,
    (piece) => SPELLINGS[piece] ?? piece.replace(/^([*+?}])\+$/, "$1"),
  );
  const letters = [
    flags & IGNORECASE || inline === "i" ? "i" : "",
    flags & MULTILINE || inline === "m" ? "m" : "",
    how.endsWith("match") ? "y" : "g",
  ];
  return new RegExp(how === "fullmatch" ? `(?:${source})${END}` : source, `du${letters.join("")}`);
}

/** @param {string} request */
export function findMatches(request) {
  /** @type {[string, number, string, string, number]} */
  const [pattern, flags, how, text, start] = JSON.parse(request);
  const key = `${how} ${flags} ${pattern}`;
  const expression = compiled.get(key) ?? compile(pattern, flags, how);
  compiled.set(key, expression);
  // Python counts an emoji as one letter, and JavaScript as two.
  const hasPairs = /[^\0-\uffff]/u.test(text);
  /** @param {number} at */
  const counted = (at) => (hasPairs ? [...text.slice(0, at)].length : at);
  expression.lastIndex = hasPairs ? [...text].slice(0, start).join("").length : start;

  if (how === "split") return JSON.stringify(text.split(expression));
  const isOne = !how.startsWith("find");
  const matches = isOne
    ? [expression.exec(text)].filter((it) => !!it)
    : [...text.matchAll(expression)];
  return JSON.stringify(
    matches.map((found) => {
      const groups = [...found];
      if (how === "findall") {
        const texts = groups.map((group) => group ?? "");
        return texts.length > 2 ? texts.slice(1) : texts.at(-1);
      }
      const starts = found.indices?.map((span) => (span ? counted(span[0]) : -1));
      const named = Object.entries(found.groups ?? {}).map(([name, it]) => [name, it ?? null]);
      return [counted(found.index + found[0].length), groups, starts, Object.fromEntries(named)];
    }),
  );
}
