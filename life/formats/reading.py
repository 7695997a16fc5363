"""The one entry point for input: recognises what it was given, by content alone."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from life.errors import LifeError, Message
from life.formats import apgcode, lif, link, macrocell, matrix, mcell, plaintext, rle
from life.formats.draft import BLANK, Draft, Reading
from life.formats.picture import PICTURE_ROW
from life.formats.text import decode
from life.tasks import Task

_Reader: TypeAlias = Callable[[str, Draft], Task[Reading]]

_SIGNATURES: list[tuple[re.Pattern[str], _Reader]] = [
    (re.compile(r"\s*+\[M2\]"), macrocell.read),
    (re.compile(r"\s*+#MCell", re.IGNORECASE), mcell.read),
    (re.compile(r"\s*+#Life\s*1\.0[56]", re.IGNORECASE), lif.read),
    (re.compile(r"\s*+x[spq][0-9]+_\S*\s*$"), apgcode.read),
    (re.compile(r"\s*+!"), plaintext.read),
]
_PICTURE = re.compile(rf"(?:{PICTURE_ROW}++|\s++|(?<=\n)[!#].*+)++")
_BARE_RLE = re.compile(r"(?=[^$!]*+[$!]|.*?[0-9][bo]|b)[0-9bo.$A-Xp-z\s\u200b]++(?:!|$)")
_BARE_RLE_IN_PROSE = re.compile(r"(?<![\w$])(?=[0-9bo\n]*+\$)[0-9bo$][0-9bo$\n]*+!")
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype|html|head|body|\?xml)", re.IGNORECASE)
_OPENING_TAG = re.compile(
    r"\[code(?:=[^\]\n]{0,40})?\]|(?:<(?:pre|code)\b[^>\n]{0,200}>)+|(?:```+|~~~+)(?:[\w+-]*\n)?|`",
    re.IGNORECASE,
)
_CLOSING_TAGS = {
    "[": re.compile(r"\[/code\]", re.IGNORECASE),
    "<": re.compile(r"</(?:code|pre)>", re.IGNORECASE),
    "`": re.compile(r"`+"),
    "~": re.compile(r"~~~+"),
}
_MOST_BLOCKS = 1000


def read(source: str | bytes, notation: str | None = None) -> Task[Reading]:
    """Read a file's content, pasted text or a link. `notation` overrides the rule that it names."""
    draft = Draft(notation)
    text = decode(source)
    if not text.strip():
        raise LifeError("file.empty")
    if _WEB_PAGE.match(text):
        raise LifeError("file.html")
    if reader := _reader_for(text):
        return (yield from reader(text, draft))

    text = _unquoted(text)
    blocks = (
        (block, reader) for block in _code_blocks(text) if (reader := _any_reader_for(block[1]))
    )
    for (lines_before, block), reader in blocks:
        if next(blocks, None):
            draft.notices.append(Message("notice.several"))
        return (yield from reader("\n" * lines_before + block, draft))
    if reader := _reader_for(text):
        return (yield from reader(text, draft))
    if excerpt := _rle_amid_prose(text):
        return (yield from rle.read(excerpt, draft))
    if matrix.looks_like(text):
        return (yield from matrix.read(text, draft))
    raise LifeError("file.address" if re.match(r"\s*https?://", text) else "file.unrecognised")


def _reader_for(text: str) -> _Reader | None:
    """The reader for a text that is a pattern from its first line."""
    if link.fragment_in(text):
        return link.read
    for signature, reader in _SIGNATURES:
        if signature.match(text):
            return reader
    start = rle.first_data(text)
    if rle.HEADER.match(text, start):
        return rle.read
    if _PICTURE.fullmatch(text, start):
        has_blocks = re.search(rf"^{BLANK}#P\b", text, re.MULTILINE)
        return lif.read if has_blocks else plaintext.read
    bare = _BARE_RLE.match(text, start)
    is_prose = bare and re.search(r"[p-z][^A-X]| [^\s0-9]\S* ", bare[0])
    return rle.read if bare and not is_prose else None


def _any_reader_for(text: str) -> _Reader | None:
    is_matrix = re.search(r"[,\n]", text.strip()) and matrix.looks_like(text)
    return _reader_for(text) or (matrix.read if is_matrix else None)


def _unquoted(text: str) -> str:
    """Without the `>` that mail and forums put before quoted lines."""
    return re.sub(rf"(?m)^(?:{BLANK}>)++", "", text)


def _code_blocks(text: str) -> Iterator[tuple[int, str]]:
    """The text inside forum tags, HTML tags and Markdown fences, and how many lines come before."""
    at = lines = 0
    for _ in range(_MOST_BLOCKS):
        if not (opening := _OPENING_TAG.search(text, at)):
            return
        closing = _CLOSING_TAGS[opening[0][0]].search(text, opening.end())
        end = closing.start() if closing else len(text)
        yield lines + text.count("\n", at, opening.end()), text[opening.end() : end]
        after = closing.end() if closing else end
        lines += text.count("\n", at, after)
        at = after


def _rle_amid_prose(text: str) -> str | None:
    """The RLE in a message, with the comments just above it. Lines keep their numbers."""
    found = rle.HEADER.search(text) or _BARE_RLE_IN_PROSE.search(text)
    if not found:
        return None
    *above, same_line = text[: found.start()].split("\n")
    comments: list[str] = []
    while above and not same_line.strip() and above[-1].lstrip().startswith("#"):
        comments.append(above.pop())
    return "\n".join([""] * len(above) + comments[::-1] + [text[found.start() :]])
