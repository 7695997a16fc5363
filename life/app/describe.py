"""The workspace as JSON for the page. Numbers that can pass 2**53 travel as strings."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from life.app import describe_rule
from life.app.workspace import Workspace
from life.engines import running
from life.errors import Message
from life.geometry import Rect
from life.render.raster import Viewport

Json: TypeAlias = dict[str, Any]

_LONGEST_SHOWN_NAME = 200
"""The name goes with every frame, and a file can make it megabytes long."""


def message(said: Message) -> Json:
    return {"key": said.key, "details": said.details}


def messages(said: Iterable[Message]) -> list[Json]:
    return [message(each) for each in said]


def rect(area: Rect | None) -> Json | None:
    return {name: str(value) for name, value in area._asdict().items()} if area else None


def rect_from(fields: dict[str, str]) -> Rect:
    return Rect(*(int(fields[name]) for name in Rect._fields))


def viewport(view: Viewport) -> Json:
    return view._asdict() | {"x": str(view.x), "y": str(view.y)}


def summary(workspace: Workspace) -> Json:
    fields = running.summary(workspace.engine, workspace.loaded)
    return {name: str(value) for name, value in fields.items()}


def bounds(workspace: Workspace) -> Json:
    """The rectangles that Fit chooses between, and how they are drawn."""
    world = workspace.loaded
    return {
        "cells": rect(workspace.engine.bounds()),
        "hexagonal": describe_rule.rule(world.rule)["suffix"] == "H",
        "board": rect(world.topology.rect if world.topology.is_finite else None),
    }


def status(workspace: Workspace) -> Json:
    engine, previewed = workspace.engine, workspace.previewed
    world = previewed or workspace.loaded
    return {
        "generation": str((previewed or engine).generation),
        "population": str(previewed.pattern.population if previewed else engine.population()),
        "startGeneration": str(workspace.start_generation),
        "firstGeneration": str(workspace.timeline.first),
        "edition": workspace.edition,
        "document": workspace.document,
        "selection": rect(workspace.selection),
        "loads": workspace.loads,
        "name": world.name[:_LONGEST_SHOWN_NAME],
        "rule": describe_rule.rule(world.rule),
        "board": describe_rule.board(world.topology),
        "engineChoice": workspace.engine_name,
        "engine": engine.name,
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
    }
