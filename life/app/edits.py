"""Changes to a whole world."""

import random
from dataclasses import replace

from life import limits
from life.geometry import Rect, centred
from life.pattern import pattern_of
from life.quadtree.sheet import Sheet
from life.world import World


def cleared(world: World) -> World:
    return World(rule=world.rule, topology=world.topology)


def random_fill(world: World, in_view: Rect, chance: random.Random) -> World:
    """A new soup, half alive, over a finite board or else over what is in view."""
    board = world.topology.rect
    area = board if world.topology.is_finite else in_view.overlap(board)
    if not area.area:
        area = centred(in_view.width, in_view.height).overlap(board)
    width, height = min(area.width, limits.SOUP_SIDE), min(area.height, limits.SOUP_SIDE)
    area = Rect(
        area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height
    )
    sheet = Sheet(area)
    soup = pattern_of(sheet.tree([chance.getrandbits(sheet.rect.area) & sheet.mask(area)]))
    return replace(cleared(world), pattern=soup)
