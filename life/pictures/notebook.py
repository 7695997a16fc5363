"""How patterns and worlds draw themselves in Jupyter."""

from dataclasses import replace
from importlib.util import find_spec

from life.pattern import Pattern, highest_state
from life.pictures.files import render
from life.pictures.options import Options
from life.pictures.picture import still
from life.rules.rule import Rule
from life.tasks import finish
from life.world import World

_SIZE = 480
_LARGEST_CELL = 20


def as_svg(shown: Pattern | World) -> str:
    return _picture(shown, "svg").decode()


def as_png(shown: Pattern | World) -> bytes | None:
    return _picture(shown, "png") if find_spec("PIL") else None


def _picture(shown: Pattern | World, format_name: str) -> bytes:
    world = World(shown) if isinstance(shown, Pattern) else shown
    if (highest := highest_state(world.pattern)) >= world.rule.states:
        # A bare pattern has no rule to colour its states, so it borrows one that has enough.
        world = replace(world, rule=Rule(f"B3/S23/C{highest + 1}"))
    options = Options(size=_SIZE)
    if still(world, options, None).scale.side > _LARGEST_CELL:
        options = Options(cell_size=_LARGEST_CELL)
    return finish(render(world, format_name, options, None)).data
