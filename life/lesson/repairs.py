"""Undoes the damage that copying does to code, where it has only one reading.

Every line keeps its number, so that errors and the stepper point into the learner's own text.
"""

import re
import unicodedata
from typing import NamedTuple, TypeAlias

from life.lesson.indents import only_reading
from life.lesson.scanning import masked, parsed, statements

_FENCE = re.compile(r"(?:`{3,}|^[ \t]*~{3,})(?:([\w+-]+)(?=[ \t]*$))?", re.M)
_DEFINITION = re.compile(r"^[ \t]*(def \w+ ?\(|class \w+[(:]|(from \S+ )?import [\w, .*]+$)", re.M)
_PYTHON = re.compile(r"i?py\w*", re.I)
_PROMPT = re.compile(r"(>>>|\.\.\.)( |$)")
_BLANK_BRAILLE = "\u2800"
"""Chats that drop spaces keep this, so people indent with it."""


class Repair(NamedTuple):
    """The catalogue's `learn.repair.<kind>` says what was done on the line."""

    kind: str
    line: int


_Repaired: TypeAlias = tuple[str, list[Repair]]


def repaired(source: str) -> _Repaired:
    source, repairs = _plain_characters(re.sub(r"\r\n?", "\n", source))
    source, fences = _unfenced(source)  # Even in code that parses, as `~~~python` does.
    repairs += fences
    for step in (_without_prompts, _without_magics, _reindented):
        if parsed(source):
            break
        source, more = step(source)
        repairs += more
    return source, repairs


def _plain_characters(source: str) -> _Repaired:
    """Even in code that parses: newer Pythons take some invisible characters for letters."""
    source = source.removeprefix("\ufeff")
    lines, repairs = source.split("\n"), []
    for index, code in enumerate(masked(source).split("\n")):
        letters = list(lines[index])
        for odd in re.finditer(r"[^\0-\x7f]", code):
            category = unicodedata.category(odd[0])
            if category == "Zs" or odd[0] == _BLANK_BRAILLE:
                letters[odd.start()] = " "
                repairs.append(Repair("spaces", index + 1))
            elif category == "Cf":
                letters[odd.start()] = ""
                repairs.append(Repair("invisible", index + 1))
        lines[index] = "".join(letters)
    return "\n".join(lines), repairs


def _unfenced(source: str) -> _Repaired:
    """Keeps the Python in Markdown, and blanks the words round it."""
    fences = list(_FENCE.finditer(masked(source)))
    if not fences:
        return source, []
    starts = [0, *(fence.end() for fence in fences)]
    ends = [*(fence.start() for fence in fences), len(source)]
    pieces = [source[start:end] for start, end in zip(starts, ends, strict=True)]
    labels = ["", *(fence[1] or "" for fence in fences)]
    # The copy may have begun below the opening fence.
    begins_inside = len(fences) % 2 == 1 and not labels[1] and bool(_DEFINITION.search(pieces[0]))
    # Where Python is labelled, a block that is not may be its output.
    has_labels = any(map(_PYTHON.fullmatch, labels))
    kept = []
    for index, (piece, label) in enumerate(zip(pieces, labels, strict=True)):
        is_inside = (index % 2 == 1) != begins_inside
        is_python = _PYTHON.fullmatch(label) if label else not has_labels or parsed(piece)
        is_kept = (is_inside and is_python) or _DEFINITION.search(piece)
        kept.append(piece if is_kept else re.sub(".", "", piece))
    lines = (source.count("\n", 0, fence.start()) + 1 for fence in fences)
    return "".join(kept), [Repair("fence", line) for line in lines]


def _without_prompts(source: str) -> _Repaired:
    """Keeps what was typed at Python's prompt, and blanks its answers."""
    # Some shells show no `...`, and then the lines of a block cannot be told from answers.
    is_session = re.search(r"^>>> .*\n\.\.\. ", masked(source), re.M)
    if not is_session or _DEFINITION.search(source):  # Or not all the code was typed there.
        return source, []
    prompts = [_PROMPT.match(line) for line in source.split("\n")]
    typed = (it.string[it.end() :] if it else "" for it in prompts)
    return "\n".join(typed), [Repair("prompt", line) for line, it in enumerate(prompts, 1) if it]


def _without_magics(source: str) -> _Repaired:
    """A notebook's `%time` and `!pip` are not Python."""
    lines, repairs = source.split("\n"), []
    for line, indent, code in statements(source):
        # Indented, `% width` is rather the end of a line that was too long for its page.
        if re.match(r"(%%?|!) ?[a-z]{2}", code) and not (indent and code[0] == "%"):
            lines[line - 1] = indent and f"{indent}pass"
            repairs.append(Repair("magic", line))
    return "\n".join(lines), repairs


def _reindented(source: str) -> _Repaired:
    found = list(statements(source))
    if not (reading := only_reading(found)):
        return source, []
    lines = source.split("\n")
    for statement, depth in zip(found, reading.depths, strict=True):
        lines[statement.line - 1] = "    " * depth + lines[statement.line - 1].lstrip()
    repairs = [Repair("indent", line) for line in reading.moved]
    if any(" " in statement.indent for statement in found):
        repairs += [Repair("tabs", it.line) for it in found if "\t" in it.indent]
    return "\n".join(lines), repairs
