"""The colours of a rule file's states, on a light board or a dark one."""

from colorsys import hsv_to_rgb
from functools import lru_cache

from life.rules.definition import Colour
from life.rules.rule import Rule, definition_of
from life.rules.states import Arbitrary

_GREY = 48
"""A colour whose channels differ by less than this counts as a grey."""
_GOLDEN_TURN = 0.381966


@lru_cache(maxsize=8)
def state_colours(rule: Rule, dark: bool) -> tuple[Colour, ...]:
    """The colours of states 1 and up. Empty where the theme's own colours are to be used.

    The board keeps the theme's colour. If the file was made for the opposite background, its greys
    are inverted, so that white cells are not lost on white.
    """
    definition = definition_of(rule)
    given = definition.colours
    if not isinstance(definition.states, Arbitrary) or (rule.states == 2 and 1 not in given):
        return ()
    made_for_dark = sum(given.get(0, (0, 0, 0))) < 3 * 128
    colours = (given.get(state) or _spare(state) for state in range(1, rule.states))
    return tuple(colour if dark == made_for_dark else _opposite(colour) for colour in colours)


def _opposite(colour: Colour) -> Colour:
    low, high = min(colour), max(colour)
    by = 255 - low - high if high - low < _GREY else 0
    return colour[0] + by, colour[1] + by, colour[2] + by


def _spare(state: int) -> Colour:
    """States with close numbers get hues far apart."""
    red, green, blue = hsv_to_rgb((0.1 + state * _GOLDEN_TURN) % 1, 0.75, 0.85)
    return round(255 * red), round(255 * green), round(255 * blue)
