"""What the page can ask for. Each public method is an `op`, and its arguments are the request's.

A method that takes long is a generator. The session runs these one after another, in slices.
"""

import random
from collections.abc import Callable
from dataclasses import replace

from life import limits
from life.app import describe, edits
from life.app.describe import Json
from life.app.history import Moment
from life.app.opening import opening_world
from life.app.player import Player
from life.app.workspace import Workspace
from life.engines import choice, running
from life.errors import Message
from life.formats import link, reading, writing
from life.formats.draft import View
from life.formats.runs import can_list
from life.geometry import Rect
from life.tasks import Task
from life.topology import Topology
from life.world import World, parse_notation


class Commands:
    def __init__(self, workspace: Workspace, player: Player) -> None:
        self._workspace = workspace
        self._player = player
        self._chance = random.Random()  # noqa: S311 - soups are no secret
        self._home: Moment | None = None

    def hello(self) -> Json:
        return {
            "engines": choice.available(),
            "comfortableLink": limits.COMFORTABLE_LINK,
            "largestFile": limits.TEXT_BYTES,
        }

    # Opening

    def welcome(self, name: str, first: bool) -> Json:
        """Show the opening board, or the board that was there before a link was followed."""
        self._player.pause()
        world = replace(opening_world(), name=name)
        if first:
            self._workspace.begin(world)
        elif self._home:
            self._workspace.change_to(self._home)
        else:
            self._workspace.open(world)
        return self.bounds()

    def leave_home(self) -> None:
        self._home = self._workspace.now()

    def load(self, data: bytes, name: str = "", first: bool = False) -> Task[Json]:
        """`name` serves when the pattern has none of its own."""
        result = yield from reading.read(data)
        self._player.pause()
        world = replace(result.world, name=result.world.name or name)
        (self._workspace.begin if first else self._workspace.open)(world)
        view = result.view
        return self.bounds() | {
            "notices": describe.messages(result.notices),
            "view": view and view._asdict() | {"x": str(view.x), "y": str(view.y)},
        }

    # Time

    def advance(self, generations: str) -> Task[Json]:
        count = running.parse_generations(generations)
        self._player.pause()
        if count:
            self._workspace.checkpoint()
            yield from running.run_for(self._workspace.engine, count)
        return self.summary()

    def reset(self) -> None:
        self._workspace.reset()

    def undo(self) -> Json:
        return self._travel(self._workspace.undo)

    def redo(self) -> Json:
        return self._travel(self._workspace.redo)

    def _travel(self, move: Callable[[], None]) -> Json:
        """Another document needs another view, so then the page is told where it lies."""
        document = self._workspace.document
        move()
        return {"elsewhere": self.bounds() if self._workspace.document != document else None}

    # Editing

    def draw(self, stroke: int, path: list[list[str]], state: int, toggle: bool) -> None:
        points = [(int(x), int(y)) for x, y in path]
        self._workspace.draw(stroke, points, state, toggle=toggle)

    def retract(self, stroke: int) -> None:
        self._workspace.retract_stroke(stroke)

    def clear(self) -> None:
        self._workspace.restart_from(edits.cleared(self._workspace.loaded))

    def fill(self, area: dict[str, str]) -> None:
        in_view = Rect(*(int(area[field]) for field in Rect._fields))
        self._player.drop_step()
        soup = edits.random_fill(self._workspace.loaded, in_view, self._chance)
        self._workspace.restart_from(soup)

    def rename(self, name: str) -> None:
        self._workspace.convert(lambda world: (replace(world, name=name), []))

    def set_rule(self, notation: str) -> Json:
        rule, topology = parse_notation(notation)

        def edit(world: World) -> tuple[World, list[Message]]:
            world, about_states = edits.with_rule(world, rule)
            world, about_board = edits.with_topology(world, topology or world.topology)
            return world, about_states + about_board

        notices = self._workspace.convert(edit)
        return self.bounds() | {"notices": describe.messages(notices)}

    def set_board(self, notation: str) -> Json:
        topology = Topology(notation)
        notices = self._workspace.convert(lambda world: edits.with_topology(world, topology))
        return self.bounds() | {"notices": describe.messages(notices)}

    def set_engine(self, name: str) -> None:
        self._workspace.use_engine(name)

    # Questions

    def summary(self) -> Json:
        fields = running.summary(self._workspace.engine, self._workspace.loaded)
        return {name: str(value) for name, value in fields.items()}

    def bounds(self) -> Json:
        """The rectangles that Fit chooses between, and how they are drawn."""
        world = self._workspace.loaded
        topology = world.topology
        return {
            "cells": describe.rect(self._workspace.engine.bounds()),
            "hexagonal": describe.rule(world.rule)["suffix"] == "H",
            "board": describe.rect(topology.rect if topology.is_finite else None),
        }

    def about(self) -> Json:
        world = self._workspace.loaded
        return self.bounds() | {"name": world.name, "comments": "\n".join(world.comments)}

    def explain_rule(self, notation: str) -> Json:
        rule, _ = parse_notation(notation)
        return describe.rule(rule) | describe.rule_counts(rule)

    def export(self, format: str | None) -> Task[Json]:  # noqa: A002 - the request's word
        """With no format, RLE where the pattern allows it."""
        world = self._workspace.engine.snapshot()
        name = format or ("rle" if can_list(world.pattern) else "mc")
        return {"format": name, "text": (yield from writing.write(world, name))}

    def link(self, view: Json) -> Task[Json]:
        seen = View(int(view["x"]), int(view["y"]), view["zoom"], view["whole"])
        return {"fragment": (yield from link.write(self._workspace.engine.snapshot(), seen))}
