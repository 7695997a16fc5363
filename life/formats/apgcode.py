"""apgcodes, the names that Catagolue gives to small objects, such as `xq4_153`."""

import re
from collections.abc import Iterator

from life.errors import LifeError, Message
from life.formats.draft import Draft, Reading
from life.geometry import Point
from life.quadtree.builder import TreeBuilder
from life.tasks import Task, stage

_CODE = re.compile(r"\s*(x[spq][0-9]+_([0-9a-z]+))(?:/(\S+))?\s*")
ADDRESS = re.compile(r"/object(?:/|\?apgcode=)(\w++)(?:(?:/|&(?:amp;)?rule=)([\w-]++))?", re.ASCII)
"""The end of the address of an object's page on Catagolue, with the code and the rule."""
_STRIP_HEIGHT = 5
_GAPS = {"w": 2, "x": 3}


def read(text: str, draft: Draft) -> Task[Reading]:
    """Catagolue's addresses put the rule after a slash, and so may the text."""
    if address := ADDRESS.search(text):
        text = "/".join(filter(None, address.groups()))
    if not (found := _CODE.fullmatch(text)):
        raise LifeError(_fault(code := text.strip().partition("/")[0]), code=code)
    draft.name = found[1]
    yield from draft.set_notation(found[3] or "")
    builder = TreeBuilder()
    for letters_read, cells in columns(found[2], found[1]):
        for x, y in cells:
            builder.add_cell(x, y)
        yield 0.8 * letters_read / len(text)
    root = yield from stage(builder.build(), 0.8, 1)
    # A still life's prefix is its population, which shows up a code that was cut short.
    if found[1].startswith("xs") and not found[1].startswith(f"xs{root.population}_"):
        raise LifeError("apgcode.invalid", code=found[1])
    if not root.population:
        draft.notices.append(Message("notice.noCells"))
    return (yield from draft.finish(root, "apgcode"))


def columns(word: str, code: str) -> Iterator[tuple[int, list[Point]]]:
    """For each symbol in a word of the code, where it stands and the cells that it spells."""
    x = y = 0
    for token in re.finditer(r"y.?|.", word):
        symbol, cells = token[0], []
        if symbol == "y":
            raise LifeError("apgcode.invalid", code=code)
        if symbol == "z":
            x, y = 0, y + _STRIP_HEIGHT
        elif symbol[0] in "wxy":
            x += _GAPS.get(symbol) or 4 + int(symbol[1], 36)
        else:
            cells = [(x, y + row) for row in range(_STRIP_HEIGHT) if int(symbol, 32) >> row & 1]
            x += 1
        yield token.start(), cells


def _fault(code: str) -> str:
    if re.fullmatch(r"x[spq][0-9]++(?:_[0-9a-z]++){2,}+", code):
        return "apgcode.layers"
    has_no_cells = re.match(r"yl[0-9]|ov_|zz_|methuselah_|messless_|megasized_|PATHOLOGICAL", code)
    return "apgcode.noCells" if has_no_cells else "apgcode.invalid"
