"""The colour of each byte in a picture. The themes `light` and `dark` are the page's."""

from math import sqrt
from typing import NamedTuple, TypeAlias

from life.rules.colours import state_colours
from life.rules.rule import Rule, definition_of
from life.rules.states import History

Colour: TypeAlias = tuple[int, ...]


class Theme(NamedTuple):
    board: str
    grid: str
    cell: str
    trail: str
    dying: str
    faded: str
    wall: str
    seam_down: str


THEMES = {
    "light": Theme("fbfcfd", "e6ebf0", "0b766c", "c4def2", "e8802e", "cfc4f5", "64748b", "2563eb"),
    "dark": Theme("0d1117", "181f2a", "5eead4", "1d4468", "f59e5b", "4b3a8c", "8793a5", "7fb0ff"),
    "print": Theme("ffffff", "c8c8c8", "000000", "e8e8e8", "707070", "d8d8d8", "999999", "444444"),
}

_SHADES = 8
SHADE_OF = bytes(
    [0, *(max(1, min(_SHADES, round(_SHADES * sqrt(n / 100)))) for n in range(1, 256))]
)
"""From how full a far dot is to one of a few shades, which compress well."""


class Palette(NamedTuple):
    colours: list[Colour]
    grid: int
    """The byte for grid lines and for what lies off the board: 0 if the states take all others."""

    @property
    def channels(self) -> bytes:
        return b"".join(map(bytes, self.colours))

    def css(self, byte: int) -> str:
        return "#" + bytes(self.colours[byte]).hex()


def palette_for(rule: Rule, theme_name: str, *, is_far: bool) -> Palette:
    theme = THEMES[theme_name]
    grid = _rgb(theme.grid)
    if is_far:
        # Even the emptiest dot is strong, so that a lone glider shows from any distance.
        strengths = (0.55 + 0.45 * shade / _SHADES for shade in range(1, _SHADES + 1))
        colours = [_mix(theme.board, theme.cell, strength) for strength in (0, *strengths)]
    elif own := state_colours(rule, theme_name == "dark"):
        colours = [_rgb(theme.board), *own]
    else:
        colours = _themed(rule, theme)
    if len(colours) == 256:
        return Palette(colours, 0)
    return Palette([*colours, grid], len(colours))


def _themed(rule: Rule, theme: Theme) -> list[Colour]:
    colours = [_rgb(theme.board), _rgb(theme.cell)]
    if isinstance(definition_of(rule).states, History):
        marks = (theme.trail, theme.seam_down, theme.faded, theme.dying, theme.wall)
        return [*colours, *map(_rgb, marks)]
    oldest = rule.states - 3
    ages = (age / oldest if oldest else 0.25 for age in range(oldest + 1))
    return [*colours, *(_mix(theme.dying, theme.faded, age) for age in ages)]


def _rgb(digits: str) -> Colour:
    return tuple(bytes.fromhex(digits))


def _mix(start: str, end: str, share: float) -> Colour:
    pairs = zip(_rgb(start), _rgb(end), strict=True)
    return tuple(int(low + (high - low) * share + 0.5) for low, high in pairs)
