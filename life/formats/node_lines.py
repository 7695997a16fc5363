"""The node lines of macrocell. Each is numbered from 1, and names only those before it."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from operator import itemgetter

from life import limits
from life.errors import LifeError
from life.formats.draft import Draft
from life.pattern import Pattern, tree_of
from life.quadtree import leaves
from life.quadtree.nodes import Node, check_level, empty, join, leaf
from life.tasks import Task, freed

NODE = re.compile(r"([0-9]{1,99})" + r"\s+([0-9]{1,99})" * 4 + r"(\s.*)?")

_PICTURE_LEVEL = 3
_PICTURE_SIDE = 1 << _PICTURE_LEVEL
# Like Golly, these pass over dead cells beyond the square, and over what follows a space.
_PICTURE = re.compile(r"(?=[.*$])((?:[.*]{0,8}+\.*+\$){0,7}+[.*]{0,8}+)[.$]*+(\s.*)?")
_ROW_BYTES = leaves.STRIDE // 8
_BETWEEN_PICTURES = b"\xff" * _ROW_BYTES
"""No rows have this in them, as each ends in zeros."""
_PLAIN_NODES = re.compile(r"(?:[1-9][0-9]{0,8}+(?: [0-9]{1,9}+){4}\n)*+")
_NODES_A_STEP = 32


class _Rows(dict[str, bytes]):
    """Each row of a picture as a row of a leaf, worked out when first met."""

    def __missing__(self, row: str) -> bytes:
        if len(row) > _PICTURE_SIDE or row.strip(".*"):
            raise KeyError(row)
        bits = sum(1 << x for x, symbol in enumerate(row) if symbol == "*")
        self[row] = bits.to_bytes(_ROW_BYTES, "little")
        return self[row]


_row_bytes = _Rows({"\n": _BETWEEN_PICTURES}).__getitem__


def _plain_pictures(lines: list[str]) -> list[int] | None:
    """The cells of lines that end in `$`, or None unless each is just a picture's rows."""
    try:
        rows = b"".join(map(_row_bytes, "\n$".join([*lines, ""]).split("$")))
    except KeyError:
        return None
    pictures = rows.split(_BETWEEN_PICTURES)
    if max(map(len, pictures)) > _ROW_BYTES * _PICTURE_SIDE:
        return None
    return [int.from_bytes(picture, "little") for picture in pictures]


@cache
def _lone_cell(state: int) -> int:
    return leaves.cell(0, 0, state)


class NodeReader:
    """Takes a file's lines in order. Line 0 stands for an empty square of any level."""

    def __init__(self, draft: Draft) -> None:
        self.count = 0
        self._draft = draft
        draft.highest_state = 1
        self._squares: list[dict[int, int]] = [{0: 0} for _ in range(leaves.LEVEL)]
        """For each level below a leaf's, the cells of its lines, in a leaf's layout."""
        self._nodes: dict[int, dict[int, Node]] = {}
        """The same for the other levels."""

    def add_plain(self, lines: list[str], first_number: int) -> bool:
        """Most of a large file is node lines just as Golly writes them, which are read together.

        False, with nothing added, if there is any other line.
        """
        pictures = _plain_pictures([line for line in lines if line[-1:] == "$"])
        others = "\n".join([line for line in lines if line[-1:] != "$"] + [""])
        if pictures is None or not _PLAIN_NODES.fullmatch(others):
            return False
        numbers, cells = map(int, others.split()), iter(pictures)
        nodes = zip(numbers, numbers, numbers, numbers, numbers, strict=True)
        squares, before_first = self._squares[_PICTURE_LEVEL], first_number - self.count - 1
        for line in lines:
            self.count += 1
            if line[-1] == "$":
                squares[self.count] = next(cells)
            else:
                self._add_node(next(nodes), before_first + self.count)
        return True

    def add(self, line: str, line_number: int) -> None:
        self.count += 1
        if (found := NODE.fullmatch(line)) and int(found[1]):
            words = found[6]
            self._add_node(tuple(map(int, found.groups()[:5])), line_number)
        elif found := _PICTURE.fullmatch(line):
            words = found[2]
            rows = b"".join([_row_bytes(row[:_PICTURE_SIDE]) for row in found[1].split("$")])
            self._squares[_PICTURE_LEVEL][self.count] = int.from_bytes(rows, "little")
        else:
            is_short = re.fullmatch(r"[0-9]+(?:\s+[0-9]+){0,3}", line)
            raise LifeError(
                "macrocell.shortLine" if is_short else "file.line",
                format="macrocell", line=line_number, text=line,
            )  # fmt: skip
        if words:
            self._draft.skip_words(words)

    def _add_node(self, numbers: tuple[int, ...], line_number: int) -> None:
        level, nw, ne, sw, se = numbers
        number = self.count
        try:
            if level > leaves.LEVEL:
                nodes, below = self._nodes_of(level), self._nodes_of(level - 1)
                nodes[number] = join(below[nw], below[ne], below[sw], below[se])
            elif level > 1:
                cells = self._squares[level - 1]
                bits = leaves.block(cells[nw], cells[ne], cells[sw], cells[se], 1 << level - 1)
                if level == leaves.LEVEL:
                    self._nodes_of(level)[number] = leaf(bits)
                else:
                    self._squares[level][number] = bits
            else:
                self._squares[1][number] = self._four_cells(numbers[1:])
        except KeyError as error:
            child = error.args[0]
            key = "macrocell.childIndex" if child >= number else "macrocell.childLevel"
            raise LifeError(key, line=line_number, child=child) from None

    def _nodes_of(self, level: int) -> dict[int, Node]:
        if level not in self._nodes:
            check_level(level)
            self._nodes[level] = {0: empty(level)}
        return self._nodes[level]

    def _four_cells(self, states: tuple[int, ...]) -> int:
        if (highest := max(states)) >= limits.STATES:
            raise LifeError("state.impossible", state=highest, highest=limits.STATES - 1)
        self._draft.highest_state = max(self._draft.highest_state, highest)
        nw, ne, sw, se = map(_lone_cell, states)
        return leaves.block(nw, ne, sw, se, 1)

    def _sizes(self) -> list[tuple[int, int, bool]]:
        """Each level that has lines, how many, and whether the last line is one of them."""
        levels: list[tuple[int, Collection[int]]] = [
            *enumerate(self._squares),
            *self._nodes.items(),
        ]
        return [(at, len(it) - 1, self.count in it) for at, it in levels if len(it) > 1]

    def ends_on_largest(self) -> bool:
        _, count, has_last = max(self._sizes())
        return count == 1 and has_last

    def root(self) -> Node:
        """The last line's cells, centred."""
        level = next(level for level, _, has_last in self._sizes() if has_last)
        if level > leaves.LEVEL:
            return self._nodes[level][self.count]
        is_leaf = level == leaves.LEVEL
        bits = self._nodes[level][self.count].bits if is_leaf else self._squares[level][self.count]
        margin = leaves.SIDE - (1 << level - 1)
        block = bits << leaves.STRIDE * margin + margin
        corners = (0, leaves.SIDE)
        return join(*[leaf(leaves.cut(block, x, y)) for y in corners for x in corners])

    def forget(self) -> Task[None]:
        return freed(*self._squares)


def write_nodes(pattern: Pattern, *, two_state: bool) -> Task[list[str]]:
    """Two-state patterns end in 8 x 8 pictures, and others in 2 x 2 states."""
    lines: list[str] = []
    squares = _Pictures(lines) if two_state else _States(lines)
    numbers: dict[Node, int] = {}
    for node, progress in _unwritten(tree_of(pattern), numbers):
        if node.quarters:
            nw, ne, sw, se = [numbers.get(quarter, 0) for quarter in node.quarters]
        else:
            nw, ne, sw, se = map(squares.__getitem__, squares.quarters(node.bits))
        lines.append(f"{node.level} {nw} {ne} {sw} {se}")
        numbers[node] = len(lines)
        if len(numbers) % _NODES_A_STEP == 0:
            yield progress
    yield from freed(numbers, squares)
    return lines


def _unwritten(root: Node, written: dict[Node, int]) -> Iterator[tuple[Node, float]]:
    """Occupied nodes, children first, with the share of the cells that has been passed.

    To list them beforehand would be one long stretch of work.
    """
    passed = 0
    path = [(root, iter(root.quarters))] if root.population else []
    while path:
        for node in path[-1][1]:
            if node.population and node not in written:
                if node.quarters:
                    path.append((node, iter(node.quarters)))
                    break
                yield node, passed / root.population
            passed += node.population
        else:
            yield path.pop()[0], passed / root.population


class _Pictures(dict[bytes, int]):
    """The line of each picture, by a byte for each row. It is written when first asked for."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__({bytes(_PICTURE_SIDE): 0})
        self._lines = lines
        symbols = str.maketrans("01", ".*")
        texts = [f"{row:08b}"[::-1].translate(symbols).rstrip(".") + "$" for row in range(256)]
        self._text = texts.__getitem__

    @staticmethod
    def quarters(bits: int) -> tuple[bytes, ...]:
        half, step = _ROW_BYTES * _PICTURE_SIDE, _ROW_BYTES
        rows = (bits & leaves.PLANE).to_bytes(2 * half, "little")
        return rows[:half:step], rows[1:half:step], rows[half::step], rows[half + 1 :: step]

    def __missing__(self, rows: bytes) -> int:
        self._lines.append("".join(map(self._text, rows.rstrip(b"\0"))))
        number = self[rows] = len(self._lines)
        return number


class _States(dict[bytes, int]):
    """The same for squares of any states, by a byte for each cell, quarter after quarter."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__({bytes(4**level): 0 for level in range(1, leaves.LEVEL)})
        self._lines = lines
        places = [0]
        for level in range(leaves.LEVEL):
            corners = (0, 1, leaves.STRIDE, leaves.STRIDE + 1)
            places = [(corner << level) + place for corner in corners for place in places]
        self._by_quarters = itemgetter(*places)

    def quarters(self, bits: int) -> tuple[bytes, ...]:
        return _quartered(bytes(self._by_quarters(leaves.states(bits))))

    def __missing__(self, cells: bytes) -> int:
        level = len(cells).bit_length() // 2
        nw, ne, sw, se = cells if level == 1 else map(self.__getitem__, _quartered(cells))
        self._lines.append(f"{level} {nw} {ne} {sw} {se}")
        number = self[cells] = len(self._lines)
        return number


def _quartered(cells: bytes) -> tuple[bytes, ...]:
    size = len(cells) // 4
    return cells[:size], cells[size : 2 * size], cells[2 * size : 3 * size], cells[3 * size :]
