"""Boards and views as JSON, between the sandbox and the page."""

from functools import lru_cache
from typing import Any, TypeAlias

from life import limits
from life.formats import reading, writing
from life.geometry import Rect
from life.scripting.view import ScriptView
from life.tasks import finish
from life.world import World

Json: TypeAlias = dict[str, Any]


@lru_cache(maxsize=2 * limits.OPEN_BOARDS)
def read_world(text: str) -> World:
    """Each line at the prompt brings each board and its start, which are mostly as they were."""
    return finish(reading.read(text)).world


def write_world(world: World) -> str:
    return finish(writing.write_whole(world))


def read_rect(fields: Json | None) -> Rect | None:
    return Rect(*(int(fields[name]) for name in Rect._fields)) if fields else None


def write_rect(area: Rect | None) -> Json | None:
    return {name: str(value) for name, value in area._asdict().items()} if area else None


def read_view(fields: Json) -> ScriptView:
    return ScriptView(int(fields["x"]), int(fields["y"]), fields["zoom"], *fields["size"])


def write_view(view: ScriptView) -> Json:
    return {"x": str(view.x), "y": str(view.y), "zoom": view.zoom, "fit": write_rect(view.fitted)}
