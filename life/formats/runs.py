"""Run-length cell data, such as `bo$2bo$3o!`: the body of RLE and MCell files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase

from life import limits
from life.errors import LifeError
from life.formats.draft import number
from life.pattern import Pattern, tree_of
from life.quadtree import leaves, scan
from life.quadtree.builder import TreeBuilder
from life.quadtree.memos import in_slices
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

_CHUNK = 1 << 12
_LONGEST_STRETCH = 1 << 14
_DIGITS = "0123456789"
_AS_ZEROS = str.maketrans(_DIGITS, "0" * len(_DIGITS))
_LONG_RUN = re.compile(r"[0-9][0-9][0-9]+")
_TWO_DIGITS = re.compile(r"([0-9][0-9])")

_MANY_RUNS = 100
"""Letters. Fewer are quicker to take one run at a time."""
_GAP = "\n"
"""Holds the place of a cell that is like the next one."""
_GAPS = {f"{count:02}": _GAP * (count - 1) for count in range(1, 100)}
_GAP_MASK = bytes(0xFF * (byte == ord(_GAP)) for byte in range(256))
_UNKNOWN = b"\xff"


class UnknownSymbolError(Exception):
    """The data has something that is not a run. The caller knows which line that was on."""

    def __init__(self, symbol: str) -> None:
        self.symbol = symbol


class _Cells(dict[str, bytes]):
    """The cells of each short run, such as `3o`, worked out when first met."""

    def __init__(self, alphabet: Mapping[str, int], prefixes: str, symbol: str) -> None:
        super().__init__()
        self._alphabet = alphabet
        self._runs = re.compile(f"[0-9]*(?:{symbol})").findall
        states = bytearray(_UNKNOWN * 256)
        for letters, state in alphabet.items():
            if letters[0] not in prefixes:
                states[ord(letters)] = state
        states[ord(_GAP)] = 0
        self._states = bytes(states)

    def state(self, symbol: str) -> bytes:
        if symbol not in self._alphabet:
            raise UnknownSymbolError(symbol)
        return bytes([self._alphabet[symbol]])

    def __missing__(self, run: str) -> bytes:
        symbol = run.lstrip(_DIGITS)
        self[run] = self.state(symbol) * _count(run.removesuffix(symbol))
        return self[run]

    def row(self, runs: str) -> bytes:
        """A byte a cell, for runs of under 100."""
        quick = len(runs) >= _MANY_RUNS and self._all_at_once(runs)
        return quick or b"".join(map(self.__getitem__, self._runs(runs)))

    def _all_at_once(self, runs: str) -> bytes | None:
        """With no step for each run. None for prefixes, faults, or runs too long to gain by it."""
        parts = _TWO_DIGITS.split(runs)
        if 8 * len(parts) > len(runs):
            return None
        runs = "".join(map(_GAPS.get, parts, parts))
        for count in range(1, 10):
            runs = runs.replace(str(count), _GAP * (count - 1))
        letters = runs.encode()
        if _UNKNOWN in (states := letters.translate(self._states)):
            return None
        # Each state spreads into the gaps before it, twice as far with each turn.
        cells = int.from_bytes(states, "big")
        gaps, reach = int.from_bytes(letters.translate(_GAP_MASK), "big"), 8
        while gaps:
            cells |= cells << reach & gaps
            gaps &= gaps << reach
            reach *= 2
        return cells.to_bytes(len(states), "big")


def _count(digits: str) -> int:
    count = number(digits or "1")
    if not count:
        raise LifeError("rle.zeroCount")
    return count


def read_runs(data: Sequence[str], alphabet: Mapping[str, int], left: int, top: int) -> Task[Node]:
    """`data` is in parts, which may be cut anywhere. It has no spaces and no `!`."""
    if next((part[-1] for part in reversed(data) if part), "").isdigit():
        raise LifeError("rle.truncated")
    prefixes = "".join({symbol[0] for symbol in alphabet if len(symbol) == 2})
    yield from _refuse_huge_runs(data, alphabet, prefixes)
    symbol = f"[{prefixes}][A-X]|[^0-9]"
    long_runs = re.compile(f"([0-9]{{3,}}(?:{symbol}))")
    cells, builder = _Cells(alphabet, prefixes, symbol), TreeBuilder()

    x, y = left, top
    for chunk, progress in _chunks(data, prefixes):
        for at, piece in enumerate(_pieces(chunk, long_runs)):
            if at % 2 == 0:
                if piece:
                    row = cells.row(piece)
                    builder.add_row(x, y, row)
                    x += len(row)
                continue
            letters = piece.lstrip(_DIGITS)
            count = _count(piece.removesuffix(letters))
            if letters == "$":
                x, y = left, y + count
                continue
            if state := cells.state(letters)[0]:
                for done in range(0, count, _LONGEST_STRETCH):
                    builder.add_run(x + done, y, min(_LONGEST_STRETCH, count - done), state)
                    yield 0.8 * progress
            x += count
        yield 0.8 * progress
    return (yield from stage(builder.build(), 0.8, 1))


def _pieces(chunk: str, long_runs: re.Pattern[str]) -> list[str]:
    """Short runs, which are spelt out together, by turns with one row end or long run."""
    pieces: list[str] = []
    may_be_long = _has_long_run(chunk)
    for row in chunk.split("$"):
        runs = row.rstrip(_DIGITS)
        pieces += long_runs.split(runs) if may_be_long else [runs]
        pieces.append(row[len(runs) :] + "$")
    return pieces[:-1]


def _has_long_run(chunk: str) -> bool:
    """Several times quicker than an expression, which would stop at every digit."""
    return "000" in chunk.translate(_AS_ZEROS)


def _chunks(data: Sequence[str], prefixes: str) -> Iterator[tuple[str, float]]:
    """Pieces that end where a run does, and how far through each starts."""
    run_end = re.compile(f"[^0-9{prefixes}]|[{prefixes}](?=[^A-X])")
    rest, done, total = "", 0, sum(map(len, data))
    for part in data:
        rest, start = rest + part, 0
        while found := run_end.search(rest, start + _CHUNK):
            yield rest[start : found.end()], (done + start) / total
            start = found.end()
        rest, done = rest[start:], done + start
        if len(rest) > _CHUNK + limits.DIGITS + 1:  # Or it would be carried from part to part.
            raise LifeError("limit.digits", limit=limits.DIGITS)
    if rest:
        yield rest, done / total


def _refuse_huge_runs(
    data: Sequence[str], alphabet: Mapping[str, int], prefixes: str
) -> Task[None]:
    """A few bytes can ask for more cells than memory holds, so count before building."""
    total, longest = 0, limits.TREE_NODES * leaves.SIDE
    for chunk, _ in _chunks(data, prefixes):
        for run in _LONG_RUN.finditer(chunk) if _has_long_run(chunk) else ():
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
    if pattern.population <= limits.TREE_NODES:
        return True
    bounds = pattern.bounds
    if bounds and bounds.grown(leaves.SIDE).area <= limits.TREE_NODES * leaves.SIDE**2:
        return True
    return scan.count_leaves(tree_of(pattern)) <= limits.TREE_NODES


def write_runs(pattern: Pattern, *, two_state: bool) -> Task[str]:
    """The cells from the top-left of their bounds, on one line and without `!`."""
    if not (yield from in_slices(lambda: can_list(pattern))):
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
