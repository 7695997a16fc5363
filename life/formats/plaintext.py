"""Plaintext (.cells): a picture in `.` and `O`, under comments that start with `!`."""

import re
from dataclasses import replace

from life.errors import LifeError, Message
from life.formats.cell_rows import PICTURE_ROW, read_row, write_rows
from life.formats.draft import BLANK, Draft, Reading, rule_comments
from life.formats.stretches import filled_lines, letters_end, run_end, search
from life.geometry import centred
from life.quadtree import transform
from life.quadtree.builder import TreeBuilder
from life.quadtree.memos import in_slices
from life.tasks import Task, stage
from life.world import World, has_script

# The format has no place for a rule, and without this comment any rule would come back as Life.
_RULE = re.compile(r"\s*+rule\s*+[:=](.*)", re.IGNORECASE)
_PICTURE = re.compile(rf"(?:{PICTURE_ROW}++|\s++|(?<=\n)[!#].*+)++")
# Puzzles draw live cells as "#", which elsewhere starts a comment.
_BEFORE_HASH_ROWS = re.compile(r"(?:\s*+!.*+)*+(?=[\s#]*+\.)")
_HASH_ROWS = re.compile(r"[\s.#]++")
_UNSPACED_ROW = re.compile(rf"^{BLANK}[^!#\s](?: \S)*+\S", re.MULTILINE)
_DOTTED_ROW = re.compile(rf"^{BLANK}(?![!#])[^.\n]*+\.", re.MULTILINE)
_FIRST_ROW = re.compile(
    rf"(?:\s*+[!#].*+)++\s*+(?:(?:[1-9][0-9]*+)?{PICTURE_ROW}++{BLANK})++(?:\n|\Z)"
)
_RLE_ROW = re.compile(
    rf"^{BLANK}[^!#\s].*?(?:[0-9bo]\$[0-9bo]|y{BLANK}={BLANK}[0-9])", re.MULTILINE
)


def is_under_comments(text: str) -> Task[bool]:
    """Whether the `!` lines at the top are a picture's comments, and not an excited title."""
    if (yield from _is_in_hashes(text)):
        return True
    if not (row := _FIRST_ROW.match(text)):
        return False
    may_have_rle = max(text.find("$", row.end()), text.find("=", row.end())) >= 0
    return not (may_have_rle and (yield from search(_RLE_ROW, text, row.end())))


def looks_like(text: str, start: int) -> Task[bool]:
    """`start` is past any `#` comments at the top."""
    if start < (yield from run_end(_PICTURE, text, start)) == len(text):
        return True
    return (yield from _is_in_hashes(text))


def _is_in_hashes(text: str) -> Task[bool]:
    if not (comments := _BEFORE_HASH_ROWS.match(text)):
        return False
    return (yield from letters_end(_HASH_ROWS, text, comments.end())) == len(text)


def read(text: str, draft: Draft) -> Task[Reading]:
    try:
        return (yield from _read(text, draft, []))
    except LifeError as error:
        from life.formats import drawing

        spellings = (yield from drawing.spellings(text)) if _is_about_rows(error) else []
        for respelt, notices in spellings:
            try:
                return (yield from _read(respelt, draft, notices))
            except LifeError as other:
                if not _is_about_rows(other):
                    raise
        raise


def _is_about_rows(error: LifeError) -> bool:
    return error.message.key.startswith(("error.picture.", "error.file.unrecognised"))


def _read(text: str, draft: Draft, notices: list[Message]) -> Task[Reading]:
    """It leaves the draft as it was, for another try."""
    draft = replace(draft, comments=[], notices=[*draft.notices, *notices])
    if (yield from _is_in_hashes(text)):
        rows_start = text.find("\n", text.rfind("!")) if "!" in text else 0
        text = text[:rows_start] + text[rows_start:].replace("#", "O")
    has_dots = bool((yield from search(_DOTTED_ROW, text)))
    if not has_dots:
        yield from _check_solid(text)
    # Programs often print `. O .`. Other spaces are dead cells, as in a drawing.
    is_spaced = has_dots and not (yield from search(_UNSPACED_ROW, text))

    builder = TreeBuilder()
    notation = comment = ""
    top_line: int | None = None
    width = height = 0
    for number, line, progress in filled_lines(text):
        if line.startswith(("!", "#")):
            if not notation and (rule := _RULE.match(line, 1)):
                notation, comment = rule[1], line[1:].strip()
            else:
                draft.add_note(line[1:].removeprefix(" "))
            if top_line:
                top_line += 1
        else:
            top_line = top_line or number
            row = read_row(line[::2] if is_spaced and line[1::2].isspace() else line, number)
            builder.add_row(0, number - top_line, row)
            width, height = max(width, len(row)), number - top_line + 1
        yield 0.8 * progress
    if not height:
        raise LifeError("file.unrecognised")
    yield from draft.set_notation_in_comment(notation, comment)
    root = yield from stage(builder.build(), 0.8, 1)
    corner = (0, 0) if draft.topology.is_infinite_plane else centred(width, height)[:2]
    if any(corner):
        root = yield from stage(in_slices(lambda: transform.shift(root, *corner)), 1, 1)
    return (yield from draft.finish(root, "cells", corner))


def _check_solid(text: str) -> Task[None]:
    """In a picture with no dots, an indent or a second letter may be what stands for dead."""
    looks: set[tuple[str, str]] = set()
    for row in re.finditer(rf"^({BLANK})([^!#\s].*)", text, re.MULTILINE):
        looks |= {(row[1], mark) for mark in "O*oX" if mark in row[2]}
        if len(looks) > 1:
            raise LifeError("picture.noDots")
        yield 0


def write(world: World) -> Task[str]:
    rows = yield from write_rows(world, b".O")
    lines = [f"!Name: {world.name}"] * bool(world.name)
    if world.notation != World().notation or any(map(_RULE.match, world.comments)):
        lines.append(f"!Rule: {world.notation}")
    if has_script(world):
        from life.formats.scripts import posted

        area = world.topology.rect if world.topology.is_finite else world.pattern.bounds
        world = posted(world, area[:2] if area else (0, 0), keeps_position=False)
    lines += [f"! {comment}".rstrip() for comment in world.comments]
    lines += rule_comments(world, "!")
    return "\n".join(lines + (rows or ["."])) + "\n"
