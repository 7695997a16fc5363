"""The one entry point for input: recognises what it was given, by content alone."""

import re
from collections.abc import Callable
from typing import TypeAlias

from life import limits
from life.errors import LifeError, Message
from life.formats import apgcode, link, macrocell, matrix, plaintext, prose, rle, rule_files
from life.formats.draft import BLANK, Draft, Reading
from life.formats.stretches import contains, letters_end, search, stretches
from life.formats.text import decoding
from life.geometry import Point
from life.quadtree.memos import in_slices
from life.rules.rule import Rule
from life.tasks import Task, stage
from life.world import has_script

_Reader: TypeAlias = Callable[[str, Draft], Task[Reading]]
_Found: TypeAlias = tuple[_Reader, str]
"""A reader, and the part of the text that it is to read."""


def _read_lif(text: str, draft: Draft) -> Task[Reading]:
    from life.formats import lif  # The page starts sooner without the rare formats.

    return lif.read(text, draft)


def _read_mcell(text: str, draft: Draft) -> Task[Reading]:
    from life.formats import mcell

    return mcell.read(text, draft)


_SIGNATURES: list[tuple[re.Pattern[str], _Reader]] = [
    (re.compile(r"\[M2\]"), macrocell.read),
    (re.compile(r"#MCell", re.IGNORECASE), _read_mcell),
    (re.compile(r"#Life\s*+1\.0[0-9]", re.IGNORECASE), _read_lif),
    (re.compile(r"(?:x[spq]|yl)[0-9]++_\S*+\s*+$"), apgcode.read),
    (re.compile(rf"[^\s#!]{{0,2000}}?{apgcode.ADDRESS.pattern}\S*+\s*+$"), apgcode.read),
]
_SPACES = re.compile(r"\s*+")
_EXCLAIMED = re.compile(r"\s*+!(?!\[)")
_BLOCKS = re.compile(rf"^{BLANK}#P(?![A-Za-z])", re.MULTILINE)
# Dots and letters that RLE has too, but with "$" for a gap, as it cannot be a row's end here.
_GAPS = re.compile(r"(?=[^.]*+\.)(?=\s*+\S.*+\n\s*+\S|[^$]*+(?s:.*?)\$\$)")
_ROWS_WITH_GAPS = re.compile(r"[.$oO\s]++")
_OLD_RULE = re.compile(rf"^{BLANK}(?:n_states{BLANK}:|(num_states){BLANK}=)", re.MULTILINE)
_ONLY_CELLS = re.compile(r"[01,;\[\] \t\n]*+")
_SCRIPT = re.compile(r'\[\[\s++(?:(?!TRUE|FALSE)[A-Z]++\s|"[^01])')
_FEW_LINES = 4096
_WEB_PAGE = re.compile(r"<(?:!doctype|html|head|body|\?xml)", re.IGNORECASE)
_RULE_IN_PROSE = re.compile(r"\brule\b|\bB[0-9][\w-]{0,60}/S", re.IGNORECASE)


class RuleFileAloneError(LifeError):
    """The text has a rule file and no pattern."""

    def __init__(self, rule: Rule) -> None:
        super().__init__("file.ruleAlone", rule=rule)
        self.rule = rule


def read(
    source: str | bytes,
    notation: str | None = None,
    rules: rule_files.Finder = rule_files.no_files,
) -> Task[Reading]:
    """Read a file's content, pasted text or a link. `notation` overrides the rule that it names.

    A rule file in the text itself comes before those that `rules` finds.
    """
    text = yield from decoding(source)
    yield 0
    if (yield from contains(text, "@RULE")) and not link.fragment_in(text):
        return (yield from _read_with_rule_files(text, notation, rules))
    return (yield from _read_pattern(text, Draft(notation, rules)))


def _read_with_rule_files(
    text: str, notation: str | None, rules: rule_files.Finder
) -> Task[Reading]:
    from life.formats import enclosed

    text, files = yield from enclosed.take_out(text)
    used: dict[str, Rule] = {}

    def find(name: str) -> Rule | None:
        if name not in used and (found := rule_files.pick(name, files)):
            used[name] = found[1].rule()
        return used.get(name) or rules(name)

    try:
        result = yield from _read_pattern(text, Draft(notation, find))
    except LifeError as error:
        if files and error.message.key in ("error.file.empty", "error.file.unrecognised"):
            rule = yield from stage(in_slices(next(iter(files.values())).rule), 0, 0)
            raise RuleFileAloneError(rule) from None
        raise
    if used or not files or notation:
        return result._replace(brought_rule=result.brought_rule or bool(used))
    unused = Message("notice.ruleUnused", file=next(iter(files)), rule=result.world.rule)
    return result._replace(notices=(*result.notices, unused))


def _read_pattern(text: str, draft: Draft) -> Task[Reading]:
    if (first := (yield from letters_end(_SPACES, text))) == len(text):
        raise LifeError("file.empty")
    if _WEB_PAGE.match(text, first):
        raise LifeError("file.html")
    whole = text
    reader = yield from _reader_for(text)
    if not reader and (yield from _is_bare_matrix(text)):
        reader = matrix.read
    if not reader:
        message = yield from prose.without_buttons((yield from prose.unquoted(text)))
        reader, text = yield from _search(message, draft)
        if (
            reader is rle.read
            and not rle.HEADER.match(text, (yield from rle.first_data(text)))
            and draft.forced_notation is None
            and (yield from search(_RULE_IN_PROSE, message))
        ):
            draft.notices.append(Message("notice.ruleInProse"))
    yield 0
    reading = yield from reader(text, draft)
    yield 1
    if reading.format in ("link", "apgcode"):
        if (yield from _has_more_than_link(whole)):
            reading = _noting(reading, "notice.several")
    elif (yield from stage(_has_script_outside(whole, reading), 1, 1)):
        reading = _noting(reading, "notice.scriptOutside")
    if reading.corner and has_script(reading.world):
        return (yield from _with_script(reading, reading.corner))
    return reading


def _noting(reading: Reading, key: str) -> Reading:
    others = [notice for notice in reading.notices if notice.key != key]
    return reading._replace(notices=(*others, Message(key)))


def _has_script_outside(text: str, reading: Reading) -> Task[bool]:
    if not ((yield from contains(text, "[[")) and (count := (yield from _scripts_in(text)))):
        return False
    return count > (yield from _scripts_in("\n".join(reading.world.comments)))


def _scripts_in(text: str) -> Task[int]:
    count = 0
    for start, end in stretches(text):
        # The word that shows it to be a script may be on a later line.
        count += sum(it.start() < end for it in _SCRIPT.finditer(text, start, end + _FEW_LINES))
        yield 0
    return count


def _has_more_than_link(text: str) -> Task[bool]:
    # A hand-written link can have spaces and line ends up to its "!".
    rest = re.sub(r"#(?:b[0-9]++=|(?:rle|rule|name|play)=[^!]*+)\S*+", "", text, count=1)
    if (yield from prose.has_rows(rest)):
        return True
    return len(re.findall(r"\b[01]\b", rest)) > 3 and (yield from _is_matrix(rest))


def check_whole(reading: Reading) -> None:
    """Refuse what may be cut short or has nothing to show, for a caller that will then ask."""
    keys, world = {notice.key for notice in reading.notices}, reading.world
    if keys & {"notice.rleShort", "notice.linkShort"}:
        raise LifeError("doubt.cut")
    if "notice.noCells" in keys or not (
        world.pattern or has_script(world) or reading.format == "link"
    ):
        raise LifeError("doubt.noCells")


def _with_script(reading: Reading, corner: Point) -> Task[Reading]:
    from life.formats import scripts

    return scripts.opened(reading, corner)


def _reader_for(text: str) -> Task[_Reader | None]:
    """The reader for a text that is a pattern from its first line."""
    if link.fragment_in(text):
        return link.read
    first = yield from letters_end(_SPACES, text)
    for signature, reader in _SIGNATURES:
        if signature.match(text, first):
            return reader
    if _EXCLAIMED.match(text, first):
        return plaintext.read if (yield from plaintext.is_under_comments(text)) else None
    start = yield from rle.first_data(text)
    if rle.HEADER.match(text, start):
        return None if (yield from prose.is_talk_of_header(text, start)) else rle.read
    if (yield from plaintext.looks_like(text, start)):
        has_blocks = "#" in text and (yield from search(_BLOCKS, text))
        return _read_lif if has_blocks else plaintext.read
    is_drawn = "$" in text and (yield from letters_end(_ROWS_WITH_GAPS, text)) == len(text)
    if is_drawn and _GAPS.match(text):
        return plaintext.read
    return rle.read if (yield from rle.is_bare(text, start)) else None


def _is_bare_matrix(text: str) -> Task[bool]:
    """Text with no words needs no search, each step of which would crawl through all of it."""
    has_only_cells = (yield from letters_end(_ONLY_CELLS, text)) == len(text)
    return has_only_cells and (yield from matrix.looks_like(text))


def _search(text: str, draft: Draft) -> Task[_Found]:
    """Look inside a message, for the surest signs of a pattern first."""
    if in_block := (yield from _search_blocks(text, draft)):
        return in_block
    if reader := (yield from _reader_for(text)):
        return reader, text
    for find in (prose.from_format_line, prose.from_header):
        if found := (yield from _first_readable([(yield from find(text))])):
            return found
    if found := (yield from _first_readable((yield from prose.links(text, in_comments=False)))):
        return found
    if runs := (yield from prose.bare_rle(text)):
        return rle.read, runs
    if old := (yield from search(_OLD_RULE, text)):
        raise LifeError("file.oldRule", section="@TREE" if old[1] else "@TABLE")
    if re.match(r"\s*+#(?:Life\b|P )", text):
        return _read_lif, text
    if (yield from matrix.looks_like(text)):
        return matrix.read, text
    return (yield from _last_resort(text))


def _first_readable(patterns: list[str]) -> Task[_Found | None]:
    for pattern in filter(None, patterns):
        yield 0
        if reader := (yield from _reader_for(pattern)):
            return reader, pattern
    return None


def _last_resort(text: str) -> Task[_Found]:
    from life.formats import drawing

    if found := (yield from _first_readable((yield from prose.links(text, in_comments=True)))):
        return found
    # Under comments such as plaintext's, its reader names what is wrong with the rows.
    if _EXCLAIMED.match(text) or (yield from drawing.spellings(text)):
        return plaintext.read, text
    if (named := (yield from prose.from_format_line(text))).lstrip().startswith("!"):
        return plaintext.read, named
    if (yield from prose.has_more_blocks(text)):
        raise LifeError("limit.codeBlocks", limit=limits.CODE_BLOCKS)
    raise LifeError("file.address" if re.match(r"\s*+https?://", text) else "file.unrecognised")


def _is_matrix(text: str) -> Task[bool]:
    return (yield from matrix.looks_like(text)) and not (yield from search(_OLD_RULE, text))


def _search_blocks(text: str, draft: Draft) -> Task[_Found | None]:
    first: tuple[_Reader, int, int] | None = None
    has_header = (yield from prose.rle_header(text)) is not None
    for start, end in (yield from prose.code_blocks(text)):
        yield 0
        block = text[start:end].strip()
        # A snippet in a sentence, such as `o` or `2o$2o!`, only talks about the real pattern.
        is_word = not any(mark in block for mark in "\n$!,=_")
        is_quoted = text.endswith("`", 0, start) and not text.endswith("```", 0, start)
        if is_word or (is_quoted and has_header and not (yield from search(rle.HEADER, block))):
            continue
        reader = yield from _reader_for(block)
        if reader or (yield from _is_matrix(block)):
            if first:
                draft.notices.append(Message("notice.several"))
                break
            first = reader or matrix.read, start, end
    else:
        around = text[: first[1]] + "\n" + text[first[2] :] if first else ""
        if (yield from prose.rle_header(around)) is not None:
            draft.notices.append(Message("notice.several"))
    return first and (first[0], (yield from prose.excerpt(text, *first[1:])))
