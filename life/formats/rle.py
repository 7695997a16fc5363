"""RLE, the format of forums and the wiki, with Golly's extensions."""

import re

from life.errors import LifeError, Message
from life.formats.draft import BLANK, NO_SPACES, Draft, Reading, line_at, number, tagged_lines
from life.formats.runs import (
    RLE_ALPHABET,
    TWO_STATE_ALPHABET,
    UnknownSymbolError,
    read_runs,
    write_runs,
)  # fmt: skip
from life.geometry import Point, Rect, centred
from life.tasks import Task
from life.topology import Topology
from life.world import World

HEADER = re.compile(
    rf"\bx{BLANK}={BLANK}(-?[0-9]+){BLANK},?{BLANK}y{BLANK}={BLANK}(-?[0-9]+)", re.IGNORECASE
)
_COMMENT = re.compile(rf"^{BLANK}(#.*)", re.MULTILINE)
_DATA = re.compile(rf"^{BLANK}(?=[^#\s])", re.MULTILINE)
_RULE = re.compile(rf"{BLANK},?{BLANK}rule{BLANK}=(.*)", re.IGNORECASE)
_LINE_WIDTH = 70


def first_data(text: str) -> int:
    """Where the first line that is neither blank nor a comment begins."""
    found = _DATA.search(text)
    return found.end() if found else len(text)


def read(text: str, draft: Draft) -> Task[Reading]:
    start = first_data(text)
    notation, size = "", (0, 0)
    if header := HEADER.match(text, start):
        size = number(header[1]), number(header[2])
        notation, start = _rule_after(text, header.end())

    # Comments become empty lines, so that a "!" in one ends nothing and lines keep their numbers.
    data, end_mark, rest = _COMMENT.sub("", text[start:]).partition("!")
    has_another = bool(HEADER.search(rest))
    position, comment_notation = _read_comments(text[:start] if has_another else text, draft)
    draft.set_notation(notation or comment_notation)
    left, top = position or _default_position(size, draft.topology)

    compact = data.translate(NO_SPACES)
    two_state = draft.rule.states == 2
    if two_state and re.fullmatch(r"[0-9BO$]*", compact):
        compact = compact.lower()
    try:
        root = yield from read_runs(
            compact, TWO_STATE_ALPHABET if two_state else RLE_ALPHABET, left, top
        )
    except UnknownSymbolError as error:
        spelt = re.escape(error.symbol) + "(?![A-X])" * (len(error.symbol) == 1)
        found = re.search(spelt, data)
        line = line_at(text, start) + data.count("\n", 0, found.start() if found else 0)
        raise LifeError("rle.symbol", symbol=error.symbol, line=line) from None

    reading = draft.finish(root, "rle")
    bounds = reading.world.pattern.bounds
    if not end_mark and (bounds.bottom if bounds else top) < top + size[1]:
        return reading._replace(notices=(*reading.notices, Message("notice.rleShort")))
    if has_another:
        return reading._replace(notices=(*reading.notices, Message("notice.several")))
    return reading


def _rule_after(text: str, position: int) -> tuple[str, int]:
    """The header's rule, and where the data starts: on the same line, if line breaks were lost."""
    found = _RULE.match(text, position)
    if not found:
        return "", position + text.startswith(",", position)
    notation = found[1]
    if "$" in notation or "!" in notation:
        notation = "".join(re.findall(r"^\s*\S+", notation))
    return notation.strip().rstrip(","), found.start(1) + len(notation)


def _read_comments(text: str, draft: Draft) -> tuple[Point | None, str]:
    """Fill in the draft. Returns the position and the rule that the comments give, if any."""
    position, notation = None, ""
    for found in _COMMENT.finditer(text):
        line = found[1].rstrip()
        if line.startswith("#CXRLE"):
            for key, value in re.findall(r"\b(Pos|Gen)\s*=\s*([^A-Z]*)", line):
                if key == "Gen" and re.fullmatch(r"[0-9]+\s*", value):
                    draft.generation = number(value.strip())
                elif key == "Pos" and (
                    at := re.fullmatch(r"(-?[0-9]+)\s*,\s*(-?[0-9]+)\s*", value)
                ):
                    position = number(at[1]), number(at[2])
                else:
                    raise LifeError("rle.extended", line=line_at(text, found.start()), text=line)
        elif re.match(r"#r\s", line):
            notation = line[2:].strip()
        else:
            draft.add_tagged(line)
    return position, notation


def _default_position(size: tuple[int, int], topology: Topology) -> Point:
    """Where Golly puts data that has no `Pos=`."""
    if topology.is_infinite_plane:
        return 0, 0
    if min(size) > 0 and topology.rect.covers(centred(*size)):
        return centred(*size)[:2]
    return centred(topology.width, topology.height)[:2]


def write(world: World) -> Task[str]:
    data = yield from write_runs(world.pattern, two_state=world.rule.states == 2)
    x, y, width, height = world.pattern.bounds or Rect(0, 0, 0, 0)
    lines = tagged_lines(world)
    if world.generation or (data and (x, y) != _default_position((width, height), world.topology)):
        generation = f" Gen={world.generation}" if world.generation else ""
        lines.insert(0, f"#CXRLE Pos={x},{y}{generation}")
    lines.append(f"x = {width}, y = {height}, rule = {world.notation}")
    # Lines break only between runs, and one run can be longer than a line.
    lines += re.findall(rf".{{0,{_LINE_WIDTH - 1}}}[^0-9p-y]|[0-9p-y]+.", data + "!")
    return "\n".join(lines) + "\n"
