"""Commands on layers, which are the page's open boards."""

from copy import copy
from dataclasses import replace

from life import limits
from life.errors import LifeError
from life.scripting.context import ScriptContext, ScriptLayer
from life.scripting.golly.command import change, command, layer_at
from life.scripting.universe import Universe
from life.world import World


@command
def getlayer(context: ScriptContext) -> int:
    return context.layers.index(context.layer)


@command
def numlayers(context: ScriptContext) -> int:
    return len(context.layers)


@command
def maxlayers(_: ScriptContext) -> int:
    return limits.OPEN_BOARDS


@change
def setlayer(context: ScriptContext, index: int) -> None:
    context.switch(layer_at(context, index))


@change
def addlayer(context: ScriptContext) -> int:
    """An empty one with the same rule and view, after the current one. Returns its index."""
    like = context.universe.loaded
    world = World(rule=like.rule, topology=like.topology)
    index = _add(context, ScriptLayer(Universe(world, world, None), context.layer.view))
    context.settings.reset_step()
    return index


@change
def duplicate(context: ScriptContext) -> int:
    old = context.universe
    return _add(context, _copy(context, Universe(old.world, old.start, old.selection)))


@change
def clone(context: ScriptContext) -> int:
    """Another view of the same cells, with a name of its own."""
    return _add(context, replace(_copy(context, context.universe), own_name=context.layer.name))


def _copy(context: ScriptContext, universe: Universe) -> ScriptLayer:
    old = context.layer
    return replace(old, universe=universe, colours=copy(old.colours), given_as=None)


def _add(context: ScriptContext, layer: ScriptLayer) -> int:
    if len(context.layers) >= limits.OPEN_BOARDS:
        raise LifeError("layers.full", most=limits.OPEN_BOARDS)
    layer.stepping = None
    context.layers.insert(getlayer(context) + 1, layer)
    context.switch(layer)
    return getlayer(context)


@change
def dellayer(context: ScriptContext) -> None:
    """The one before it becomes the current one."""
    if len(context.layers) == 1:
        raise LifeError("script.lastLayer")
    index = getlayer(context)
    context.switch(context.layers[index - 1 if index else 1])
    del context.layers[index]


@change
def movelayer(context: ScriptContext, fromindex: int, toindex: int) -> None:
    """It becomes the current one, unless it stays where it was."""
    layer = layer_at(context, fromindex)
    if layer is not layer_at(context, toindex):
        context.layers.insert(toindex, context.layers.pop(fromindex))
        context.switch(layer)
