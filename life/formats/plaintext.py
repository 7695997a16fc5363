"""Plaintext (.cells): a picture in `.` and `O`, under comments that start with `!`."""

import re

from life.errors import LifeError
from life.formats.cell_rows import PICTURE_ROW, read_row, write_rows
from life.formats.draft import BLANK, Draft, Reading, rule_comments
from life.formats.text import filled_lines
from life.geometry import centred
from life.quadtree import transform
from life.quadtree.builder import TreeBuilder
from life.tasks import Task, stage
from life.world import World, has_script

# The format has no place for a rule, and without this comment any rule would come back as Life.
_RULE = re.compile(r"\s*+rule\s*+[:=](.*)", re.IGNORECASE)
_PICTURE = re.compile(rf"(?:{PICTURE_ROW}++|\s++|(?<=\n)[!#].*+)++")
# Puzzles draw live cells as "#", which elsewhere starts a comment.
_HASH_PICTURE = re.compile(r"(?:\s*+!.*+)*+(?=[\s#]*+\.)[\s.#]++")
_UNSPACED_ROW = re.compile(rf"^{BLANK}[^!#\s](?: \S)*+\S", re.MULTILINE)
_DOTTED_ROW = re.compile(rf"^{BLANK}(?![!#])[^.\n]*+\.", re.MULTILINE)


def looks_like(text: str, start: int) -> bool:
    """`start` is past any `#` comments at the top."""
    return bool(_PICTURE.fullmatch(text, start) or _HASH_PICTURE.fullmatch(text))


def read(text: str, draft: Draft) -> Task[Reading]:
    if _HASH_PICTURE.fullmatch(text):
        rows_start = text.find("\n", text.rfind("!")) if "!" in text else 0
        text = text[:rows_start] + text[rows_start:].replace("#", "O")
    has_dots = bool(_DOTTED_ROW.search(text))
    if not has_dots:
        yield from _check_solid(text)
    # Programs often print `. O .`. Other spaces might mean dead cells, so they are refused.
    is_spaced = has_dots and not _UNSPACED_ROW.search(text)

    builder = TreeBuilder()
    notation = ""
    top_line: int | None = None
    width = height = 0
    for number, line, progress in filled_lines(text):
        if line.startswith(("!", "#")):
            if not notation and (rule := _RULE.match(line, 1)):
                notation = rule[1]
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
    draft.set_notation(notation)
    root = yield from stage(builder.build(), 0.8, 1)
    corner = (0, 0) if draft.topology.is_infinite_plane else centred(width, height)[:2]
    return draft.finish(transform.shift(root, *corner) if any(corner) else root, "cells", corner)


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
