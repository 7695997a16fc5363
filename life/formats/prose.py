"""Finding a pattern in a message: a forum post, a mail, a page of Markdown.

An excerpt comes back under as many empty lines as stood above it, so errors name the right line.
"""

import re
from collections.abc import Iterator

from life.formats import rle
from life.formats.draft import BLANK

_OPENING_TAG = re.compile(
    r"\[code(?:=[^\]\n]{0,40})?\]|(?:<(?:pre|code)\b[^>\n]{0,200}>){1,2}"
    r"|(?P<fence>```|~~~)[`~]*+(?: ?[a-z][a-z0-9+#-]{0,20} *\n)?|``?",
    re.IGNORECASE,
)
_CLOSING_TAGS = {"[": r"(?i)\[/code\]", "<": r"(?i)</(?:code|pre)>", "`": "`+"}
_COMMENT = re.compile(r"#[CNOD] ")
_MOST_BLOCKS = 1000

# "The cell at x = 3, y = 4" is no header: in mid-line, a rule or cells must follow.
_HEADER = re.compile(
    rf"^{BLANK}{rle.HEADER.pattern}(?=,?{BLANK}$)"
    rf"|^[^#\n]*?(?P<inline>{rle.HEADER.pattern})[\s,]*+(?:rule|(?-i:[0-9bo.A-X]*+[$!]))",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST_LINE = re.compile(rf"^{BLANK}(?:\[M2\]|#MCell|#Life {BLANK}1\.0[56]|!Name:)", re.MULTILINE)
_LINK = re.compile(r"#b[0-9]+=(?s:.*)|#(?:rle|rule|name)=\S+")
_ROW_END = re.compile(rf"^[^#\n]*?(?={rle.ROW_END})", re.MULTILINE)
# Read backwards: the rest of the word, then lines of runs, or a tail of them too long to be a word.
_EARLIER_RUNS = re.compile(
    rf"[0-9bo$]*+(?:{BLANK}\n{BLANK}(?:[0-9bo]{{12,}}+|[0-9bo]++(?={BLANK}$)))*+(?![\w.$])",
    re.MULTILINE,
)


def unquoted(text: str) -> str:
    """Without the `>` that mail and forums put before quoted lines."""
    return re.sub(rf"(?m)^(?:{BLANK}>)++ ?", "", text) if ">" in text else text


def code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Where the text inside forum tags, HTML tags and Markdown fences starts and ends."""
    at = 0
    for _ in range(_MOST_BLOCKS):
        if not (opening := _OPENING_TAG.search(text, at)):
            return
        if _COMMENT.match(text, text.rfind("\n", 0, opening.start()) + 1):
            at = opening.end()
            continue
        closing_tag = f"{opening['fence']}+" if opening["fence"] else _CLOSING_TAGS[opening[0][0]]
        closing = re.compile(closing_tag).search(text, opening.end())
        end, at = closing.span() if closing else (len(text), len(text))
        yield opening.end(), end


def excerpt(text: str, start: int, end: int | None = None) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:end]


def rle_header(text: str) -> int | None:
    """Where the first RLE header starts."""
    # The first search is only a quick way to rule most texts out.
    found = rle.HEADER.search(text) and _HEADER.search(text)
    return max(found.start(), found.start("inline")) if found else None


def announced_pattern(text: str) -> str | None:
    """From the RLE header, format line or link with which a pattern begins."""
    if first_line := _FIRST_LINE.search(text):
        return excerpt(text, first_line.start())
    if (header := rle_header(text)) is not None:
        return _with_comments_above(text, header)
    link = _LINK.search(text)
    return link[0].rstrip(".,;)") if link else None


def bare_rle(text: str) -> str | None:
    """From the start of two-state RLE that has no header."""
    row_end = "$" in text and _ROW_END.search(text)
    earlier = row_end and _EARLIER_RUNS.match(text[: row_end.end()][::-1])
    if not (row_end and earlier):
        return None
    return _with_comments_above(text, row_end.end() - earlier.end())


def _with_comments_above(text: str, start: int) -> str:
    backwards = text[:start][::-1]
    comments = re.match(rf"{BLANK}(?:\n.*#{BLANK}(?=\n|\Z))*+", backwards)
    return excerpt(text, start - (comments.end() if comments else 0))
