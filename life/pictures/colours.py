"""The colour of each byte in a picture. The themes `light` and `dark` are the page's."""

from math import sqrt
from typing import NamedTuple, TypeAlias

from life.rules.rule import Rule, definition_of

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


class Ink(NamedTuple):
    """The colours of notes, as CSS."""

    text: str
    line: str
    halo: str


INKS = {
    name: Ink(f"#{text}", f"#{line}", f"#{THEMES[name].board}")
    for name, text, line in [
        ("light", "16202c", "c26a00"),
        ("dark", "e8edf4", "f5b85b"),
        ("print", "000000", "555555"),
    ]
}

_BLENDS = (1, 0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875)

_PAGE_THEMES = ("light", "dark")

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
    colours = [_rgb(theme.board), *(_shades(theme) if is_far else _states(rule, theme_name))]
    if len(colours) == 256:
        return Palette(colours, 0)
    return Palette([*colours, _rgb(theme.grid)], len(colours))


def with_inks(palette: Palette, theme_name: str) -> Palette:
    """With shades for notes that fade or have smooth edges, as far as a GIF has room for them."""
    theme = THEMES[theme_name]
    text, line, halo = (colour[1:] for colour in INKS[theme_name])
    pairs = (halo, text), (halo, line), (theme.cell, halo), (theme.cell, line), (theme.cell, text)
    blends = [_mix(under, over, share) for share in _BLENDS for under, over in pairs]
    new = [colour for colour in dict.fromkeys(blends) if colour not in palette.colours]
    return palette._replace(colours=[*palette.colours, *new][:256])


def page_colours(rule: Rule, highest: int = 255) -> list[str] | None:
    """For a light board and a dark one: six hex digits for each state from 1 to the highest.

    >>> page_colours(Rule("B2/S/C3"))
    ['0b766ce29160', '5eead4cb8567']

    None if the only colour is the theme's for a live cell.
    """
    if rule.states == 2 and not definition_of(rule).state_colours(dark=False):
        return None
    return [_digits(_states(rule, name)[:highest]) for name in _PAGE_THEMES]


def far_page_colours() -> list[str]:
    """The same for each fullness of a far dot. static/board/far-colours.json holds a copy, as the
    page and the player draw before they have Python."""
    shades = (_shades(THEMES[name]) for name in _PAGE_THEMES)
    return [_digits([colours[shade - 1] for shade in SHADE_OF[1:]]) for colours in shades]


def _shades(theme: Theme) -> list[Colour]:
    # Even the emptiest dot is strong, so that a lone glider shows from any distance.
    strengths = (0.7 + 0.3 * shade / _SHADES for shade in range(1, _SHADES + 1))
    return [_mix(theme.board, theme.cell, strength) for strength in strengths]


def _states(rule: Rule, theme_name: str) -> list[Colour]:
    """Of states 1 and up."""
    definition, theme = definition_of(rule), THEMES[theme_name]
    if own := definition.state_colours(theme_name == "dark"):
        return list(own)
    names, tints = definition.states.theme_colours, definition.states.tints
    if names or tints:
        named = [_rgb(getattr(theme, name)) for name in ("cell", *names)]
        ink = "f0f3f6" if theme_name == "dark" else "111827"
        return named + [_mix(theme.board, hue or ink, strength) for hue, strength in tints]
    oldest = rule.states - 3
    ages = (age / oldest if oldest else 0.25 for age in range(oldest + 1))
    return [_rgb(theme.cell), *(_mix(theme.dying, theme.faded, age) for age in ages)]


def _digits(colours: list[Colour]) -> str:
    return b"".join(map(bytes, colours)).hex()


def _rgb(digits: str) -> Colour:
    return tuple(bytes.fromhex(digits))


def _mix(start: str, end: str, share: float) -> Colour:
    pairs = zip(_rgb(start), _rgb(end), strict=True)
    return tuple(int(low + (high - low) * share + 0.5) for low, high in pairs)
