"""The board that a first visit opens on."""

from dataclasses import replace
from functools import cache

from life import api
from life.world import World

_GOSPER_GLIDER_GUN = """
........................O
......................O.O
............OO......OO............OO
...........O...O....OO............OO
OO........O.....O...OO
OO........O...O.OO....O.O
..........O.....O.......O
...........O...O
............OO
"""
_WARM_UP = 132
"""Long enough for a stream of gliders to be on its way."""


@cache
def opening_world() -> World:
    return replace(
        api.advance(api.read(_GOSPER_GLIDER_GUN), _WARM_UP, engine="python"), generation=0
    )
