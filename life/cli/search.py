"""`life search` and `life soup`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from life.cli import Commands, source
from life.cli.analysis import sort_of, table
from life.cli.console import finish_showing, note
from life.engines.running import parse_generations
from life.errors import LifeError
from life.formats import saving
from life.formats.text import decode, file_content
from life.tasks import Task

if TYPE_CHECKING:
    from life.soups.results import Search
    from life.soups.schedule import Schedule

_SAVE_SECONDS = 1
_UNSETTLED_SHOWN = 3


def register(commands: Commands) -> None:
    parser = commands.add_parser("search", help="run random soups, and count what they leave")
    parser.add_argument("-n", "--soups", required=True, metavar="N", help="how many, in all")
    _add_kind_of_soup(parser)
    parser.add_argument("--seed", metavar="S", help="soups are S0, S1 and so on; default: random")
    parser.add_argument("--workers", type=int, metavar="K", help="default: one for each core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument(
        "-o",
        "--output",
        type=_file,
        metavar="FILE",
        help="save here as it goes, and resume from it",
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.set_defaults(command=search)

    parser = commands.add_parser("soup", help="write out one soup of a search")
    parser.add_argument("seed", metavar="SEED", help="the search's seed with the soup's number")
    _add_kind_of_soup(parser)
    parser.add_argument("-o", "--output", type=_file, metavar="FILE", help="default: print RLE")
    parser.set_defaults(command=soup)


def _file(name: str) -> Path | None:
    """As for the other commands, `-` is standard output."""
    return None if name == "-" else Path(name)


def _add_kind_of_soup(parser: ArgumentParser) -> None:
    parser.add_argument("--rule", metavar="R", help="default: B3/S23")
    source.add_rule_files(parser)
    parser.add_argument("--symmetry", metavar="NAME", help="apgsearch's name for it; default: C1")


def _asked_for(options: Namespace) -> "Search":
    from life.soups.results import new_search, rule_to_search

    with source.missing_rule_explained():
        notation = "B3/S23" if options.rule is None else options.rule
        rule = rule_to_search(notation, source.rule_finder(options))
    return new_search(rule, "C1" if options.symmetry is None else options.symmetry, options.seed)


def _check_rule_is_named(options: Namespace) -> None:
    """No pattern names it here, so the file would be passed over for Conway's rule."""
    if options.rule_file and options.rule is None:
        raise LifeError("search.unnamedRule")


def soup(options: Namespace) -> None:
    from life.soups.batches import soup_world

    form = source.format_of(options.output) if options.output else "rle"
    asked = _asked_for(options)
    _check_rule_is_named(options)
    source.write(soup_world(asked, options.seed), options.output, form)


def search(options: Namespace) -> None:
    from life.cli.workers import shared_out
    from life.soups.batches import check_that_soups_settle
    from life.soups.results import to_json
    from life.soups.schedule import Schedule

    goal = _soup_count(options.soups)
    if options.workers is not None and options.workers < 1:
        raise LifeError("search.workers", workers=options.workers)
    schedule = Schedule(_resumed(options), goal, options.workers or 0)
    try:
        if not schedule.is_done:
            finish_showing("Trying the rule", check_that_soups_settle(schedule.found))
            with shared_out(schedule, options.scheduler) as task:
                _watch(task, schedule, options.output)
        elif schedule.found.soups > goal:
            note(f"{options.output} has {schedule.found.soups:,} soups already")
    except (KeyboardInterrupt, LifeError) as cause:
        soups = schedule.found.soups
        if soups and not options.output:
            print(to_json(schedule.found) if options.json else _text(schedule.found))
        elif soups and isinstance(cause, KeyboardInterrupt):
            note(f"{soups:,} soups are saved, and the same command goes on from them")
        raise
    print(to_json(schedule.found) if options.json else _text(schedule.found))


def _soup_count(text: str) -> int:
    try:
        if count := parse_generations(text):
            return count
    except LifeError:
        pass
    raise LifeError("search.count", count=text)


def _resumed(options: Namespace) -> "Search":
    """The search in the results file, if there is one. Options that are left out are its own."""
    from life.soups.results import from_json

    asked, file = _asked_for(options), options.output
    if file:
        saving.check_writable(file)
    if not (file and file.is_file() and file.stat().st_size):
        _check_rule_is_named(options)
        return asked
    found = from_json(decode(file_content(file)), file)
    for name in ("rule", "symmetry", "seed"):
        if getattr(options, name) is not None and getattr(asked, name) != getattr(found, name):
            raise LifeError("search.other", file=file, option=name, value=getattr(found, name))
    if options.rule is not None and asked.rule_file != found.rule_file:
        raise LifeError("search.otherRuleFile", file=file, rule=found.rule)
    return found


def _watch(task: Task[None], schedule: "Schedule", file: Path | None) -> None:
    """Show the task's progress, and save its results now and then and whatever ends it."""
    from life.soups.results import to_json

    began, before = monotonic(), schedule.found.soups

    def label() -> str:
        soups, kinds = schedule.found.soups, len(schedule.found.objects)
        rate = (soups - before) / (monotonic() - began)
        return f"{soups:,} soups, {rate:,.0f} a second, {kinds:,} kinds"

    def save() -> None:
        if file:
            saving.write_file(file, to_json(schedule.found).encode() + b"\n")

    def saved_as_it_goes() -> Task[None]:
        # A pipe or a terminal would get one copy after another.
        due = float("inf") if file and file.exists() and not file.is_file() else 0
        with closing(task):
            for progress in task:
                if (now := monotonic()) > due:
                    save()
                    due = now + max(_SAVE_SECONDS, 20 * (monotonic() - now))
                yield progress

    try:
        finish_showing(label, saved_as_it_goes())
    finally:
        save()


def _text(found: "Search") -> str:
    digits = len(f"{max(found.objects.values(), default=0):,}")
    rows = [
        (f"{it.count:>{digits},}", it.name or "", sort_of(it), found.samples[it.code][0], it.code)
        for it in found.tallies
    ]
    lines = [
        f"{found.soups:,} soups of {found.rule}, symmetry {found.symmetry}, seed {found.seed}",
        *(table(rows) or ["  No objects"]),
    ]
    if found.longest:
        rows_of_soups = [(f"{age:,} generations", seed) for seed, age in found.longest.items()]
        lines += ["Longest-lived", *table(rows_of_soups)]
    for kind, seeds in found.unsettled_samples.items():
        count, shown = found.unsettled[kind], ", ".join(seeds[:_UNSETTLED_SHOWN])
        more = " and more" if count > _UNSETTLED_SHOWN else ""
        lines.append(f"{kind.capitalize()}, and so not counted: {count:,} ({shown}{more})")
    return "\n".join(lines)
