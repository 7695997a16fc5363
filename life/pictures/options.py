"""What can be chosen about a picture, and the scale that follows from it."""

from contextlib import suppress
from dataclasses import dataclass

from life import limits
from life.errors import LifeError, whole_number
from life.geometry import Rect
from life.pictures.colours import THEMES
from life.pictures.scale import Scale

FORMATS = ("png", "svg", "gif")

FASTEST = 50
"""Frames a second. Browsers slow down a GIF that asks for more."""

_SMALLEST_SIZE = 16
_LARGEST_USUAL_CELL = 32


@dataclass(frozen=True)
class Options:
    """docs/pictures.md says what each means. None leaves the choice to the renderer."""

    size: int | None = None
    cell_size: int | None = None
    theme: str = "light"
    grid: bool = True
    frames: int | None = None
    step: int = 1
    fps: float = 10
    notes: bool = True

    def __post_init__(self) -> None:
        for name in ("size", "cell_size", "frames", "step"):
            with suppress(TypeError):  # What is left as it was is refused below.
                vars(self)[name] = whole_number(name, getattr(self, name))
        _check("size", self.size, _SMALLEST_SIZE, limits.IMAGE_SIDE)
        _check("cell_size", self.cell_size, 1, 1024)
        _check("frames", self.frames, 1, limits.GIF_FRAMES)
        if not isinstance(self.step, int) or self.step < 1:
            raise LifeError("picture.step", value=self.step)
        if not (hasattr(self.fps, "__float__") and 0.1 <= self.fps <= FASTEST):
            raise LifeError("picture.fps", value=self.fps, most=FASTEST)
        vars(self)["fps"] = float(self.fps)
        if self.size and self.cell_size:
            raise LifeError("picture.twoSizes")
        if self.theme not in THEMES:
            raise LifeError("picture.theme", theme=self.theme, known=", ".join(THEMES))

    @property
    def delay(self) -> int:
        """Milliseconds a frame. A GIF counts them in tens."""
        return 10 * round(100 / self.fps)

    def scale(self, scene: Rect, usual: int, roomy: int, *, hexagonal: bool) -> Scale:
        """With no size chosen, the longer side is up to `usual` pixels, or else up to `roomy` if
        that saves putting several cells in one pixel."""

        def scale_of(side: int) -> Scale:
            # Rows half a cell apart need an even width.
            even = side - side % 2 if hexagonal and side > 1 else side
            return Scale(even, 0, hexagonal, self.grid)

        if self.cell_size:
            if not (scale := scale_of(self.cell_size)).fits(scene, limits.IMAGE_SIDE):
                _, _, width, height = scale.window(scene)
                raise LifeError(
                    "picture.tooLarge", width=width, height=height, most=limits.IMAGE_SIDE
                )
            return scale
        widest = self.size // max(scene[2:]) if self.size else _LARGEST_USUAL_CELL
        for side in range(widest, 1, -1):
            if (scale := scale_of(side)).fits(scene, self.size or usual):
                return scale
        if scale_of(1).fits(scene, self.size or roomy):
            return scale_of(1)
        return scale_of(1).shrunk_into(scene, self.size or min(roomy, 2 * usual))


def _check(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, int) and least <= value <= most):
        raise LifeError("picture.option", name=name, value=value, least=least, most=most)


def check_format(name: str) -> None:
    if name not in FORMATS:
        raise LifeError("picture.format", format=name, known=", ".join(FORMATS))
