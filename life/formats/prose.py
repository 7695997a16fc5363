"""Finding a pattern in a message: a forum post, a mail, a page of Markdown.

An excerpt comes back under as many empty lines as stood above it, so errors name the right line.
"""

import re
from collections.abc import Iterator

from life import limits
from life.formats import apgcode, rle
from life.formats.draft import BLANK

_OPENING_TAG = re.compile(
    r"\[code(?:=[^\]\n]{0,40})?\]|(?:<(?:pre|code)\b[^>\n]{0,200}>){1,2}"
    r"|(?P<fence>```|~~~)[`~]*+(?: ?[a-z][a-z0-9+#-]{0,20} *\n)?|``?",
    re.IGNORECASE,
)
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
# Read backwards: the rest of the word, then lines of runs, or a tail of them too long to be a word.
_EARLIER_RUNS = re.compile(
    rf"[0-9bo$]*+(?:{BLANK}\n{BLANK}(?:[0-9bo]{{12,}}+|[0-9bo]++(?={BLANK}$)))*+(?![\w.$])",
    re.MULTILINE,
)


def unquoted(text: str) -> str:
    """Without the `>` that mail and forums put before quoted lines."""
    return re.sub(rf"(?m)^(?:{BLANK}>)++ ?", "", text) if ">" in text else text


def without_buttons(text: str) -> str:
    """Without the "Select all" that comes with a code block when a page is copied."""
    return _GLUED_HEADER.sub(" x", _BUTTON.sub("", text))


def code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Where the text inside forum tags, HTML tags and Markdown fences starts and ends."""
    at = 0
    for _ in range(limits.CODE_BLOCKS):
        if not (opening := _OPENING_TAG.search(text, at)):
            return
        if _COMMENT.match(text, text.rfind("\n", 0, opening.start()) + 1):
            at = opening.end()
            continue
        closing_tag = f"{opening['fence']}+" if opening["fence"] else _CLOSING_TAGS[opening[0][0]]
        closing = re.compile(closing_tag).search(text, opening.end())
        end, at = closing.span() if closing else (len(text), len(text))
        yield opening.end(), end


def has_more_blocks(text: str) -> bool:
    """Whether `code_blocks` stops before the end."""
    return sum(1 for _ in code_blocks(text)) == limits.CODE_BLOCKS


def excerpt(text: str, start: int, end: int | None = None) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:end]


def rle_header(text: str) -> int | None:
    """Where the first RLE header starts."""
    # The first search is only a quick way to rule most texts out.
    found = rle.HEADER.search(text) and _HEADER.search(text)
    return max(found.start(), found.start("inline")) if found else None


def is_talk_of_header(text: str, start: int) -> bool:
    """Whether a text that starts "x = 3, y = 4 is …" has its real header further on."""
    header = rle_header(text)
    return (
        header is not None
        and header > start
        and not re.search(r"[0-9bo.A-X][$]|[0-9][bo]!", text[start:header])
    )


def announced_patterns(text: str) -> Iterator[str]:
    """From the format line, and from the RLE header, with which a pattern begins."""
    if first_line := _FIRST_LINE.search(text):
        yield excerpt(text, first_line.start())
    if (header := rle_header(text)) is not None:
        yield _with_comments_above(text, header)


def links(text: str, *, in_comments: bool) -> Iterator[str]:
    """Ours, then Catagolue's. One in a pattern file's comment only says where that came from."""
    text = _FILE_COMMENT.sub("", text)
    text = text if in_comments else _ANY_COMMENT.sub("", text)
    if link := _LINK.search(text):
        # Mail folds a packed link, so its checksum must say where it ends.
        yield text[link.start() :] if link[0].startswith("#b") else link[0].rstrip(".,;)")
    if address := "catagolue" in text.lower() and apgcode.ADDRESS.search(text):
        yield address[0]


def has_rows(text: str) -> bool:
    """Whether it has RLE or a picture of some height."""
    return rle_header(text) is not None or bool(bare_rle(text) or _TWO_ROWS.search(text))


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
