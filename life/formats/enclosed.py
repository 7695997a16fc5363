"""Rule files in the same text as a pattern: beside it, as forums post them, or in its comments."""

import re
from typing import NamedTuple

from life import limits
from life.errors import LifeError
from life.formats import prose, rle
from life.formats.draft import BLANK, line_at
from life.rules import rulefile
from life.rules.rule import Rule, rule_of

_START = re.compile(r"@RULE\b")
_BEFORE_START = re.compile(
    r"(?![#!])(?:.*(?:\[code[^\]\n]{0,40}\]|<(?:pre|code)\b[^>\n]{0,200}>|```|Select all))?\s*",
    re.IGNORECASE,
)
_COMMENTED = re.compile(r"(?:[#!]\| .*+\n?)++")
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
        return rule_of(rulefile.read(self.text, first_line=self.first_line))


def take_out(text: str) -> tuple[str, dict[str, Enclosed]]:
    """The text with empty lines where its rule files stood, and those files by name."""
    if re.search(rf">{BLANK}@RULE", text):
        text = prose.unquoted(text)
    files: dict[str, Enclosed] = {}
    rest, at = [], 0
    for count, found in enumerate(_START.finditer(text)):
        if count == limits.ENCLOSED_RULES:
            raise LifeError("limit.enclosedRules", limit=limits.ENCLOSED_RULES)
        start = found.start()
        if start < at:
            continue
        line_start = text.rfind("\n", 0, start) + 1
        if start == line_start + 3 and (commented := _COMMENTED.match(text, line_start)):
            start, end = commented.span()
            file = re.sub(r"(?m)^...", "", commented[0])
        elif _BEFORE_START.fullmatch(text, line_start, start) and (end := _end(text, start)):
            file = text[start:end]
        else:
            continue
        files.setdefault(rulefile.name_in(file), Enclosed(file, line_at(text, start)))
        rest += [text[at:start], "\n" * file.count("\n")]
        at = end
    return "".join([*rest, text[at:]]), files


def _end(text: str, start: int) -> int:
    """Where the rule file that starts here ends, or 0 if this is only talk of one."""
    is_first = not text[:start].strip()
    following = _NEXT_FILE.search(text, start + 1)
    limit = following.start() if following else len(text)
    # A file's description can quote a pattern, so its end is sought only after its transitions.
    if not (transitions := _TRANSITIONS.search(text, start, limit)):
        if is_first:
            raise LifeError("ruleFile.noTransitions", rule=rulefile.name_in(text))
        return 0
    if mark := _END.search(text, transitions.end()):
        is_closed = re.match(r"\[/|</|```|~~~", text[mark.end() : mark.end() + 3])
        if is_closed and not is_first:
            return mark.end()
    elif is_first:
        return len(text)
    return _without_last_words(text, transitions.start(), mark.end() if mark else len(text))


def _without_last_words(text: str, start: int, end: int) -> int:
    """With no tag to close the file, it ends before the sentences and comments that follow it."""
    lines = text[start:end].split("\n")
    heading = next(line.strip() for line in reversed(lines) if line.lstrip().startswith("@"))
    variables = set(re.findall(r"(?i)\bvar\s++([^\s={},]++)", text[start:end]))

    def is_data(line: str) -> bool:
        if heading.startswith("@NAMES"):
            return bool(re.match(r"@|[0-9]", line))
        if heading.startswith("@ICONS"):
            return bool(re.match(r'@|"|XPM$|(circles|diamonds|hexagons|triangles)$', line))
        words = line.replace(",", " ").split()
        entries = sum(word.isdigit() or word in variables for word in words)
        return 2 * entries > len(words) > 2 or bool(_DATA.match(line))

    while not is_data(lines[-1].partition("#")[0].strip()):
        lines.pop()
    return start + len("\n".join(lines))
