"""Pictures for the page to encode, and the address of an embedded player."""

from dataclasses import replace
from typing import NamedTuple

from life.app.ops.files import Address
from life.app.protocol import Area, Timing, question
from life.engines import choice
from life.engines.engine import Engine
from life.errors import LifeError, Message
from life.formats import link
from life.formats.draft import LinkView
from life.geometry import Rect
from life.pictures import poster, svg
from life.pictures.film import Film, is_hexagonal, still
from life.pictures.motion import animation, find_cycle
from life.pictures.options import Options, check_format
from life.pictures.scale import frame_across, frame_around
from life.tasks import Task, stage
from life.world import World


class Plan(NamedTuple):
    width: int
    height: int
    frames: int
    delay: int
    """Milliseconds a frame."""
    palette: list[tuple[int, ...]]
    notes: list[Message]
    svg: str | None


class Pixels(NamedTuple):
    bytes: bytes
    """A palette index for each."""


class Ops(Area):
    _film: Film | None = None
    _engine: Engine | None = None
    """Animations run on this one, so that the board stays where it is."""

    @question(Timing.BACKGROUND)
    def plan(self, format: str, scope: str, seen: Rect, options: Options) -> Task[Plan]:  # noqa: A002
        """An SVG comes whole. For the others, ask `shot` for each frame's pixels."""
        check_format(format)
        self._film = None
        world, frame = self._subject(scope, seen)
        if format == "gif":
            film = yield from animation(world, options, frame, self._own_engine())
        else:
            film = still(world, options, frame)
        self._film = film
        return Plan(
            width=film.shots[0].window.width,
            height=film.shots[0].window.height,
            frames=len(film.shots),
            delay=options.delay,
            palette=list(film.palette.colours),
            notes=list(film.notes()),
            svg=(yield from svg.write(film)) if format == "svg" else None,
        )

    def _subject(self, scope: str, seen: Rect) -> tuple[World, Rect | None]:
        world = self.workspace.engine.snapshot()
        if scope == "whole":
            return world, None
        if scope == "view":
            return world, frame_across(seen, hexagonal=is_hexagonal(world))
        if not (selection := self.workspace.document.selection):
            raise LifeError("picture.noSelection")
        alone = replace(world, pattern=world.pattern.crop(selection))
        return alone, frame_around(selection, hexagonal=is_hexagonal(world))

    def _own_engine(self) -> Engine:
        self._engine = self._engine or choice.start(choice.DEFAULT, World())
        return self._engine

    @question(Timing.BACKGROUND)
    def shot(self, index: int) -> Task[Pixels]:
        if not self._film:
            raise LifeError("cancelled")
        return Pixels((yield from self._film.pixels(index)))

    @question(Timing.AT_ONCE)
    def forget(self) -> None:
        self._film = self._engine = None

    @question(Timing.BACKGROUND)
    def embed(self, view: LinkView, seen: Rect, speed: tuple[int, int]) -> Task[Address]:
        """The player's fragment: a link and a picture of one moment, even on a running board."""
        world = self.workspace.engine.snapshot()
        cells = yield from stage(link.write(world, view), 0, 0.4)
        cycle = yield from stage(find_cycle(world, seconds=0.5), 0.4, 0.9)
        picture = yield from poster.write(world, seen, speed, cycle)
        return Address(f"{cells}&{picture}")
