"""Pictures for the page to encode, and the address of an embedded player."""

from dataclasses import replace
from typing import NamedTuple

from life.app.ops.files import Address
from life.app.protocol import Area, Timing, question
from life.errors import LifeError, Message
from life.formats import link
from life.formats.draft import LinkView
from life.geometry import Rect
from life.notes.marks import Mark
from life.pictures import poster, svg
from life.pictures.colours import Ink
from life.pictures.film import find_motion
from life.pictures.options import Options, check_format
from life.pictures.picture import Picture, animation, is_hexagonal, still
from life.pictures.scale import scene_across, scene_around
from life.tasks import Task, stage
from life.world import World, has_script


class Plan(NamedTuple):
    width: int
    height: int
    band: int
    """How much of the height is for captions, below the cells."""
    ratio: float
    ink: Ink
    """Both are for drawing notes."""
    frames: int
    delays: list[int]
    """Milliseconds for each."""
    palette: list[tuple[int, ...]]
    notes: list[Message]
    svg: str | None


class Pixels(NamedTuple):
    bytes: bytes
    """A palette index for each."""
    marks: list[Mark]
    caption: Mark | None
    """Both are placed and sized in those pixels."""


class Ops(Area):
    _picture: Picture | None = None

    @question(Timing.BACKGROUND, reads_cells=True)
    def plan(self, format: str, scope: str, seen: Rect, options: Options) -> Task[Plan]:  # noqa: A002
        """An SVG comes whole. For the others, ask `shot` for each frame's pixels."""
        check_format(format)
        self.forget()
        world, scene = self._subject(scope, seen)
        if format == "gif":
            picture = yield from animation(world, options, scene)
        else:
            picture = still(world, options, scene)
        self._picture = picture
        return Plan(
            *picture.size,
            band=picture.overlay.band,
            ratio=picture.overlay.ratio,
            ink=picture.ink,
            frames=len(picture.film.times),
            delays=picture.film.delays(options.delay),
            palette=list(picture.palette.colours),
            notes=picture.notes(is_animated=format == "gif"),
            svg=(yield from svg.write(picture)) if format == "svg" else None,
        )

    def _subject(self, scope: str, seen: Rect) -> tuple[World, Rect | None]:
        world = self.workspace.engine.snapshot()
        if scope == "whole":
            return world, None
        if scope == "view":
            return world, scene_across(seen, hexagonal=is_hexagonal(world))
        if not (selection := self.workspace.document.selection):
            raise LifeError("picture.noSelection")
        alone = replace(world, pattern=world.pattern.crop(selection))
        return alone, scene_around(selection, hexagonal=is_hexagonal(world))

    @question(Timing.BACKGROUND)
    def shot(self, index: int) -> Task[Pixels]:
        if not (picture := self._picture):
            raise LifeError("cancelled")
        pixels = yield from picture.pixels(picture.film.times[index])
        return Pixels(pixels, picture.marks(index), picture.caption(index))

    @question(Timing.AT_ONCE)
    def forget(self) -> None:
        if self._picture:
            self._picture.close()
        self._picture = None

    @question(Timing.BACKGROUND, reads_cells=True)
    def embed(self, view: LinkView, seen: Rect, speed: tuple[int, int]) -> Task[Address]:
        """The player's fragment: a link and a picture of one moment, even on a running board."""
        world = self.workspace.engine.snapshot()
        cells = yield from stage(link.write(world, view), 0, 0.4)
        motion = yield from stage(find_motion(world, seconds=0.5), 0.4, 0.9)
        picture = yield from poster.write(world, seen, speed, motion)
        # A poster has no place for notes, so this tells the player to read the link at once.
        return Address(f"{cells}{'&script=1' * has_script(world)}&{picture}")
