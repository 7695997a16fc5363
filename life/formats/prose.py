"""Finding a pattern in a message: a forum post, a mail, a page of Markdown.

An excerpt comes back under as many empty lines as stood above it, so errors name the right line.
"""

import re

from life import limits
from life.formats import apgcode, rle
from life.formats.draft import BLANK
from life.formats.stretches import search, stretches_of_rows, substituted
from life.tasks import Task

_OPENING_TAG = re.compile(
    r"\[code(?:=[^\]\n]{0,40})?\]|(?:<(?:pre|code)\b[^>\n]{0,200}>){1,2}"
    r"|(?P<fence>```|~~~)[`~]*+(?: ?[a-z][a-z0-9+#-]{0,20} *\n)?|``?",
    re.IGNORECASE,
)
_QUOTE_MARKS = re.compile(rf"^(?:{BLANK}>)++ ?", re.MULTILINE)
_CLOSING_TAGS = {"[": r"(?i)\[/code\]", "<": r"(?i)</(?:code|pre)>", "`": "`+"}
_COMMENT = re.compile(r"#[CNOD] ")
# Copied with a code block, and often with no line end after it.
_BUTTON = re.compile(
    rf"^{BLANK}(?:(?:code|код):{BLANK})?(?:select all|copy code|выделить вс[её])",
    re.IGNORECASE | re.MULTILINE,
)
_GLUED_HEADER = re.compile(r"x(?<=\wx)(?= = [0-9]++, y = [0-9]++, rule = )")

# "The cell at x = 3, y = 4" is no header: in mid-line, a rule or cells must follow.
_HEADER = re.compile(
    rf"^{BLANK}{rle.HEADER.pattern}{rle.FIELDS}(?=,?{BLANK}$)"
    rf"|^[^#\n]*?(?P<inline>{rle.HEADER.pattern}){rle.FIELDS}"
    r"[\s,;]*+(?:rule|(?-i:[0-9bo.A-X]*+[$!]))",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST_LINE = re.compile(rf"^{BLANK}(?:\[M2\]|#MCell|#Life {BLANK}1\.0[56]|!Name:)", re.MULTILINE)
_LINK = re.compile(r"#b[0-9]+=|#(?:rle|rule|name)=\S+")
_FILE_COMMENT = re.compile(rf"^{BLANK}(?:#[CNOD] |!(?![!\[])).*", re.MULTILINE)
_ANY_COMMENT = re.compile(rf"^{BLANK}(?:#|//) .*", re.MULTILINE)
_TWO_ROWS = re.compile(rf"^(?:{BLANK}[.O*oX]{{2,}}+{BLANK}(?:\n|\Z)){{2}}", re.MULTILINE)
_ROW_END = re.compile(rf"^[^#\n]*?(?={rle.ROW_END})", re.MULTILINE)
_CELLS = re.compile(r"[0-9bo.A-X][$]|[0-9][bo]!")
_CATAGOLUE = re.compile("catagolue", re.IGNORECASE | re.ASCII)
# Read backwards: the rest of the word, then lines of runs, or a tail of them too long to be a word.
_EARLIER_RUNS = re.compile(
    rf"[0-9bo$]*+(?:{BLANK}\n{BLANK}(?:[0-9bo]{{12,}}+|[0-9bo]++(?={BLANK}$)))*+(?![\w.$])",
    re.MULTILINE,
)


def unquoted(text: str) -> Task[str]:
    """Without the `>` that mail and forums put before quoted lines."""
    return (
        (yield from substituted(_QUOTE_MARKS, "", text, stretches_of_rows)) if ">" in text else text
    )


def without_buttons(text: str) -> Task[str]:
    """Without the "Select all" that comes with a code block when a page is copied."""
    text = yield from substituted(_BUTTON, "", text, stretches_of_rows)
    return (yield from substituted(_GLUED_HEADER, " x", text, stretches_of_rows))


def code_blocks(text: str) -> Task[list[tuple[int, int]]]:
    """Where the text inside forum tags, HTML tags and Markdown fences starts and ends."""
    blocks, at = [], 0
    for _ in range(limits.CODE_BLOCKS):
        if not (opening := (yield from search(_OPENING_TAG, text, at))):
            break
        yield 0
        if _COMMENT.match(text, text.rfind("\n", 0, opening.start()) + 1):
            at = opening.end()
            continue
        closing_tag = f"{opening['fence']}+" if opening["fence"] else _CLOSING_TAGS[opening[0][0]]
        closing = yield from search(re.compile(closing_tag), text, opening.end())
        end, at = closing.span() if closing else (len(text), len(text))
        blocks.append((opening.end(), end))
    return blocks


def has_more_blocks(text: str) -> Task[bool]:
    """Whether `code_blocks` stops before the end."""
    return len((yield from code_blocks(text))) == limits.CODE_BLOCKS


def excerpt(text: str, start: int, end: int | None = None) -> Task[str]:
    above, part = "\n" * text.count("\n", 0, start), text[start:end]
    yield 0
    return above + part


def rle_header(text: str) -> Task[int | None]:
    """Where the first RLE header starts."""
    # The first search is only a quick way to rule most texts out.
    found = (yield from search(rle.HEADER, text)) and (yield from search(_HEADER, text))
    return max(found.start(), found.start("inline")) if found else None


def is_talk_of_header(text: str, start: int) -> Task[bool]:
    """Whether a text that starts "x = 3, y = 4 is …" has its real header further on."""
    header = yield from rle_header(text)
    if header is None or header <= start:
        return False
    return not (yield from search(_CELLS, text, start, header - 1))


def from_format_line(text: str) -> Task[str]:
    """From the line with which a pattern names its format. Empty if there is none."""
    found = yield from search(_FIRST_LINE, text)
    return (yield from excerpt(text, found.start())) if found else ""


def from_header(text: str) -> Task[str]:
    """The same from an RLE header."""
    header = yield from rle_header(text)
    return "" if header is None else (yield from _with_comments_above(text, header))


def links(text: str, *, in_comments: bool) -> Task[list[str]]:
    """Ours, then Catagolue's. One in a pattern file's comment only says where that came from."""
    text = yield from substituted(_FILE_COMMENT, "", text)
    text = text if in_comments else (yield from substituted(_ANY_COMMENT, "", text))
    found = []
    if link := (yield from search(_LINK, text)):
        # Mail folds a packed link, so its checksum must say where it ends.
        found.append(text[link.start() :] if link[0].startswith("#b") else link[0].rstrip(".,;)"))
    address = yield from search(apgcode.ADDRESS, text)
    if address and (yield from search(_CATAGOLUE, text)):
        found.append(address[0])
    return found


def has_rows(text: str) -> Task[bool]:
    """Whether it has RLE or a picture of some height."""
    if (yield from rle_header(text)) is not None or (yield from bare_rle(text)):
        return True
    return bool((yield from search(_TWO_ROWS, text)))


def bare_rle(text: str) -> Task[str | None]:
    """From the start of two-state RLE that has no header."""
    row_end = "$" in text and (yield from search(_ROW_END, text))
    earlier = row_end and _EARLIER_RUNS.match(text[: row_end.end()][::-1])
    if not (row_end and earlier):
        return None
    return (yield from _with_comments_above(text, row_end.end() - earlier.end()))


def _with_comments_above(text: str, start: int) -> Task[str]:
    backwards = text[:start][::-1]
    comments = re.match(rf"{BLANK}(?:\n.*#{BLANK}(?=\n|\Z))*+", backwards)
    return excerpt(text, start - (comments.end() if comments else 0))
