"""Plaintext (.cells): a picture in `.` and `O`, under comments that start with `!`."""

from life.formats.draft import Draft, Reading
from life.formats.picture import read_row, write_rows
from life.formats.text import filled_lines
from life.geometry import centred
from life.quadtree import transform
from life.quadtree.builder import TreeBuilder
from life.tasks import Task, stage
from life.world import World

# The format has no place for a rule, and without this comment any rule would come back as Life.
_RULE = "!Rule:"


def read(text: str, draft: Draft) -> Task[Reading]:
    builder = TreeBuilder()
    top_line: int | None = None
    width = height = 0
    for number, line, progress in filled_lines(text):
        if line.startswith(_RULE):
            draft.set_notation(line.removeprefix(_RULE))
        elif line.startswith(("!", "#")):
            draft.add_note(line[1:].removeprefix(" "))
            if top_line:
                top_line += 1
        else:
            top_line = top_line or number
            row = read_row(_without_spacing(line), number)
            builder.add_row(0, number - top_line, row)
            width, height = max(width, len(row)), number - top_line + 1
        yield 0.8 * progress
    root = yield from stage(builder.build(), 0.8, 1)
    if not draft.topology.is_infinite_plane:
        root = transform.shift(root, *centred(width, height)[:2])
    return draft.finish(root, "cells")


def _without_spacing(line: str) -> str:
    """Programs often print `. O .`. Other spaces might mean dead cells, so they are refused."""
    is_spaced = len(line) > 1 and line[1::2].isspace()
    return line[::2] if is_spaced else line


def write(world: World) -> Task[str]:
    rows = yield from write_rows(world, b".O")
    lines = [f"!Name: {world.name}"] * bool(world.name)
    if world.notation != World().notation:
        lines.append(f"{_RULE} {world.notation}")
    lines += [f"! {comment}".rstrip() for comment in world.comments]
    return "\n".join([*lines, *rows] or ["."]) + "\n"
