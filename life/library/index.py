"""What there is to search in a zip of patterns. Only the start of each file is unpacked."""

import re
import zlib
from typing import TypedDict

from life import limits
from life.errors import LifeError
from life.formats import reading
from life.formats.text import decode
from life.library import archive
from life.library.archive import Member
from life.tasks import Task, finish

_HEAD_BYTES = 16 << 10
_LONGEST_COMMENTS = 1 << 20
_LONGEST_TITLE = 200

_PATTERN_FILE = re.compile(r"\.(rle|cells|lif|life|mc|mcl)(\.gz)?$", re.IGNORECASE)
_PLAIN_FILE = re.compile(r"(\.(txt|json|csv)|(^|/)[^./]*)(\.gz)?$", re.IGNORECASE)
_RULE_FILE = re.compile(r"\.rule$", re.IGNORECASE)
_SIGNATURE = re.compile(r"\s*+(?:#.*+\n\s*+)*x *= *\d+ *,|\s*+(?:\[M2\]|#Life 1|#MCell)")
_NOTE = re.compile(r"^ *(?:#(CXRLE|RULE|[A-Za-z](?=\s)|C(?=[A-Z]?[a-z])|)|!)(.*)", re.MULTILINE)
_NOT_FOR_READERS = re.compile(r"(?:MCell|Life 1|GAME|BOARD|SPEED|WRAP|CCOLORS|COLORING)\b")
_HEADER = re.compile(r"^x *=(?:.*?rule *= *(\S+))?", re.MULTILINE)
_RULE_NAME = re.compile(
    rb"(?:^|\r) *(?:x *=[^\r\n]*?rule *=|#R(?:ULE)? (?! *[-+]?\d+[ \t]+[-+]?\d)) *([^\s:]+)",
    re.MULTILINE,
)


class Listed(TypedDict):
    member: Member
    title: str
    notes: str


class Skipped(TypedDict):
    reason: str
    count: int
    example: str


class Index(TypedDict):
    patterns: list[Listed]
    rules: list[Member]
    skipped: list[Skipped]


def index(data: bytes) -> Task[Index]:
    """The patterns with their titles and notes, the rule files, and what was left out and why."""
    files = sorted(archive.listing(data), key=lambda info: info.filename.casefold())
    patterns: list[Listed] = []
    rules = []
    skipped: dict[str, list[str]] = {}
    for done, info in enumerate(files):
        yield done / len(files)
        reason = archive.obstacle(info)
        try:
            if not reason:
                member = archive.locate(data, info)
                if _RULE_FILE.search(member.path):
                    rules.append(member)
                elif (text := _pattern_text(member.path, _head(member, data))) is None:
                    reason = "other"
                else:
                    title, notes = _title_and_notes(text)
                    notes = notes[: limits.ZIP_NOTES_LETTERS // len(files)]
                    patterns.append({"member": member, "title": title, "notes": notes})
        except LifeError:
            reason = "damaged"
        if reason:
            skipped.setdefault(reason, []).append(info.filename)
    left_out: list[Skipped] = [
        {"reason": reason, "count": len(paths), "example": paths[0][-_LONGEST_TITLE:]}
        for reason, paths in skipped.items()
    ]
    return {"patterns": patterns, "rules": rules, "skipped": left_out}


def is_wanted(path: str, content: bytes) -> bool:
    """Whether `index` would list this file, as a pattern or as a rule."""
    return bool(_RULE_FILE.search(path)) or _pattern_text(path, content[:_HEAD_BYTES]) is not None


def rule_named_in(content: bytes) -> str:
    """The rule in a pattern file's header, without its board. Empty if there is none."""
    try:
        found = _RULE_NAME.search(gunzipped(content, _LONGEST_COMMENTS))
        return decode(found[1]) if found else ""
    except LifeError:
        return ""  # Opening it will say what is wrong.


def _head(member: Member, data: bytes) -> bytes:
    # Deflate never doubles a size, so more input than this could only be padding.
    packed = memoryview(data)[member.start : member.end][: 2 * _HEAD_BYTES]
    return member.head(packed, _HEAD_BYTES)


def _pattern_text(path: str, start: bytes) -> str | None:
    """The start of a file as text, if its name or its content says that it is a pattern."""
    is_named = bool(_PATTERN_FILE.search(path))
    try:
        head = gunzipped(start, _HEAD_BYTES)
        is_whole = max(len(start), len(head)) < _HEAD_BYTES
        # A letter cut in two would make UTF-8 look like some other encoding.
        text = decode(head if is_whole else head.rstrip(bytes(range(0x80, 0x100))))
        if is_named or _SIGNATURE.match(text):
            return text
        if is_whole and _PLAIN_FILE.search(path):
            return text if finish(reading.read(text)).world.pattern else None
    except LifeError:
        return "" if is_named else None  # Opening it will say what is wrong.
    return None


def gunzipped(content: bytes, size: int) -> bytes:
    """At most `size` bytes of what a gzip file holds. Other content comes back as it is."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content, size)
    except zlib.error:
        raise LifeError("gzip.damaged") from None


def _title_and_notes(text: str) -> tuple[str, str]:
    title, notes = "", []
    for tag, line in _NOTE.findall(text):
        note = line.strip()
        if not title and (tag == "N" or note.startswith("Name:")):
            title = note.removeprefix("Name:").strip()
        elif note and tag not in ("L", "P", "G", "CXRLE") and not _NOT_FOR_READERS.match(note):
            notes.append(note)
    if header := _HEADER.search(text):
        # Older RLE files put their comments after the cells.
        notes += [text[header.end() :].partition("!")[2].strip(), header[1]]
    return title[:_LONGEST_TITLE], "\n".join(dict.fromkeys(filter(None, notes)))
