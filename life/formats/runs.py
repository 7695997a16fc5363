"""Run-length cell data, such as `bo$2bo$3o!`: the body of RLE and MCell files."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from life import limits
from life.errors import LifeError
from life.formats.draft import number
from life.pattern import Pattern, tree_of
from life.quadtree import leaves, scan
from life.quadtree.builder import TreeBuilder
from life.quadtree.nodes import Node
from life.tasks import Task, stage


def _multistate_symbols(prefixes: str) -> list[str]:
    letters = ascii_uppercase[:24]
    return [".", *(prefix + letter for prefix in ("", *prefixes) for letter in letters)]


def _alphabet(symbols: list[str]) -> dict[str, int]:
    return {symbol: state for state, symbol in enumerate(symbols[: limits.STATES])}


MULTISTATE = _multistate_symbols("pqrstuvwxy")
RLE_ALPHABET = _alphabet(MULTISTATE) | {"b": 0, "o": 1}
# Old collections mark some live cells with x, y or z.
TWO_STATE_ALPHABET = RLE_ALPHABET | dict.fromkeys("xyz", 1)
LONE_PREFIXES = dict.fromkeys("pqrstuvwxy", 1)
"""With no capital after it, a prefix is a live cell to Golly."""
MCELL_ALPHABET = _alphabet(_multistate_symbols("abcdefghij"))

_CHUNK = 1 << 14
_LONG_RUN = re.compile(r"[0-9][0-9][0-9]+")


class UnknownSymbolError(Exception):
    """The data has something that is not a run. The caller knows which line that was on."""

    def __init__(self, symbol: str) -> None:
        self.symbol = symbol


class _Cells(dict[str, bytes]):
    """The cells of each short run, such as `3o`, worked out when first met."""

    def __init__(self, alphabet: Mapping[str, int]) -> None:
        super().__init__()
        self._alphabet = alphabet

    def state(self, symbol: str) -> bytes:
        if symbol not in self._alphabet:
            raise UnknownSymbolError(symbol)
        return bytes([self._alphabet[symbol]])

    def __missing__(self, run: str) -> bytes:
        symbol = run.lstrip("0123456789")
        self[run] = self.state(symbol) * _count(run.removesuffix(symbol))
        return self[run]


def _count(digits: str) -> int:
    count = number(digits or "1")
    if not count:
        raise LifeError("rle.zeroCount")
    return count


def read_runs(data: str, alphabet: Mapping[str, int], left: int, top: int) -> Task[Node]:
    """`data` has no spaces and no `!`."""
    if data[-1:].isdigit():
        raise LifeError("rle.truncated")
    prefixes = "".join({symbol[0] for symbol in alphabet if len(symbol) == 2})
    yield from _refuse_huge_runs(data, alphabet, prefixes)
    symbol = f"[{prefixes}][A-X]|[^0-9]"
    short_runs = re.compile(f"[0-9]*(?:{symbol})").findall
    # Row ends and long runs are taken one by one. All that lies between is spelt out at C speed.
    breaks = re.compile(rf"([0-9]{{3,}}(?:{symbol})|[0-9]{{0,2}}\$)").split
    cells, builder = _Cells(alphabet), TreeBuilder()

    x, y = left, top
    for chunk, progress in _chunks(data, prefixes):
        for at, piece in enumerate(breaks(chunk)):
            if at % 2 == 0:
                if piece:
                    row = b"".join(map(cells.__getitem__, short_runs(piece)))
                    builder.add_row(x, y, row)
                    x += len(row)
                continue
            letters = piece.lstrip("0123456789")
            count = _count(piece.removesuffix(letters))
            if letters == "$":
                x, y = left, y + count
                continue
            if state := cells.state(letters)[0]:
                for done in range(0, count, _CHUNK):
                    builder.add_run(x + done, y, min(_CHUNK, count - done), state)
                    yield 0.8 * progress
            x += count
        yield 0.8 * progress
    return (yield from stage(builder.build(), 0.8, 1))


def _chunks(data: str, prefixes: str) -> Iterator[tuple[str, float]]:
    """Pieces that end where a run does."""
    run_end = re.compile(f"[^0-9{prefixes}]|[{prefixes}](?![A-X])")
    start = 0
    while start < len(data):
        found = run_end.search(data, start + _CHUNK)
        end = found.end() if found else len(data)
        yield data[start:end], start / len(data)
        start = end


def _refuse_huge_runs(data: str, alphabet: Mapping[str, int], prefixes: str) -> Task[None]:
    """A few bytes can ask for more cells than memory holds, so count before building."""
    total, longest = 0, limits.TREE_NODES * leaves.SIDE
    for chunk, _ in _chunks(data, prefixes):
        for run in _LONG_RUN.finditer(chunk):
            count, after = number(run[0]), chunk[run.end() : run.end() + 2]
            if alphabet.get(after, alphabet.get(after[0], 0)):
                total += count
                if total > limits.LISTED_CELLS:
                    raise LifeError(
                        "rle.hugeRun", count=count, limit=limits.LISTED_CELLS, longest=longest
                    )
                if count > longest:
                    raise LifeError("limit.run", count=count, limit=longest)
        yield 0


class _Runs(dict[bytes, str]):
    """The text of each run of equal cells, worked out when first met."""

    def __init__(self, symbols: list[str]) -> None:
        self.symbols = symbols

    def __missing__(self, cells: bytes) -> str:
        self[cells] = _run(len(cells), self.symbols[cells[0]])
        return self[cells]


def _run(count: int, symbol: str) -> str:
    return f"{count}{symbol}" if count > 1 else symbol * count


def can_list(pattern: Pattern) -> bool:
    """Whether the pattern is small enough to be read back from a format that spells it out."""
    if pattern.population > limits.LISTED_CELLS:
        return False
    return pattern.population <= limits.TREE_NODES or (
        scan.count_leaves(tree_of(pattern)) <= limits.TREE_NODES
    )


def write_runs(pattern: Pattern, *, two_state: bool) -> Task[str]:
    """The cells from the top-left of their bounds, on one line and without `!`."""
    if not can_list(pattern):
        raise LifeError("export.tooManyCells", population=pattern.population)
    if not (bounds := pattern.bounds):
        return ""
    runs = _Runs(["b", "o"] if two_state else MULTISTATE)
    equal_cells = re.compile(rb"\0+|\x01+" if two_state else rb"(?s)((.)\2*)").findall
    parts = []
    x, y = bounds.x, bounds.y
    for left, row, cells in scan.rows(tree_of(pattern)):
        if row > y:
            parts.append(_run(row - y, "$"))
            x, y = bounds.x, row
        found = equal_cells(cells) if two_state else [run for run, _ in equal_cells(cells)]
        parts.append(_run(left - x, runs.symbols[0]) + "".join(map(runs.__getitem__, found)))
        x = left + len(cells)
        yield (y - bounds.y) / bounds.height
    return "".join(parts)
