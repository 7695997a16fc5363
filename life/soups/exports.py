"""A search as a table for a spreadsheet, and as a link that runs it again."""

import csv
import io
import json
from collections.abc import Iterable

from life.analysis.census import Tally
from life.errors import LifeError
from life.formats import link, reading
from life.formats.spreadsheet import as_text
from life.soups.results import Search, new_search, searched_rule
from life.tasks import Task
from life.world import World

_COLUMNS = "code name type period speed count per_soup rule symmetry soups samples"


def to_csv(search: Search, tallies: Iterable[Tally]) -> str:
    table = csv.writer(text := io.StringIO())
    table.writerow(_COLUMNS.split())
    for it in tallies:
        kind = (it.code, it.name, it.type, it.period, it.speed)
        share, seeds = f"{it.count / search.soups:.6g}", " ".join(search.samples[it.code])
        rule, seeds = as_text(search.rule), as_text(seeds)
        table.writerow((*kind, it.count, share, rule, search.symmetry, search.soups, seeds))
    return text.getvalue()


def to_link(search: Search) -> Task[str]:
    """The fragment: `s1=`, and a link to an empty board of the rule, less its `b` and `=`.
    The board's name holds the rest."""
    name = json.dumps([search.symmetry, search.seed, search.soups])
    board = yield from link.write(World(rule=searched_rule(search), name=name))
    return "s1=" + board[1:].replace("=", "")


def from_link(fragment: str) -> Task[tuple[Search, int]]:
    """The search, not yet started, and its number of soups."""
    version, _, payload = fragment.partition("=")
    if version != "s1":
        raise LifeError("link.version", version=version[1:])
    if not payload.startswith(("1", "2")):
        raise LifeError("link.damaged")
    world = (yield from reading.read(f"#b{payload[0]}={payload[1:]}")).world
    try:
        fields = json.loads(world.name)
    except ValueError:
        fields = None
    match fields:
        case [str(symmetry), str(seed), int(soups)] if soups >= 0:
            return new_search(world.rule, symmetry, seed), soups
    raise LifeError("link.damaged")
