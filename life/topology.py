"""The shape of the board: how big it is, and what a cell at its edge sees beyond."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from life import limits
from life.errors import LifeError, Message
from life.geometry import Point, Rect, centred

_SIDE = r"([0-9]{1,20})(\*?)([+-][0-9]{1,20})?"
_NOTATION = re.compile(rf"([PTKCS])(?:{_SIDE}(?:[,X](?:{_SIDE})?)?)?")
_ENDLESS = 1 << limits.PLANE_LEVEL + 2


@dataclass(frozen=True, init=False, repr=False)
class Topology:
    """A board in Golly's notation: `P30,20`, `T30+5,20`, `K30*,20`, `C30,20` or `S30`.

    The letters stand for plane, torus, Klein bottle, cross-surface and sphere. A width or height
    of 0 is endless, and `Topology()` is the infinite plane.
    """

    kind: str
    width: int
    height: int
    _twist: tuple[bool, bool]
    _shift: tuple[int, int]

    def __init__(self, notation: str = "") -> None:
        def refuse(reason: str, **details: object) -> LifeError:
            return LifeError(f"board.{reason}", board=notation, **details)

        found = _NOTATION.fullmatch("".join(notation.split()).upper() or "P")
        if not found:
            raise refuse("syntax")
        kind = found[1]
        width = int(found[2] or 0)
        height = int(found[5] or width)
        twist = bool(found[3]), bool(found[6])
        shift = int(found[4] or 0), int(found[7] or 0)

        if max(width, height) > limits.BOARD_SIDE:
            raise refuse("tooLarge", limit=limits.BOARD_SIDE)
        if not (width and height) and (kind in "KCS" or any(shift)):
            raise refuse("endless")
        if kind == "S" and width != height:
            raise refuse("sphere")
        if all(twist) or (any(twist) and kind != "K"):
            raise refuse("twist")
        if kind == "K":
            twist = twist[0], not twist[0]
        may_shift = {"T": (not shift[1], not shift[0]), "K": twist}.get(kind, (False, False))
        if any(amount and not allowed for amount, allowed in zip(shift, may_shift, strict=True)):
            raise refuse("shift")

        values = {
            "kind": kind if width or height else "P",
            "width": width,
            "height": height,
            "_twist": twist,
            "_shift": (_reduced(kind, shift[0], width), _reduced(kind, shift[1], height)),
        }
        vars(self).update(values)

    def __str__(self) -> str:
        if self.is_infinite_plane:
            return ""
        if self.kind == "S":
            return f"S{self.width}"
        sides = zip((self.width, self.height), self._twist, self._shift, strict=True)
        return self.kind + ",".join(
            f"{side}{'*' * twist}{f'{shift:+}' if shift else ''}" for side, twist, shift in sides
        )

    def __repr__(self) -> str:
        return f"Topology({str(self)!r})"

    @property
    def is_infinite_plane(self) -> bool:
        return not (self.width or self.height)

    @property
    def is_finite(self) -> bool:
        return bool(self.width and self.height)

    @property
    def rect(self) -> Rect:
        """The board's cells. An endless side reaches past the largest pattern."""
        return centred(self.width or _ENDLESS, self.height or _ENDLESS)

    def source(self, x: int, y: int) -> Point | None:
        """The cell that is seen at (x, y), on the board or one step beyond it. None is dead."""
        left, top, width, height = self.rect
        x, y = x - left, y - top
        beyond_x, beyond_y = x // width, y // height  # -1, 0 or 1
        shift_x, shift_y = self._shift

        if not (beyond_x or beyond_y):
            pass
        elif self.kind == "P":
            return None
        elif self.kind == "T":
            x, y = x + beyond_y * shift_x, y + beyond_x * shift_y
        elif self.kind in "CS" and beyond_x and beyond_y:
            x, y = x - beyond_x, y - beyond_y
        elif self.kind == "S":
            x, y = y - beyond_y, x - beyond_x
        else:
            if beyond_y and (self.kind == "C" or self._twist[0]):
                x = width - 1 - shift_x - x
            if beyond_x and (self.kind == "C" or self._twist[1]):
                y = height - 1 - shift_y - y
        return left + x % width, top + y % height


class Join(NamedTuple):
    """How two opposite edges meet."""

    twisted: bool
    shift: int


def joins(topology: Topology) -> tuple[Join, Join]:
    """That of the top and bottom, and that of the left and right. Not public."""
    twist, shift, is_crossed = topology._twist, topology._shift, topology.kind == "C"
    return Join(twist[0] or is_crossed, shift[0]), Join(twist[1] or is_crossed, shift[1])


def is_plain_torus(topology: Topology) -> bool:
    """Whether every place on the board is like every other. Tubes count."""
    return topology == Topology(f"T{topology.width},{topology.height}")


def from_fields(kind: str, width: int, height: int, pair: int = 0, shift: int = 0) -> Topology:
    """The board that a form describes, ignoring the fields that its kind lacks. Not public.

    No kind is the infinite plane. `pair`, an index into `joins`, is shifted or twisted.
    """
    if not kind:
        return Topology()
    side = (width, height)[pair]
    if kind == "K" and side and shift != _reduced(kind, shift, side):
        raise LifeError("board.kleinShift")
    sides = [str(width)] if kind == "S" else [str(width), str(height)]
    if kind in ("T", "K"):
        sides[pair] += ("*" if kind == "K" else "") + (f"{shift:+}" if shift else "")
    return Topology(kind + ",".join(sides))


def shift_notices(notation: str) -> list[Message]:
    """What to say where a Klein bottle will not have the shift that was written. Not public."""
    found = re.match(
        r"K([0-9]+,)?([0-9]+)\*?([+-][0-9]+)", "".join(notation.split()).upper().replace("X", ",")
    )
    if not found or int(found[3]) == (kept := _reduced("K", int(found[3]), int(found[2]))):
        return []
    return [Message("notice.kleinShift", written=int(found[3]), kept=kept)]


def _reduced(kind: str, shift: int, side: int) -> int:
    """A shift as Golly keeps it."""
    amount = abs(shift) % side if shift else 0
    if kind == "K":
        return int(amount != 0 and side % 2 == 0)
    return amount if shift > 0 else -amount
