"""The functions that `life` offers to programs. docs/python.md describes them.

Where one takes a bare `Pattern`, that means Conway's Life on the infinite plane. The page imports
this module as it starts, so what only some of the functions need is imported inside them.
"""

import gzip
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from types import ModuleType, NoneType
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    SupportsFloat,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

from life import limits
from life.engines import choice
from life.errors import LifeError, LifeWarning, whole_number
from life.formats import link, pasting, reading, rule_files, saving, writing
from life.formats.text import file_content
from life.geometry import Rect
from life.pattern import Pattern, exact_rect
from life.rules.rule import LIFE, Rule, definition_of
from life.tasks import finish
from life.world import World, check_cells, check_generation

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy import uint8
    from numpy.typing import NDArray

    from life.analysis.census import Census
    from life.analysis.identify import Identity
    from life.soups.results import Search

_Cells = TypeVar("_Cells", World, Pattern)
_Rows: TypeAlias = Iterable[Iterable[SupportsFloat]]
_FILE_NAME = re.compile(r"[^\n#$!]{1,300}\.(?:rle|cells|mc|mcl|life?|json|csv|txt|gz)", re.I)


class _Look(TypedDict, total=False):
    size: int | None
    cell_size: int | None
    theme: Literal["light", "dark", "print"]
    grid: bool
    frames: int | None
    step: int
    fps: float
    notes: bool


class _Budget(TypedDict, total=False):
    generations: int
    seconds: float


def read(
    source: str | bytes | PathLike[str],
    *,
    rule: str | Rule | None = None,
    rule_file: str | PathLike[str] | None = None,
) -> World:
    """Read text, bytes or a file in any supported format, or a link. A `str` is never a file's
    name. `rule` overrides the one that the pattern names, and `rule_file` is a `.rule` file for
    it, or a folder of them.

    >>> read("bo$2bo$3o!").pattern.population
    5
    """
    if not isinstance(source, str | bytes | bytearray | PathLike):
        raise TypeError(
            f"Expected text, bytes or a Path, not a {type(source).__name__}."
            " For rows of states, use life.World.from_array"
        )
    finders = [rule_files.of([rule])] if isinstance(rule, Rule) else []
    finders += [] if rule_file is None else [rule_files.at(Path(rule_file))]
    content = file_content(Path(source)) if isinstance(source, PathLike) else source
    notation = None if rule is None else str(rule)
    try:
        result = finish(reading.read(content, notation, rule_files.first_of(*finders)))
    except LifeError:
        if isinstance(source, str) and _FILE_NAME.fullmatch(source) and "://" not in source:
            raise LifeError("api.fileName", name=source) from None
        raise
    for notice in result.notices:
        warnings.warn(str(notice), LifeWarning, stacklevel=2)
    return result.world


def classic(name: str, *, signal: bool = False) -> World:
    """A pattern of the library, by its English or Russian name. With `signal`, a reflector, an
    eater or a conduit comes with what goes into it.

    >>> classic("Gosper glider gun").pattern.population
    36
    """
    from life.library.lookup import entry_named

    if not isinstance(name, str):
        raise TypeError(f"name must be a str, not a {type(name).__name__}")
    entry = entry_named(name)
    return replace(entry.at_work if signal else entry.world, name=entry.name())


def write(world: World | Pattern, format: str = "rle") -> str:  # noqa: A002 - the natural name
    """The world as `rle`, `cells`, `mc`, `matrix` or `csv` text."""
    return finish(writing.write(_checked(world), format))


def save(
    world: World | Pattern,
    path: str | PathLike[str],
    *,
    area: Rect | None = None,
    **look: Unpack[_Look],
) -> None:
    """Write a pattern file or a picture, as the extension says. The options are `picture`'s."""
    from life.pictures.options import FORMATS

    file = Path(path)
    name = file.name.lower()
    extension = Path(name.removesuffix(".gz")).suffix
    notices = []
    if extension[1:] in FORMATS:
        saving.check_writable(file)
        data = picture(world, extension[1:], area=area, **look)
    elif extension not in writing.EXTENSIONS:
        known = ", ".join([*writing.EXTENSIONS, *(f".{each}" for each in FORMATS)])
        raise LifeError("picture.extension", file=file, known=known)
    elif area is not None or look:
        raise TypeError(f"{next(iter(look), 'area')} is an option for pictures only")
    else:
        whole, format_name = _checked(world), writing.EXTENSIONS[extension]
        data = finish(writing.write(whole, format_name)).encode()
        notices = writing.dropped(whole, format_name, with_generation=False)
    saving.write_file(file, gzip.compress(data) if name.endswith(".gz") else data)
    for notice in notices:
        warnings.warn(str(notice), LifeWarning, stacklevel=2)


def picture(
    world: World | Pattern,
    format: str = "png",  # noqa: A002 - as in `write`
    *,
    area: Rect | None = None,
    **look: Unpack[_Look],
) -> bytes:
    """The content of a `png`, `svg` or animated `gif` file. docs/pictures.md has the options."""
    from life.pictures.files import render
    from life.pictures.options import Options

    cells = None if area is None else exact_rect(area)
    return finish(render(_checked(world), format, Options(**look), cells)).data


@overload
def advance(world: _Cells, generations: int = 1, *, engine: str = ...) -> _Cells: ...
@overload
def advance(
    world: Sequence[Iterable[SupportsFloat]],
    generations: int = 1,
    *,
    rule: str | Rule | None = None,
    wrap: bool = False,
    engine: str = ...,
) -> list[list[int]]: ...
@overload
def advance(
    world: "NDArray[Any]",
    generations: int = 1,
    *,
    rule: str | Rule | None = None,
    wrap: bool = False,
    engine: str = ...,
) -> "NDArray[Any]": ...
def advance(
    world: World | Pattern | _Rows,
    generations: int = 1,
    *,
    rule: str | Rule | None = None,
    wrap: bool = False,
    engine: str = choice.DEFAULT,
) -> "World | Pattern | list[list[int]] | NDArray[Any]":
    """The world, pattern or array, this many generations later. An array is a board of its own
    shape under `rule`, with dead cells beyond its edges unless they `wrap`.

    >>> advance(read("bo$2bo$3o!"), 4_000_000).pattern.bounds
    Rect(x=1000000, y=1000000, width=3, height=3)
    >>> advance([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    check_generation(generations := whole_number("generations", generations))
    start = _world_of(world, rule, wrap=wrap)
    is_array = not isinstance(world, World | Pattern)
    if is_array and definition_of(start.rule).alternates:
        raise LifeError("array.alternates", rule=start.rule)
    later = finish(pasting.evolve(start, generations, engine))
    if is_array:
        return _like(world, later)
    return later.pattern if isinstance(world, Pattern) else later


def frames(
    world: World | Pattern | _Rows,
    count: int,
    *,
    step: int = 1,
    area: Rect | None = None,
    rule: str | Rule | None = None,
    wrap: bool = False,
    engine: str = choice.DEFAULT,
) -> "NDArray[uint8]":
    """So many frames of a run, `step` generations apart, as a NumPy array `[frame, y, x]`. The
    first is the start. All show `area`, or else a finite board, or else all that the run reaches.

    >>> frames(read("3o!"), 2).tolist()
    [[[0, 0, 0], [1, 1, 1], [0, 0, 0]], [[0, 1, 0], [0, 1, 0], [0, 1, 0]]]
    """
    from life.pictures.frames import stacked

    numpy, start = _numpy(), _world_of(world, rule, wrap=wrap)
    count, step = whole_number("count", count), whole_number("step", step)
    if area is not None:
        area = exact_rect(area)
        if not isinstance(world, World | Pattern):  # An array's cells are known by their indices.
            corner = start.topology.rect
            area = area._replace(x=area.x + corner.x, y=area.y + corner.y)
    cells, shown = finish(stacked(start, count, step, area, engine))
    array: NDArray[uint8] = numpy.frombuffer(cells, "uint8")
    return array.reshape(count, shown.height, shown.width)


def rewind(world: _Cells, generations: int = 1) -> _Cells:
    """Still lifes, oscillators and spaceships as they were, unless they would have met.

    >>> rewind(read("bo$2bo$3o!"), 4_000_000).pattern.bounds
    Rect(x=-1000000, y=-1000000, width=3, height=3)
    """
    from life.analysis.rewinding import rewound

    check_generation(generations := whole_number("generations", generations))
    earlier = finish(rewound(_checked(world), generations))
    return earlier.pattern if isinstance(world, Pattern) else earlier


def identify(world: World | Pattern, **budget: Unpack[_Budget]) -> "Identity":
    """What the pattern is, as far as so many `generations` and `seconds` show.

    >>> identify(read("bo$2bo$3o!")).speed
    'c/4 diagonal'
    """
    from life.analysis import identify

    return finish(identify.identify(_checked(world), **_exact(budget)))


def census(world: World | Pattern, **budget: Unpack[_Budget]) -> "Census":
    """The objects that the pattern settles into.

    >>> census(read("3o$bo!")).objects
    {'xp2_7': 4}
    """
    from life.analysis import census

    return finish(census.census(_checked(world), **_exact(budget)))


def search(
    soups: int,
    *,
    rule: str | Rule = "B3/S23",
    symmetry: str = "C1",
    seed: str | None = None,
    executor: "Executor | None" = None,
    workers: int | None = None,
) -> "Search":
    """Run so many random soups, here or on an executor that has so many `workers`, and count the
    objects that they leave. The results are the same either way.

    >>> search(100, seed="a").objects["xs4_33"]
    527
    """
    from life.soups import batches, executors, schedule

    if (soups := whole_number("soups", soups)) < 1:
        raise LifeError("search.count", count=soups)
    if workers is not None and (workers := whole_number("workers", workers)) < 1:
        raise LifeError("search.workers", workers=workers)
    workers = workers or executors.core_count() if executor else 1
    plan = schedule.Schedule(_new_search(rule, symmetry, seed), soups, workers)
    finish(batches.check_that_soups_settle(plan.found))
    finish(executors.run_on(executor, plan) if executor else executors.run_here(plan))
    return plan.found


def soup(seed: str, *, rule: str | Rule = "B3/S23", symmetry: str = "C1") -> World:
    """The soup that one of a search's samples names.

    >>> soup("a0").pattern.population
    131
    """
    from life.soups.batches import soup_world

    return soup_world(_new_search(rule, symmetry, seed), seed)


def _new_search(rule: str | Rule, symmetry: str, seed: str | None) -> "Search":
    from life.soups.results import new_search, rule_to_search

    for name, value, kinds in (
        ("rule", rule, (str, Rule)),
        ("symmetry", symmetry, (str,)),
        ("seed", seed, (str, NoneType)),
    ):
        if not isinstance(value, kinds):
            raise TypeError(f"{name} must be a str, not a {type(value).__name__}")
    return new_search(rule_to_search(rule) if isinstance(rule, str) else rule, symmetry, seed)


def share_link(world: World | Pattern, base_url: str = "") -> str:
    """A link that opens the world in the Life Lab served at `base_url`."""
    return f"{base_url.partition('#')[0]}#{finish(link.write(_checked(world)))}"


def _exact(budget: _Budget) -> _Budget:
    if (most := budget.get("generations")) is None:
        return budget
    if isinstance(most, float) and most > 0:  # A limit may be rough, or infinite.
        most = int(min(most, 1 << limits.GENERATION_BITS))
    return budget | {"generations": whole_number("generations", most)}


def _numpy() -> ModuleType:
    try:
        import numpy
    except ModuleNotFoundError as error:
        raise LifeError("array.numpy") from error
    return numpy


def _world_of(given: World | Pattern | _Rows, rule: str | Rule | None, *, wrap: bool) -> World:
    if isinstance(given, World | Pattern):
        if rule is not None or wrap:
            raise TypeError("rule and wrap are for arrays: a World has its own rule and topology")
        return _checked(given)
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(
            f"Expected a World, a Pattern or an array, not a {type(given).__name__}:"
            " for text and files, use life.read"
        )
    return World.from_array(given, rule=LIFE if rule is None else rule, wrap=wrap)


def _like(rows: object, world: World) -> "list[list[int]] | NDArray[Any]":
    """The board as the kind of array that it came from, unless that cannot hold the states."""
    if not hasattr(rows, "__array__"):
        return world.to_list()
    numpy = _numpy()
    kind, highest = numpy.asarray(rows).dtype, numpy.uint8(world.rule.states - 1)
    cells: NDArray[Any] = numpy.asarray(world)
    return cells.astype(kind) if highest.astype(kind) == highest else cells


def _checked(cells: World | Pattern) -> World:
    if not isinstance(cells, World | Pattern):
        raise TypeError(
            f"Expected a World or a Pattern, not a {type(cells).__name__}:"
            " make one with life.read or life.World.from_array"
        )
    world = World(cells) if isinstance(cells, Pattern) else cells
    check_cells(world)
    return world
