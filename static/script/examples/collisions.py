# Find every way in which two gliders can collide, and lay them all out.
from itertools import product

GLIDER = life.read("bo$2bo$3o!").pattern  # It flies down and to the right.
SPACING = 200


def at_origin(pattern):
    return pattern.shift(-pattern.bounds.x, -pattern.bounds.y)


def shape(pattern):
    """The same for a pattern and for all its turns and mirror images."""
    views = [side.rotate(turn) for side in (pattern, pattern.flip_x()) for turn in range(4)]
    return min(tuple(at_origin(view)) for view in views)


def meeting(flight, other_flight, dx, dy):
    """Two gliders at the last moment before they disturb each other, if they ever do."""
    before = None
    for first, other in zip(flight, other_flight, strict=False):
        x, y, width, height = other.bounds
        is_near = first.bounds.grown(2).overlap(life.Rect(x + dx, y + dy, width, height)).area
        if before or is_near:
            both = first | other.shift(dx, dy)
            # For one step of ten cells, plain Python is quicker than a compiled engine.
            if before and life.advance(before, 1, engine="python") != both:
                return before
            before = both if is_near else None
    return None


flight = [life.advance(GLIDER.shift(-8, -8), generation) for generation in range(64)]
found = {}
for turn in (1, 2):  # From the side, and head on.
    turned = [glider.rotate(turn) for glider in flight]
    # Each 4 generations close the gap by 2 columns, so two values of dx are enough.
    for delay, dx, dy in product(range(4), range(2), range(-9, 10)):
        if both := meeting(flight, turned[delay:], dx, dy):
            found.setdefault(shape(both), both)
            board.world = life.World(both)
            board.fit()
            board.show(f"{len(found)} collisions so far")

table = life.Pattern()
for place, both in enumerate(found.values()):
    table |= both.shift(place % 9 * SPACING, place // 9 * SPACING)
board.world = life.World(table, name="Two-glider collisions")
board.fit()

vanishing = [both for both in found.values() if not life.advance(both, 200)]
board.show(f"{len(found)} collisions, of which {len(vanishing)} leave nothing. Press Play.")
