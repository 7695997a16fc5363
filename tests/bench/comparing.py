"""One workload in the page and in Golly, by turns, as a row of a table."""

from statistics import geometric_mean, median
from typing import NamedTuple

from playwright.sync_api import Error as PageError

from tests.bench import peers, report
from tests.bench.page import fresh_page, renderer_megabytes, take_longest_slice, time_advance

_LONGEST_SECONDS = 20
_TITLES = (
    "Work",
    "Life Lab, s",
    "Last engine",
    "Golly, s",
    "Algorithm",
    "Times Golly's speed",
    "Target",
    "Longest slice, opening, ms",
    "Longest slice, run, ms",
    "Tab, MB",
    "Golly, MB",
    *(["lifelib, s"] if peers.HAS_LIFELIB else []),
)


class Ratios(NamedTuple):
    """Times Golly's speed."""

    by_repeat: list[float]
    is_bound: bool
    """A run was stopped, so the truth is lower."""


class _Run(NamedTuple):
    seconds: float
    has_ended: bool
    engine: str
    opening_slice: float
    running_slice: float
    megabytes: float


class _WrongCellsError(Exception):
    pass


def heading():
    report.heading(*_TITLES)


def mean_of(rows):
    """Each repeat's geometric mean over these `Ratios`, as a median and a range."""
    repeats = zip(*(row.by_repeat for row in rows), strict=True)
    mean = report.spread([geometric_mean(repeat) for repeat in repeats])
    return f"under {mean}" if any(row.is_bound for row in rows) else mean


def _at_origin(pattern):
    """Golly's files do not always keep the position."""
    return pattern.shift(-pattern.bounds.x, -pattern.bounds.y) if pattern else pattern


def _run(bench, workload, expected):
    with fresh_page(bench.browser, bench.url, workload.for_page) as page:
        opening_slice = take_longest_slice(page)
        seconds, status = time_advance(page, workload.generations, most_seconds=_LONGEST_SECONDS)
        running_slice, megabytes = take_longest_slice(page), renderer_megabytes(bench.browser)
        has_ended = int(status["generation"]) == workload.world.generation + workload.generations
        if has_ended:
            cells = peers.cells_of(page.evaluate("life.export('mc')"))
            if cells != expected and _at_origin(cells) != _at_origin(expected):
                raise _WrongCellsError("the cells differ from Golly's")
    return _Run(seconds, has_ended, status["engine"], opening_slice, running_slice, megabytes)


def _lifelib_seconds(bench, workload, expected):
    lifelib = peers.time_lifelib(workload, bench.folder) if workload.generations > 30_000 else None
    if lifelib and lifelib[1] % 1_000_000_007 != expected.population % 1_000_000_007:
        raise _WrongCellsError("the population differs from lifelib's")
    return f"{lifelib[0]:.3f}" if lifelib else ""


def _compare(bench, workload, first_of_golly, expected):
    golly, ours = [first_of_golly], [_run(bench, workload, expected)]
    while len(ours) < bench.repeats and ours[-1].has_ended:
        golly.append(peers.time_golly(workload, first_of_golly.options))
        ours.append(_run(bench, workload, expected))
    ratios = [theirs.seconds / run.seconds for theirs, run in zip(golly, ours, strict=True)]
    has_ended = ours[-1].has_ended
    report.row(
        workload.name,
        f"{median(run.seconds for run in ours):.3f}" if has_ended else f"over {_LONGEST_SECONDS}",
        ours[-1].engine,
        f"{median(run.seconds for run in golly):.3f}",
        first_of_golly.options[1],
        report.spread(ratios) if has_ended else f"under {report.ratio(ratios[-1])}",
        workload.target or "",
        f"{max(run.opening_slice for run in ours):.0f}",
        f"{max(run.running_slice for run in ours):.0f}",
        f"{max(run.megabytes for run in ours):.0f}",
        f"{max(run.peak_megabytes for run in golly):.0f}",
        *([_lifelib_seconds(bench, workload, expected)] if peers.HAS_LIFELIB else []),
    )
    # A run that was stopped still weighs on a mean, by its bound.
    return Ratios(ratios + ratios[-1:] * (bench.repeats - len(ratios)), not has_ended)


def compare(bench, workload, best=None):
    """Print one row, and return its `Ratios`, or None for a failure. `best` is from
    `best_golly_run`, which serves as Golly's first repeat."""
    try:
        if not workload.file.is_file():
            failure = f"{workload.file} is missing"
        elif best := best or peers.best_golly_run(workload, bench.folder):
            return _compare(bench, workload, *best)
        else:
            failure = "Golly cannot run it"
    except (PageError, peers.GollyError, _WrongCellsError) as error:
        failure = str(error).partition("\n")[0]
    report.row(workload.name, f"Failed: {failure}", *[""] * (len(_TITLES) - 2))
    bench.failures.append(f"{workload.name}: {failure}")
    return None
