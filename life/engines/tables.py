"""Rule files in plain Python: cells become bytes, and each distinct row is looked up once."""

from collections.abc import Sequence
from functools import lru_cache

from life.quadtree import leaves
from life.rules.rule import Rule, definition_of

_REMEMBERED = 2**17
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class TableStepper:
    """A `Stepper`, as `life.engines.bigint` describes them."""

    def __init__(self, rule: Rule) -> None:
        self._lookup = definition_of(rule).lookup
        self._next_cell = lru_cache(_REMEMBERED)(self._look_up)
        self._next_run = lru_cache(_REMEMBERED)(self._step_run)

    def __call__(self, planes: Sequence[int], stride: int, ones: int) -> Sequence[int]:
        states = 0
        for bit, plane in enumerate(planes):
            states |= int.from_bytes(f"{plane:b}".encode().translate(_DIGIT_VALUES)) << bit
        size, run = ones.bit_length(), leaves.SIDE
        cells = bytes(stride + 1) + states.to_bytes(size + stride + 1, "little")
        runs = [cells[start : start + run + 2] for start in range(0, size + 2 * stride, run)]
        below = stride // run
        stepped = leaves.planes_of(
            b"".join(map(self._next_run, runs, runs[below:], runs[2 * below :]))
        )
        return stepped + [0] * (len(planes) - len(stepped))

    def _step_run(self, *rows: bytes) -> bytes:
        """The next states of the middle row, without its ends."""
        return bytes(
            map(
                self._next_cell,
                *(rows[1 + dy][1 + dx :][: leaves.SIDE] for dx, dy in self._lookup.cells),
            )
        )

    def _look_up(self, *states: int) -> int:
        square = [[0] * 3 for _ in range(3)]
        for (dx, dy), state in zip(self._lookup.cells, states, strict=True):
            square[1 + dy][1 + dx] = state
        return self._lookup.next_state(square)
