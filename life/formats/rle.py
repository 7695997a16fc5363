"""RLE, the format of forums and the wiki, with Golly's extensions."""

import re
from collections.abc import Iterator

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
    LONE_PREFIXES,
    RLE_ALPHABET,
    TWO_STATE_ALPHABET,
    UnknownSymbolError,
    read_runs,
    write_runs,
)
from life.formats.stretches import contains, joined_lines, letters_end, run_end, search, substituted
from life.geometry import Point, Rect, centred
from life.pattern import Pattern
from life.quadtree.nodes import Node
from life.rules.rule import file_text
from life.tasks import Task
from life.topology import Topology
from life.world import World, has_script

HEADER = re.compile(
    rf"x(?<!\wx){BLANK}={BLANK}([-+]?[0-9]++){BLANK}[,;]?{BLANK}y{BLANK}={BLANK}([-+]?[0-9]++)",
    re.IGNORECASE,
)
FIELDS = rf"(?:{BLANK}[,;]?{BLANK}(?!rule)[a-z]++{BLANK}={BLANK}[-+]?[0-9]++(?![^\s,;]))*+"
"""Numbers that other programs add to the header, such as `h = -1, v = 0`."""
ROW_END = r"[bo][0-9]{0,100}+\$\n?[0-9]{0,100}+[bo]"
"""Where two rows meet, which no sentence has."""

_COMMENT = re.compile(rf"^{BLANK}(#.*)", re.MULTILINE)
_LEADING_COMMENTS = re.compile(r"(?:\s*+#.*+)*+\s*+")
_UP_TO_END_MARK = re.compile(rf"(?:[^!\n]++|\n(?:{BLANK}#.*+)?)*+")
_ANOTHER = re.compile(rf"^[^#\n]*?(?:{HEADER.pattern}|{ROW_END})", re.MULTILINE)
_BARE = re.compile(r"(?:[0-9bo.$A-X\s\u200b]++|[p-y](?=[A-X]))++")
_FIELDS = re.compile(rf"{FIELDS}{BLANK}[,;]?", re.IGNORECASE)
_RULE = re.compile(rf"(?:\s*+,?\s*+|([^\n$!]{{0,200}}?)\b)rule\b{BLANK}[=:]?(.*)", re.IGNORECASE)
_RUNS = re.compile(r"(?:[0-9bo.A-Xx-z \t]|[p-w](?=[A-X]))*+(?:[$!\n]|\Z)")
_SHORT_WORD = re.compile(r"(?<=\s)\S{1,40}+(?!\S)")
# In old files, "#R 10 -5" is a position.
_RULE_COMMENT = re.compile(r"#r\s(.*)|#(?:RULE\s|R\s|r(?=[BS0-9]))\s*+([^\s/]*+/\S*+)")
_LINE_WIDTH = 70
# Lines break only between runs, and one run can be longer than a line.
_LINE = re.compile(rf".{{0,{_LINE_WIDTH - 1}}}[^0-9p-y]|[0-9p-y]+.")
_PART = 1 << 16


def first_data(text: str) -> Task[int]:
    """Where the first line that is neither blank nor a comment begins."""
    return run_end(_LEADING_COMMENTS, text)


def is_bare(text: str, start: int) -> Task[bool]:
    """Whether RLE with no header begins here, and not a word such as "bob" or "OK!"."""
    end = yield from letters_end(_BARE, text, start)
    if text[end : end + 1] not in ("!", "") or not re.search(
        "[boA-X]", data := text[start : end + 1]
    ):
        return False
    if "$" in data or ("!" in data and re.match(r"\s*+#[CNOr]", text)):
        return True
    return bool(re.search(r"[0-9][bo]|[0-9][.A-X][.A-X]?!|^[bo]++!", data))


def read(text: str, draft: Draft) -> Task[Reading]:
    start = yield from first_data(text)
    notation, size = "", (0, 0)
    if header := HEADER.match(text, start):
        size = number(header[1]), number(header[2])
        notation, start = _rule_after(text, header.end(), draft)

    end = _end_mark(text, start)
    is_ended, rest = end < len(text), text[end + 1 :]
    yield 0
    data = text[start:end]
    yield 0
    if words := (yield from _words_start(data, is_ended=is_ended)):
        data, is_ended, rest = data[: words - 1], False, text[start + words :]
        end = start + len(data)
        if not rest.startswith("[["):
            draft.skip_words(rest)
    yield 0
    rest, scripts = _scripts_commented(rest) if (yield from contains(rest, "[[")) else (rest, [])
    if another := (yield from search(_ANOTHER, rest)):  # The other comments may be that pattern's.
        rest = "".join(lines for at, lines in scripts if at < another.start())
    head = _without_plain_rows(text, end)
    position, comment_notation = yield from _read_comments(head + rest, len(head) - 1, draft)
    if notation:
        yield from draft.set_notation(notation)
    else:
        yield from draft.set_notation_in_comment(comment_notation, comment_notation)
    left, top = position or _default_position(size, draft.topology)

    yield 0
    # Comments become empty lines, so that lines keep their numbers.
    data = (yield from substituted(_COMMENT, "", data)) if "#" in data else data
    yield 0
    data = data.rstrip().rstrip("0123456789") if is_ended else data  # Golly passes over "2!".
    root = yield from _read_cells(data, (left, top), line_at(text, start), draft)

    reading = yield from draft.finish(root, "rle", (left, top))
    pattern, doubts = reading.world.pattern, []
    # One line with no header is typed, and its "!" is often left out.
    if not is_ended and (header or "\n" in data.strip()):
        doubts = [] if _fills(pattern, Rect(left, top, *size)) else ["notice.rleShort"]
    elif not (re.search(r"\S", data) or (header and min(size) == 0) or has_script(reading.world)):
        doubts = ["notice.noCells"]
    keys = doubts + ["notice.several"] * bool(another)
    return reading._replace(notices=(*reading.notices, *map(Message, keys)))


def _end_mark(text: str, start: int) -> int:
    """Where the first `!` outside a comment is, or else the text's end."""
    end = text.find("!", start)
    if end < 0:
        return len(text)
    line_start = max(start, text.rfind("\n", start, end))
    # The expression would crawl through cells that are all on one line.
    found = text.find("#", line_start, end) >= 0 and _UP_TO_END_MARK.match(text, line_start)
    return found.end() if found else end


def _fills(pattern: Pattern, box: Rect) -> bool:
    """Whether the data ends on the last cell that its header has room for."""
    cells = pattern.bounds
    reaches = cells is not None and (cells.right, cells.bottom) == (box.right, box.bottom)
    return reaches and bool(pattern[box.right - 1, box.bottom - 1])


def _words_start(data: str, *, is_ended: bool) -> Task[int | None]:
    """Where words follow a last row that has no `!` of its own. The data stops before any `!`."""
    if "#" in data:
        data = yield from substituted(_COMMENT, lambda found: " " * len(found[0]), data)
    yield 0
    if (last_row := data.rfind("$")) < 0:
        last_row = len(data) - len(data.lstrip())
    has_letter_o, last = "o" in data, len(data.rstrip())
    used = {*"0123456789bo", *map(chr, NO_SPACES)}
    phrase = range(0)  # The last few words of this line, as long as none has a count.
    for found in _SHORT_WORD.finditer(data, last_row + 1):
        word, at, is_last = found[0], found.start(), found.end() == last
        used |= {letter for letter in set(word) - used if data.find(letter, 0, at) >= 0}
        are_states = bool(re.fullmatch(r"(?:[0-9.]|[p-y]?[A-X])++", word))
        first = phrase.start if phrase and data[phrase.stop : at] == " " else at
        phrase = range(first, found.end())
        if re.search("[0-9]", word):
            is_cells, phrase = is_ended or are_states or used.issuperset(word), range(0)
        elif is_last and not is_ended and word.endswith("b") and data[last_row:at].strip() != "$":
            is_cells = False  # Whoever folds rows leaves out their last dead cells. This is "bob".
        else:
            may_be_states = not has_letter_o or (is_last and is_ended)
            is_cells = used.issuperset(word) or (are_states and may_be_states)
        if not is_cells:
            return first
        yield 0
    return None


def _read_cells(data: str, corner: Point, first_line: int, draft: Draft) -> Task[Node]:
    parts, letters = [], set("")
    for start in range(0, len(data), _PART):
        parts.append(data[start : start + _PART].translate(NO_SPACES))
        letters |= _letters_in(parts[-1], letters)
        yield 0
    two_state = draft.rule.states == 2
    if two_state and letters.issubset("BObo") and letters & {"O", "o"}:
        for at, part in enumerate(parts if letters & {"B", "O"} else ()):
            parts[at] = part.lower()
            yield 0
        letters = {"b", "o"}
    if letters.issubset(RLE_ALPHABET):  # With no prefix, each letter is a state.
        draft.highest_state = max([0, *(RLE_ALPHABET[letter] for letter in letters)])
    alphabet = TWO_STATE_ALPHABET if two_state else RLE_ALPHABET
    while True:
        try:
            return (yield from read_runs(parts, alphabet, *corner))
        except UnknownSymbolError as error:
            symbol = error.symbol
        unknown = re.compile(re.escape(symbol) + "(?![A-X])" * (len(symbol) == 1))
        found = yield from search(unknown, data)
        line = first_line + data.count("\n", 0, found.start() if found else 0)
        if symbol not in LONE_PREFIXES:
            raise LifeError("rle.symbol", symbol=symbol, line=line)
        alphabet = alphabet | LONE_PREFIXES
        draft.notices.append(Message("notice.lonePrefix", symbol=symbol, line=line))


def _letters_in(runs: str, known: set[str]) -> set[str]:
    """Those that are not known yet. Dropping the others first is much quicker than a set of all."""
    return set(runs.translate(dict.fromkeys(map(ord, [*"0123456789$", *known]))))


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


def _rule_after(text: str, position: int, draft: Draft) -> tuple[str, int]:
    """The header's rule, and where the data starts: on the same line, if line breaks were lost."""
    fields = _FIELDS.match(text, position)
    position = fields.end() if fields else position
    if found := _RULE.match(text, position):
        if found[1]:
            draft.skip_words(found[1])
        notation = found[2]
        word = "".join(re.findall(r"\A\s*+\S++", notation))
        runs = _RUNS.match(notation, len(word))
        notation = word if runs and runs[0].endswith(("$", "!")) else notation
        return notation.strip().rstrip(",;"), found.start(2) + len(notation)
    line = text[position : position + _LINE_WIDTH * 3].partition("\n")[0]
    if "$" in line or _RUNS.match(line.translate(NO_SPACES)):
        return "", position
    draft.skip_words(line)
    return "", position + len(line)


def _read_comments(text: str, end: int, draft: Draft) -> Task[tuple[Point | None, str]]:
    """Fill in the draft. Returns the position and the rule that comments before `end` give."""
    position, notation = None, ""
    for count, found in enumerate(_comments(text)):
        check_comment_count(count)
        yield 0
        line = found[1].rstrip()
        if found.start() > end:
            draft.add_tagged(line)
        elif line.startswith("#CXRLE"):
            for key, value in re.findall(r"\b(Pos|Gen)\s*=\s*(.*?)(?=\s[A-Za-z]|$)", line):
                if key == "Gen" and re.fullmatch(r"[0-9]+\s*", value):
                    draft.generation = number(value.strip())
                elif key == "Pos" and (
                    at := re.fullmatch(r"([-+]?[0-9]+)\s*,\s*([-+]?[0-9]+)\s*", value)
                ):
                    position = number(at[1]), number(at[2])
                else:
                    raise LifeError("rle.extended", line=line_at(text, found.start()), text=line)
        elif rule := _RULE_COMMENT.fullmatch(line):
            notation = (rule[1] or rule[2]).strip()
        else:
            draft.add_tagged(line)
    return position, notation


def _without_plain_rows(text: str, end: int) -> str:
    """Up to and with `end`, less the whole lines after the last comment, which are slow to copy."""
    first = text.find("\n", text.rfind("#", 0, end) + 1, end)
    if first < 0:
        return text[: end + 1]
    return text[:first] + text[text.rfind("\n", 0, end) : end + 1]


def _comments(text: str) -> Iterator[re.Match[str]]:
    """Only lines with a `#` are tried, as the expression would crawl through all the cells."""
    line_end = 0
    while line_end >= 0 and (mark := text.find("#", line_end)) >= 0:
        if found := _COMMENT.match(text, text.rfind("\n", 0, mark) + 1):
            yield found
        line_end = text.find("\n", mark)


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
    for line in _LINE.finditer(data + "!"):
        lines.append(line[0])
        if len(lines) % 1024 == 0:
            yield 1
    # This is where Golly 5 and LifeViewer look for a pattern's own rule file.
    return (yield from joined_lines(lines)) + file_text(world.rule)
