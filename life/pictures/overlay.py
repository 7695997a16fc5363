"""The notes in a picture: marks over the cells, and a stop's caption in a band below them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from math import ceil, dist, floor, inf
from typing import NamedTuple

from life.analysis.orbits import Motion
from life.geometry import Rect
from life.notes.marks import Mark, Spot
from life.notes.notes import cells_under
from life.pictures import shapes
from life.pictures.film import Film
from life.pictures.lettering import drawable, measure, wrapped
from life.pictures.scale import Scale, scene_around

_NEAR = 20
"""Cells beyond a pattern's own size, within which a mark belongs to it."""
_SCREEN = 800
"""Pixels. In a larger picture, letters and lines grow as they do on a sharper screen."""
_LONGEST_LABEL = 0.7
"""As a part of the picture's size. The rest is left for the cells."""
_SMALLEST_LETTERS = 9
_CAPTION_LETTERS, _CAPTION_MARGIN = 15, 10
_NARROWEST_CAPTION, _USUAL_CAPTION = 120, 400
_TRIES = 20
_SLIP = 0.01
"""A speed is written with few digits, so a mark may miss a whole cell or pixel by this much."""
_LAST_GENERATION = 2**64
"""Marks move no further, which keeps their places within a float."""


class Overlay(NamedTuple):
    """What a picture shows of the notes. With none, it shows nothing."""

    marks: Sequence[Mark] = ()
    ratio: float = 1
    """The picture's pixels for one of a screen's."""
    longest: float = inf
    """Pixels that a label may take."""
    band: int = 0
    """The height that the captions have."""

    def marks_in(self, film: Film, after: int, scale: Scale, window: Rect) -> list[Mark]:
        """Those of one frame as they look there: in its pixels, at rest, and with the labels last.

        A mark that the board would hide at this zoom shows too, but not over a label.
        """
        lines, labels, unasked = [], [], []
        zoom, middle = scale.cell_width / self.ratio, (window.width / 2, window.height / 2)
        for mark in self.marks:
            if not (seen := self._placed(mark, film, after, scale, window)):
                continue
            if not (box := self._box(seen)).overlap(window._replace(x=0, y=0)).area:
                continue
            distance = dist(seen.points[0], middle) / scale.cell_width
            is_near = mark.distance is None or distance <= mark.distance
            if mark.kind != "label":
                lines.append(seen)
            elif is_near and mark.zooms[0] <= zoom <= mark.zooms[1]:
                labels.append((seen, box))
            else:
                unasked.append((seen, box))
        for seen, box in unasked:
            if not any(box.overlap(taken).area for _, taken in labels):
                labels.append((seen, box))
        return lines + [seen for seen, _ in labels]

    def caption(self, text: str, window: Rect) -> Mark | None:
        """As a label in the band."""
        if not (text and self.band):
            return None
        middle = window.width / 2, window.height + self.band / 2
        size, lines = _CAPTION_LETTERS * self.ratio, self._caption_lines(text, window.width)
        return _PLAIN._replace(points=(middle,), text=lines, size=size)

    def _caption_lines(self, text: str, width: int) -> str:
        ems = (width / self.ratio - 2 * _CAPTION_MARGIN) / _CAPTION_LETTERS
        return wrapped(drawable(text), ems / shapes.SPARE)

    def band_for(self, film: Film, width: int) -> int:
        """For the tallest of its captions, if the picture is wide enough to have them."""
        if not any(film.captions) or width < _NARROWEST_CAPTION * self.ratio:
            return 0
        ems = max(measure(self._caption_lines(text, width))[1] for text in set(film.captions))
        return ceil((ems * _CAPTION_LETTERS + 2 * _CAPTION_MARGIN) * self.ratio)

    def room(self, film: Film, scale: Scale, scene: Rect, near: Rect) -> Rect:
        """The scene, with all of each mark that comes near, and wide enough for captions."""
        window = scale.window(scene)
        pixels = own = window._replace(x=0, y=0)
        for mark, after in _first_and_last(self.marks, film):
            seen = self._placed(mark, film, after, scale, film.window_at(after, scale, window))
            if seen and _is_within(near, mark, film, after, hexagonal=scale.hexagonal):
                pixels = pixels.joined(self._box(seen))
        if any(film.captions):
            lacking = ceil(min(_USUAL_CAPTION * self.ratio, self.longest)) - pixels.width
            pixels = pixels.joined(pixels.grown(ceil(lacking / 2))._replace(y=0, height=0))
        left, right = (scale.columns(side) for side in (-pixels.x, pixels.right - own.right))
        top, bottom = (scale.rows(side) for side in (-pixels.y, pixels.bottom - own.bottom))
        x, y, width, height = scene
        return Rect(x - left, y - top, left + width + right, top + height + bottom)

    def _placed(
        self, mark: Mark, film: Film, after: int, scale: Scale, window: Rect
    ) -> Mark | None:
        generation = film.world.generation + after
        if not (mark.shows_at(generation) and mark.alpha):
            return None
        # It moves by whole pixels as the camera does, or it would tremble beside its ship.
        origin, ahead = scale.place((0, 0)), scale.place(mark.speed)
        dx, dy = (
            floor((end - start) * min(after, _LAST_GENERATION) + _SLIP)
            for start, end in zip(origin, ahead, strict=True)
        )
        points = map(scale.place, _spots(mark, film.world.generation))
        within = generation - mark.first
        within = min(within, mark.fade, within if mark.last is None else mark.last - generation)
        return _PLAIN._replace(
            kind=mark.kind,
            points=tuple((x + (dx - window.x), y + (dy - window.y)) for x, y in points),
            text=mark.text,
            size=self._size(mark, scale),
            alpha=mark.alpha * min(1, (within + 1) / max(1, mark.fade)),
            angle=mark.angle,
            align=mark.align,
            head=mark.head,
        )

    def _size(self, mark: Mark, scale: Scale) -> float:
        """It grows no further than it does on the board."""
        zoom = min(scale.cell_width, mark.zooms[1] * self.ratio)
        size = mark.size * (zoom / mark.zoom if mark.zoom else self.ratio)
        if mark.kind != "label":
            return max(min(size, self.longest), self.ratio)
        return max(
            min(size, self.longest / max(measure(mark.text))), _SMALLEST_LETTERS * self.ratio
        )

    def _box(self, placed: Mark) -> Rect:
        left, top, right, bottom = map(floor, shapes.extent(placed, self.ratio))
        return Rect(left, top, right - left + 1, bottom - top + 1)


_PLAIN = Mark("label", (), (0, 0), "", 0, None, 0, 1, 1, (0, 1), None, 1, 0, "center", 0)


def lay_out(
    marks: Sequence[Mark],
    film: Film,
    scene: Rect,
    scale_for: Callable[[Rect], Scale],
    size: int,
    *,
    may_grow: bool,
) -> tuple[Overlay, Scale, Rect]:
    """With the scale and the scene that leave room for it. The picture is about `size` at most.

    Letters do not shrink with the cells, so more room means a smaller scale, which may need more
    room again. If that has no end, the picture is too small for its notes, and cuts them.
    """
    first_scale = scale_for(scene)
    if not (marks or any(film.captions)) or max(map(abs, scene)) > _LAST_GENERATION**2:
        return Overlay(), first_scale, scene
    size = max(size, *first_scale.window(scene)[2:])
    ratio, longest = max(1, size / _SCREEN), _LONGEST_LABEL * size
    overlay = Overlay([_fitted(mark, longest / ratio) for mark in marks], ratio, longest)
    near = _surroundings(scene)
    scale, roomy, band_rows = first_scale, scene, 0
    for _ in range(_TRIES):
        needed = overlay.room(film, scale, roomy, near) if may_grow else roomy
        band = overlay.band_for(film, scale.window(needed).width)
        if needed == roomy and scale.rows(band) <= band_rows:
            return overlay._replace(band=band), scale, roomy
        roomy, band_rows = needed, max(band_rows, scale.rows(band))
        scale = scale_for(roomy._replace(height=roomy.height + band_rows))
    return overlay, first_scale, scene


def _fitted(mark: Mark, longest: float) -> Mark:
    """A label that cannot shrink into the picture is wrapped."""
    size = _SMALLEST_LETTERS if mark.zoom else max(_SMALLEST_LETTERS, mark.size)
    ems = longest / min(size, _CAPTION_LETTERS)
    return mark._replace(text=wrapped(drawable(mark.text), ems))


def keep_time(
    marks: Sequence[Mark], generation: int, motion: Motion, scene: Rect | None, *, hexagonal: bool
) -> bool:
    """Whether the marks about a scene look the same after each period of its motion."""
    for mark in marks:
        if mark.last is not None and mark.last < generation:
            continue
        if scene and not any(mark.speed):
            cells = reduce(Rect.joined, cells_under([mark._replace(last=None)], mark.first))
            if not _surroundings(scene).overlap(scene_around(cells, hexagonal=hexagonal)).area:
                continue
        if mark.last is not None or generation + 1 < mark.first + max(1, mark.fade):
            return False
        travel = [speed * motion.period for speed in mark.speed]
        if dist(travel, (motion.dx, motion.dy)) > _SLIP:
            return False
    return True


def _surroundings(scene: Rect) -> Rect:
    return scene.grown(_NEAR + max(scene[2:]))


def _spots(mark: Mark, generation: int) -> list[Spot]:
    return mark.at(min(generation, _LAST_GENERATION))


def _first_and_last(marks: Sequence[Mark], film: Film) -> Iterator[tuple[Mark, int]]:
    """Of the times at which each shows. It goes straight from the one to the other."""
    now, times = film.world.generation, film.times
    for mark in marks:
        end = len(times) if mark.last is None else bisect_right(times, mark.last - now)
        if shown := times[bisect_left(times, mark.first - now) : end]:
            yield from ((mark, after) for after in {shown[0], shown[-1]})


def _is_within(scene: Rect, mark: Mark, film: Film, after: int, *, hexagonal: bool) -> bool:
    cells = cells_under([mark], min(film.world.generation + after, _LAST_GENERATION))
    return all(scene.covers(scene_around(cell, hexagonal=hexagonal)) for cell in cells)
