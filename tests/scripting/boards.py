"""Boards as the page lends them to a script."""

import life
from life.scripting import wire

GLIDER = life.read("bo$2bo$3o!")


def lent(world, start=None, selection=None):
    return {
        "world": wire.write_world(world),
        "start": start and wire.write_world(start),
        "selection": wire.write_rect(selection),
        "view": {"x": "0", "y": "0", "zoom": 3.5, "size": [800, 600]},
    }
