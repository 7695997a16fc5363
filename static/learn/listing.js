// Python to read, with one line lit.
import { make } from "../dom.js";
import { setNumbers } from "./grid.js";

const KEYWORDS =
  "and|as|break|class|continue|def|elif|else|except|for|from|if|import|in|is|lambda|not|or|pass|" +
  "raise|return|try|while|with|yield";
const TOKEN = new RegExp(
  `(?<comment>#.*|""".*?""")|(?<string>"[^"]*"|'[^']*')|(?<keyword>\\b(?:${KEYWORDS})\\b)|` +
    "(?<number>\\b(?:\\d+|None|True|False)\\b)|(?<name>(?<=def |class )\\w+)|\\w+|.",
  "gs",
);
const MOST_LINES = 2000;
const LONGEST_LINE = 400;

/** @param {string} code */
function coloured(code) {
  return [...code.matchAll(TOKEN)].map(({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? make("span", { className: kind }, text) : text;
  });
}

export class Listing {
  #host;
  #firstLine = 1;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    host.tabIndex = 0;
    new ResizeObserver(() => this.#reveal()).observe(host);
  }

  /**
   * @param {string} source
   * @param {number} firstLine
   */
  show(source, firstLine) {
    this.#firstLine = firstLine;
    const lines = source.split("\n", MOST_LINES).map((text, index) => {
      const line = text.replaceAll("\t", "    ").slice(0, LONGEST_LINE);
      const code = make("code", {}, ...coloured(line.trimStart()));
      code.normalize();
      setNumbers(code, { indent: line.length - line.trimStart().length });
      return make(
        "div",
        {},
        make("span", { className: "line-number" }, String(firstLine + index)),
        code,
      );
    });
    this.#host.replaceChildren(...lines);
  }

  /** @param {number} number */
  light(number) {
    this.#host.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#host.children[number - this.#firstLine]?.setAttribute("aria-current", "step");
    this.#reveal();
  }

  /** The code stays still while the lit line is in sight. */
  #reveal() {
    const host = this.#host;
    const line = host.querySelector("[aria-current]");
    if (!(line instanceof HTMLElement)) return;
    const margin = Math.min(48, (host.clientHeight - line.offsetHeight) / 4);
    const above = line.offsetTop - host.scrollTop;
    if (above < margin || above + line.offsetHeight > host.clientHeight - margin) {
      host.scrollTop = line.offsetTop - (host.clientHeight - line.offsetHeight) / 2;
    }
  }
}
