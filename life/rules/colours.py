"""An old way to `Definition.state_colours`."""

from life.rules.definition import Colour
from life.rules.rule import Rule, definition_of


def state_colours(rule: Rule, dark: bool) -> tuple[Colour, ...]:
    return definition_of(rule).state_colours(dark)
