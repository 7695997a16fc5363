"""RLE, the format of forums and the wiki, with Golly's extensions."""

import re

from life.errors import LifeError, Message
from life.formats.draft import (
    BLANK,
    NO_SPACES,
    Draft,
    Reading,
    check_comment_count,
    line_at,
    number,
    tagged_lines,
)
from life.formats.runs import (
    RLE_ALPHABET,
    TWO_STATE_ALPHABET,
    UnknownSymbolError,
    read_runs,
    write_runs,
)
from life.geometry import Point, Rect, centred
from life.rules.rule import file_text
from life.tasks import Task
from life.topology import Topology
from life.world import World, has_script

HEADER = re.compile(
    rf"x(?<!\wx){BLANK}={BLANK}(-?[0-9]++){BLANK},?{BLANK}y{BLANK}={BLANK}(-?[0-9]++)",
    re.IGNORECASE,
)
ROW_END = r"[bo][0-9]{0,100}+\$\n?[0-9]{0,100}+[bo]"
"""Where two rows meet, which no sentence has."""

_COMMENT = re.compile(rf"^{BLANK}(#.*)", re.MULTILINE)
_LEADING_COMMENTS = re.compile(r"(?:\s*+#.*+)*+\s*+")
_UP_TO_END_MARK = re.compile(rf"(?:[^!\n]++|\n(?:{BLANK}#.*+)?)*+")
_ANOTHER = re.compile(rf"^[^#\n]*?(?:{HEADER.pattern}|{ROW_END})", re.MULTILINE)
_BARE = re.compile(r"(?:[0-9bo.$A-X\s\u200b]++|[p-y](?=[A-X]))++(?:!|\Z)")
_RULE = re.compile(rf"\s*+,?\s*+rule{BLANK}[=:](.*)", re.IGNORECASE)
# In old files, "#R 10 -5" is a position.
_RULE_COMMENT = re.compile(r"#r\s(.*)|#R\s++([^\s/]*+/\S*+)")
_LINE_WIDTH = 70


def first_data(text: str) -> int:
    """Where the first line that is neither blank nor a comment begins."""
    found = _LEADING_COMMENTS.match(text)
    return found.end() if found else 0


def is_bare(text: str, start: int) -> bool:
    """Whether RLE with no header begins here, and not a word such as "bob" or "OK!"."""
    found = _BARE.match(text, start)
    if not (found and re.search("[boA-X]", data := found[0])):
        return False
    return "$" in data or bool(re.search(r"[0-9][bo]|[0-9][.A-X][.A-X]?!|^[bo]++!", data))


def read(text: str, draft: Draft) -> Task[Reading]:
    start = first_data(text)
    notation, size = "", (0, 0)
    if header := HEADER.match(text, start):
        size = number(header[1]), number(header[2])
        notation, start = _rule_after(text, header.end())

    body = _UP_TO_END_MARK.match(text, start)
    end = body.end() if body else start
    yield 0
    rest = text[end + 1 :]
    rest, scripts = _scripts_commented(rest) if "[[" in rest else (rest, [])
    if another := _ANOTHER.search(rest):  # The other comments may be that pattern's.
        rest = "".join(lines for at, lines in scripts if at < another.start())
    position, comment_notation = _read_comments(text[: end + 1] + rest, end, draft)
    draft.set_notation(notation or comment_notation)
    left, top = position or _default_position(size, draft.topology)

    yield 0
    # Comments become empty lines, so that lines keep their numbers.
    data = text[start:end]
    data = _COMMENT.sub("", data) if "#" in data else data
    compact = data.translate(NO_SPACES)
    yield 0
    two_state = draft.rule.states == 2
    if two_state and not re.search("[^0-9BObo$]", compact) and "o" in compact.lower():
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

    reading = draft.finish(root, "rle", (left, top))
    bounds = reading.world.pattern.bounds
    if end == len(text) and (bounds.bottom if bounds else top) < top + size[1]:
        return reading._replace(notices=(*reading.notices, Message("notice.rleShort")))
    if another:
        return reading._replace(notices=(*reading.notices, Message("notice.several")))
    return reading


def _scripts_commented(text: str) -> tuple[str, list[tuple[int, str]]]:
    """After the cells, a script needs no `#C`. Gives it that, and says where each part starts."""
    from life.notes.script import SECTION

    result, at, scripts = "", 0, []
    for found in SECTION.finditer(text):
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        lines = re.sub(rf"\n(?!{BLANK}#)", "\n#C ", found[0])
        result += text[at : found.start()] + "\n#C " * (not before.lstrip().startswith("#"))
        scripts.append((len(result), f"\n#C {lines}"))
        result, at = result + lines, found.end()
    return result + text[at:], scripts


def _rule_after(text: str, position: int) -> tuple[str, int]:
    """The header's rule, and where the data starts: on the same line, if line breaks were lost."""
    found = _RULE.match(text, position)
    if not found:
        return "", position + text.startswith(",", position)
    notation = found[1]
    if "$" in notation or "!" in notation:
        notation = "".join(re.findall(r"\A\s*+\S++", notation))
    return notation.strip().rstrip(","), found.start(1) + len(notation)


def _read_comments(text: str, end: int, draft: Draft) -> tuple[Point | None, str]:
    """Fill in the draft. Returns the position and the rule that comments before `end` give."""
    position, notation = None, ""
    for count, found in enumerate(_COMMENT.finditer(text) if "#" in text else ()):
        check_comment_count(count)
        line = found[1].rstrip()
        if found.start() > end:
            draft.add_tagged(line)
        elif line.startswith("#CXRLE"):
            for key, value in re.findall(r"\b(Pos|Gen)\s*=\s*([^A-Z]*)", line):
                if key == "Gen" and re.fullmatch(r"[0-9]+\s*", value):
                    draft.generation = number(value.strip())
                elif key == "Pos" and (
                    at := re.fullmatch(r"(-?[0-9]+)\s*,\s*(-?[0-9]+)\s*", value)
                ):
                    position = number(at[1]), number(at[2])
                else:
                    raise LifeError("rle.extended", line=line_at(text, found.start()), text=line)
        elif rule := _RULE_COMMENT.fullmatch(line):
            notation = (rule[1] or rule[2]).strip()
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
    if has_script(world):
        from life.formats.scripts import posted

        world = posted(world, (x, y), keeps_position=True)
    lines = tagged_lines(world)
    if world.generation or (data and (x, y) != _default_position((width, height), world.topology)):
        generation = f" Gen={world.generation}" if world.generation else ""
        lines.insert(0, f"#CXRLE Pos={x},{y}{generation}")
    lines.append(f"x = {width}, y = {height}, rule = {world.notation}")
    # Lines break only between runs, and one run can be longer than a line.
    lines += re.findall(rf".{{0,{_LINE_WIDTH - 1}}}[^0-9p-y]|[0-9p-y]+.", data + "!")
    # This is where Golly 5 and LifeViewer look for a pattern's own rule file.
    return "\n".join([*lines, file_text(world.rule)])
