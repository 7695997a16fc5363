from math import inf

import life
from life.analysis.census import census
from life.analysis.identify import identify
from life.library import entries
from life.tasks import finish

BLOCK, BLINKER, GLIDER = "xs4_33", "xp2_7", "xq4_153"


def classic(name):
    return next(entry.world for entry in entries() if entry.id == name)


def world_of(source, rule=None):
    if isinstance(source, str):
        return life.read(source, rule=rule)
    return life.World(source) if isinstance(source, life.Pattern) else source


def identified(source, rule=None, generations=100_000):
    """With no limit on time, so that the answer is the same on any machine."""
    return finish(identify(world_of(source, rule), generations=generations, seconds=inf))


def counted(source, rule=None, generations=100_000):
    return finish(census(world_of(source, rule), generations=generations, seconds=inf))


def emitted(identity):
    return {tally.code: tally.count for tally in identity.emits}
