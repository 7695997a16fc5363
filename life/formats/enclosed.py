"""Rule files in the same text as a pattern: beside it, as forums post them, or in its comments."""

import re
from typing import NamedTuple

from life import limits
from life.errors import LifeError
from life.formats import prose, rle
from life.formats.draft import BLANK, line_at
from life.formats.stretches import run_end, search, stretches, substituted
from life.rules import rulefile
from life.rules.rule import Rule, rule_of
from life.tasks import Task

_START = re.compile(r"@RULE\b")
_BEFORE_START = re.compile(
    r"(?![#!])(?:.*(?:\[code[^\]\n]{0,40}\]|<(?:pre|code)\b[^>\n]{0,200}>|```|Select all))?\s*",
    re.IGNORECASE,
)
_COMMENTED = re.compile(r"(?:[#!]\| .*+\n?)++")
_COMMENT_MARK = re.compile(r"^...", re.MULTILINE)
_QUOTED = re.compile(rf">{BLANK}@RULE")
_HEADING = re.compile(rf"^{BLANK}(@.*)", re.MULTILINE)
_FILLED = re.compile(r"\S")
_VARIABLE = re.compile(r"\bvar\s++([^\s={},]++)", re.IGNORECASE)
_TRANSITIONS = re.compile(rf"^{BLANK}@(?:TABLE|TREE)\b", re.MULTILINE)
_NEXT_FILE = re.compile(rf"^{BLANK}@RULE\b", re.MULTILINE)
# Not in a comment, nor among the quoted pixels of an icon.
_END = re.compile(
    rf"^(?!{BLANK}[#\x22]).*?(?=(?i:\[/?code|</?code|</?pre)|```|~~~)"
    rf"|^(?={BLANK}(?:@RULE\b|\[M2\]|#MCell|#Life {BLANK}1\.0|(?i:{rle.HEADER.pattern})))",
    re.MULTILINE,
)
# What can end a table, a tree or a list of colours, and no sentence looks like.
_DATA = re.compile(
    r"@|var\s|[a-z_]++\s*+[:=]\s*+\w++$|[0-9]++(?:$|[\s,]++[0-9])"
    r"|[^\s,]++(?:\s*+,\s*+[^\s,]++){2,}+,?$"
)


class Enclosed(NamedTuple):
    text: str
    first_line: int

    def rule(self) -> Rule:
        return rule_of(rulefile.read(self.text, "", self.first_line))


def take_out(text: str) -> Task[tuple[str, dict[str, Enclosed]]]:
    """The text with empty lines where its rule files stood, and those files by name."""
    if (yield from search(_QUOTED, text)):
        text = yield from prose.unquoted(text)
    files: dict[str, Enclosed] = {}
    rest, at, count, start = [], 0, 0, -1
    while found := (yield from search(_START, text, start + 1)):
        if count == limits.ENCLOSED_RULES:
            raise LifeError("limit.enclosedRules", limit=limits.ENCLOSED_RULES)
        count, start = count + 1, found.start()
        if start < at:
            continue
        line_start = text.rfind("\n", 0, start) + 1
        mark = start
        if start == line_start + 3 and text[line_start:start] in ("#| ", "!| "):
            mark, end = line_start, (yield from run_end(_COMMENTED, text, line_start))
            file = yield from substituted(_COMMENT_MARK, "", text[mark:end])
        elif _BEFORE_START.fullmatch(text, line_start, start) and (
            end := (yield from _end(text, start))
        ):
            file = text[start:end]
        else:
            continue
        yield 0
        files.setdefault(rulefile.name_in(file), Enclosed(file, line_at(text, start)))
        yield 0
        rest += [text[at:mark], "\n" * file.count("\n")]
        at = end
    rest.append(text[at:])
    yield 0
    return "".join(rest), files


def _end(text: str, start: int) -> Task[int]:
    """Where the rule file that starts here ends, or 0 if this is only talk of one."""
    is_first = not (yield from search(_FILLED, text, 0, start))
    following = yield from search(_NEXT_FILE, text, start + 1)
    limit = following.start() if following else len(text)
    # A file's description can quote a pattern, so its end is sought only after its transitions.
    if not (transitions := (yield from search(_TRANSITIONS, text, start, limit))):
        if is_first:
            raise LifeError("ruleFile.noTransitions", rule=rulefile.name_in(text))
        return 0
    if mark := (yield from search(_END, text, transitions.end())):
        is_closed = re.match(r"\[/|</|```|~~~", text[mark.end() : mark.end() + 3])
        if is_closed and not is_first:
            return mark.end()
    elif is_first:
        return len(text)
    end = mark.end() if mark else len(text)
    return transitions.start() + (yield from _without_last_words(text[transitions.start() : end]))


def _without_last_words(file: str) -> Task[int]:
    """With no tag to close the file, it ends before the sentences and comments that follow it."""
    heading, variables = "", set()
    for start, end in stretches(file):
        heading = [heading, *_HEADING.findall(file, start, end)][-1]
        variables.update(_VARIABLE.findall(file, start, end))
        yield 0

    def is_data(line: str) -> bool:
        if heading.startswith("@NAMES"):
            return bool(re.match(r"@|[0-9]", line))
        if heading.startswith("@ICONS"):
            return bool(re.match(r'@|"|XPM$|(circles|diamonds|hexagons|triangles)$', line))
        words = line.replace(",", " ").split()
        entries = sum(word.isdigit() or word in variables for word in words)
        return 2 * entries > len(words) > 2 or bool(_DATA.match(line))

    end = len(file)
    while not is_data(
        file[(start := file.rfind("\n", 0, end) + 1) : end].partition("#")[0].strip()
    ):
        end = start - 1
        yield 0
    return end
