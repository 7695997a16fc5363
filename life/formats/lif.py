"""Life 1.05 (blocks of picture, each placed by `#P`) and Life 1.06 (a list of coordinates)."""

import re

from life.errors import LifeError, Message
from life.formats.cell_rows import read_row
from life.formats.draft import Draft, Reading, number
from life.formats.stretches import filled_lines
from life.quadtree.builder import TreeBuilder
from life.tasks import Task, stage

_PAIR = re.compile(r"([+-]?[0-9]+)\s+([+-]?[0-9]+)(\s.*)?")
_WORDS = re.compile(r"[^.*].*?[^.O*oX\s0-9]")


def read(text: str, draft: Draft) -> Task[Reading]:
    """Both versions at once: no line could be taken for one of the other."""
    builder = TreeBuilder()
    x = y = 0
    for line_number, line, progress in filled_lines(text):
        tag, value = line[:2], line[2:].strip()
        if pair := _PAIR.fullmatch(line):
            builder.add_cell(number(pair[1]), number(pair[2]))
        elif tag == "#P" and (pair := _PAIR.fullmatch(value.replace(",", " ") or "0 0")):
            x, y = number(pair[1]), number(pair[2])
        elif tag == "#P" or line[0] in "+-0123456789":
            raise LifeError("file.line", format="Life 1.05/1.06", line=line_number, text=line)
        elif tag == "#R":
            yield from draft.set_notation(value)
        elif tag == "#D":
            draft.add_note(value)
        elif line == "#N":
            yield from draft.set_notation("")
        elif not line.startswith("#") and _WORDS.match(line):
            draft.skip_words(line)
        elif not line.startswith("#"):
            builder.add_row(x, y, read_row(line, line_number))
            y += 1
        elif not line.lower().startswith("#life"):
            draft.add_tagged(line)
        if pair and pair[3]:
            draft.skip_words(pair[3])
        yield 0.8 * progress
    root = yield from stage(builder.build(), 0.8, 1)
    if not root.population:
        draft.notices.append(Message("notice.noCells"))
    return (yield from draft.finish(root, "lif", (0, 0)))
