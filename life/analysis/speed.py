"""Speeds as Life's players write them, in terms of c: one cell a generation."""

from math import gcd


def unsigned(dx: int, dy: int, *, hexagonal: bool = False) -> tuple[int, int]:
    """A displacement without its direction: the same for every turn and reflection of the grid."""
    longest, *_, shortest = sorted(map(abs, [dx, dy, *[dx - dy] * hexagonal]), reverse=True)
    return longest, shortest


def speed_of(period: int, dx: int, dy: int, *, hexagonal: bool = False) -> str | None:
    """
    >>> speed_of(4, 1, -1), speed_of(4, 0, 2), speed_of(6, -1, 2), speed_of(1, 1, 0)
    ('c/4 diagonal', 'c/2 orthogonal', '(2,1)c/6', 'c orthogonal')
    """
    far, near = unsigned(dx, dy, hexagonal=hexagonal)
    if not far:
        return None
    shared = gcd(period, far, near)
    far, near, period = far // shared, near // shared, period // shared
    rate = f"c/{period}" if period > 1 else "c"
    if near and far != (2 * near if hexagonal else near):
        return f"({far},{near}){rate}"
    return f"{far if far > 1 else ''}{rate} {'diagonal' if near else 'orthogonal'}"
