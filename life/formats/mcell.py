"""MCell files, from Mirek's Cellebration."""

import re

from life.errors import LifeError, Message
from life.formats.draft import NO_SPACES, Draft, Reading, number
from life.formats.runs import MCELL_ALPHABET, UnknownSymbolError, read_runs
from life.formats.stretches import filled_lines
from life.geometry import Rect, centred
from life.pattern import highest_state, pattern_of, tree_of, with_states
from life.quadtree import scan, transform
from life.quadtree.memos import in_slices
from life.quadtree.nodes import Node
from life.rules.rule import Rule
from life.tasks import Task, freed, stage

# MCell has no notation for these, and spells them as tables of its own.
_LIFE = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
_HISTORY = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
_LINES_A_STEP = 1024
_MARKED_STATES = {3: 5, 5: 3, 8: 4}
"""The longer form of the history table numbers LifeHistory's marks in another way."""


def read(text: str, draft: Draft) -> Task[Reading]:
    data: list[tuple[int, str]] = []
    notation, size, wraps = "", (0, 0), False
    for line_number, line, progress in filled_lines(text):
        tag, value = [*line.split(None, 1), ""][:2]
        if tag == "#L":
            data.append((line_number, value))
        elif tag in ("#GOLLY", "#RULE"):
            notation = notation or value
        elif tag == "#BOARD" and (found := re.fullmatch(r"([0-9]+)\s*x\s*([0-9]+)", value)):
            size = number(found[1]), number(found[2])
        elif tag == "#WRAP":
            wraps = value != "0"
        elif tag in ("#D", "#N"):
            draft.add_tagged(line)
        elif tag == "#BOARD" or (not tag.startswith("#") and "$" in line):
            raise LifeError("file.line", format="MCell", line=line_number, text=line)
        elif not tag.startswith("#"):
            draft.skip_words(line)
        yield progress / 10

    renumbered = _MARKED_STATES if notation.startswith(_HISTORY + ",") else {}
    notation = "LifeHistory" if notation.startswith(_HISTORY) else notation
    notation = "Life" if notation.startswith(_LIFE) else notation
    board = centred(*size)
    suffix = f":{'T' if wraps else 'P'}{board.width},{board.height}" if any(size) else ""
    yield from draft.set_notation(notation if ":" in notation else notation + suffix)
    parts = []
    for start in range(0, len(data), _LINES_A_STEP):
        values = [value for _, value in data[start : start + _LINES_A_STEP]]
        parts.append("".join(values).translate(NO_SPACES))
        yield 0.1
    try:
        root = yield from stage(read_runs(parts, MCELL_ALPHABET, board.x, board.y), 0.1, 1)
    except UnknownSymbolError as error:
        line_number = next((at for at, value in data if error.symbol in value), data[0][0])
        raise LifeError("rle.symbol", symbol=error.symbol, line=line_number) from None

    yield from freed(data)
    root, notices = yield from stage(
        in_slices(lambda: _fitted(root, renumbered, board, draft.rule)), 1, 1
    )
    draft.notices += notices
    return (yield from draft.finish(root, "mcell"))


def _fitted(
    root: Node, renumbered: dict[int, int], board: Rect, rule: Rule
) -> tuple[Node, list[Message]]:
    """With the rule's states, and in the middle of any board."""
    pattern, states, notices = pattern_of(root), rule.states, []
    if renumbered:
        pattern = with_states(pattern, lambda state: renumbered.get(state, state))
    if (highest := highest_state(pattern)) >= states:
        pattern = with_states(pattern, lambda state: state if state < states else 1)
        notices.append(Message("notice.mcellStates", state=highest, rule=rule))
    if not pattern:
        notices.append(Message("notice.noCells"))
    root = tree_of(pattern)
    if (board.width or board.height) and (cells := scan.bounds(root)):
        dx = (board.width + 1 - cells.width) // 2 if board.width else 0
        dy = (board.height + 1 - cells.height) // 2 if board.height else 0
        root = transform.shift(root, dx, dy)
    return root, notices
