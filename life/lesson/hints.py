"""Says what to write instead, where Python's own message would leave a learner at a loss."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from life.lesson.scanning import masked, statements
from life.lesson.solution import Problem

_PYTHON_2_SYNTAX = {
    r"\bprint(?=\s+[^\s(=])": "print(…)",
    r"<>": "!=",
    r"\bexcept [\w.]+, ?[a-z]\w*": "except … as …",
    r"\braise \w+,": "raise …(…)",
    r"\blambda ?\(": "lambda pair:",
}
_PYTHON_2_NAMES = {
    "xrange": "range",
    "raw_input": "input",
    "long": "int",
    "unicode": "str",
    "basestring": "str",
    "iteritems": "items",
    "iterkeys": "keys",
    "itervalues": "values",
    "has_key": "in",
    "izip": "zip",
    "imap": "map",
    "ifilter": "filter",
    "maxint": "maxsize",
}
_TYPOGRAPHY = {
    "[\u201c\u201d\u201e\u00ab\u00bb]": '"',
    "[\u2018\u2019\u201a]": "'",
    "[\u2010-\u2014\u2212]": "-",
    "\u2264": "<=",
    "\u2265": ">=",
    "\u2260": "!=",
    "\u00d7": "*",
    "\u2026": "...",
}
_TAKES_ONE = re.compile(r"def\s+(?!__)\w+\s*\(\s*(self\s*,\s*)?(?!self\b)\w[^,()]*\)")
_UNKNOWN_NAME = re.compile(r"(?:NameError: name|has no attribute|cannot import name) '(\w+)'")
_UNKNOWN_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)")


class Hint(NamedTuple):
    """The catalogue's `learn.hint.<kind>`, about the text `found` on the line."""

    kind: str
    line: int
    found: str = ""
    instead: str = ""


def hint_for(problem: Problem, source: str, name: str) -> Hint | None:
    """`name` is that of the function which was looked for."""
    if problem.kind == "no-function":
        return _misnamed(source, name)
    if not problem.line:
        return None
    if problem.kind == "syntax-error":
        is_indent = (problem.error or "").startswith(("IndentationError", "TabError"))
        return Hint("indent", problem.line) if is_indent else _misspelt(source, problem.line)
    if module := _UNKNOWN_MODULE.match(problem.error or ""):
        return Hint("module", problem.line, module[1])
    unknown = _UNKNOWN_NAME.search(problem.error or "")
    if unknown and unknown[1] in _PYTHON_2_NAMES:
        return Hint("python-2", problem.line, unknown[1], _PYTHON_2_NAMES[unknown[1]])
    return None


def _misspelt(source: str, line: int) -> Hint | None:
    code = "".join(masked(source).split("\n")[line - 1 : line])
    for kind, table in (("typography", _TYPOGRAPHY), ("python-2", _PYTHON_2_SYNTAX)):
        for pattern, instead in table.items():
            if found := re.search(pattern, code):
                return Hint(kind, line, found[0], instead)
    if unseen := [it for it in code if not it.isprintable() and it != "\t"]:
        return Hint("unseen", line, f"U+{ord(unseen[0]):04X}")
    return None


def _misnamed(source: str, name: str) -> Hint | None:
    functions: dict[str, int] = {}
    takers = set()
    owner = None
    for line, _, code in statements(source):
        if found := re.match(r"class\s+(\w+)", code):
            owner = Hint("class-name", line, found[1], "Solution")
        elif found := re.match(r"def\s+(\w+)\s*\(\s*(self\b)?", code):
            if found[1] != name:
                functions.setdefault(found[1], line)
                if _TAKES_ONE.match(code):
                    takers.add(found[1])
            elif found[2] and owner and owner.found != owner.instead:
                return owner
            else:
                return Hint("nested", line, name)

    def plain(text: str) -> str:
        return text.replace("_", "").casefold()

    spellings = {plain(function): function for function in functions}
    # The only function may have any name, if a board is all that it takes.
    is_only = len(spellings) == len(takers) == 1
    close = get_close_matches(plain(name), spellings, 1, 0 if is_only else 0.7)
    if not close:
        return None
    nearest = spellings[close[0]]
    looks_the_same = len(nearest) == len(name) and name.isascii() and not nearest.isascii()
    return Hint("alphabet" if looks_the_same else "name", functions[nearest], nearest, name)
