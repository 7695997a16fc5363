"""Pictures for the page to encode, and the address of an embedded player."""

from dataclasses import replace

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.engines import choice
from life.engines.engine import Engine
from life.errors import LifeError
from life.formats import link
from life.formats.draft import View
from life.geometry import Rect
from life.pictures import poster, svg
from life.pictures.film import Film, is_hexagonal, still
from life.pictures.motion import animation, find_cycle
from life.pictures.options import Options, check_format
from life.pictures.scale import frame_across, frame_around
from life.tasks import Task, stage
from life.world import World


class Ops(Area):
    _film: Film | None = None
    _engine: Engine | None = None
    """Animations run on this one, so that the board stays where it is."""

    @paced(Pace.ASIDE)
    def plan(self, format: str, scope: str, seen: Json, options: Json) -> Task[Json]:  # noqa: A002
        """An SVG comes whole. For the others, ask `shot` for each frame's pixels."""
        check_format(format)
        chosen = Options(**options)
        self._film = None
        world, frame = self._subject(scope, describe.rect_from(seen))
        if format == "gif":
            film = yield from animation(world, chosen, frame, self._own_engine())
        else:
            film = still(world, chosen, frame)
        self._film = film
        return {
            "width": film.shots[0].window.width,
            "height": film.shots[0].window.height,
            "frames": len(film.shots),
            "delay": chosen.delay,
            "palette": film.palette.colours,
            "notes": describe.messages(film.notes()),
            "svg": (yield from svg.write(film)) if format == "svg" else None,
        }

    def _subject(self, scope: str, seen: Rect) -> tuple[World, Rect | None]:
        world = self._workspace.engine.snapshot()
        if scope == "whole":
            return world, None
        if scope == "view":
            return world, frame_across(seen, hexagonal=is_hexagonal(world))
        if not (selection := self._workspace.selection):
            raise LifeError("picture.noSelection")
        alone = replace(world, pattern=world.pattern.crop(selection))
        return alone, frame_around(selection, hexagonal=is_hexagonal(world))

    def _own_engine(self) -> Engine:
        self._engine = self._engine or choice.start(choice.DEFAULT, World())
        return self._engine

    @paced(Pace.ASIDE)
    def shot(self, index: int) -> Task[Json]:
        if not self._film:
            raise LifeError("cancelled")
        return {"bytes": (yield from self._film.pixels(index))}

    @paced(Pace.AT_ONCE)
    def forget(self) -> None:
        self._film = self._engine = None

    @paced(Pace.ASIDE)
    def embed(self, view: Json, seen: Json, speed: tuple[int, int]) -> Task[Json]:
        """The player's fragment: a link and a picture of one moment, even on a running board."""
        world = self._workspace.engine.snapshot()
        looking = View(int(view["x"]), int(view["y"]), view["zoom"], view["whole"])
        cells = yield from stage(link.write(world, looking), 0, 0.4)
        cycle = yield from stage(find_cycle(world, seconds=0.5), 0.4, 0.9)
        picture = yield from poster.write(world, describe.rect_from(seen), speed, cycle)
        return {"fragment": f"{cells}&{picture}"}
