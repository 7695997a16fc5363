"""The soup search. The board's worker keeps the totals, and others `run` the batches.

The page only carries batches and finds between them, and stores the results' text.
"""

from dataclasses import replace
from typing import NamedTuple

from life import limits
from life.analysis.census import Tally, tallied
from life.analysis.kinds import ObjectKind, kind_coded
from life.app import describe
from life.app.autosave import Saved, saved
from life.app.describe import RuleFacts
from life.app.document import Document
from life.app.ops.inspect import Row, rows_of
from life.app.protocol import Area, Timing, question
from life.errors import LifeError
from life.formats import writing
from life.soups import batches, exports, results
from life.soups.batches import Batch, Finds
from life.soups.results import Search, searched_rule
from life.soups.schedule import Schedule
from life.soups.seeds import SYMMETRIES
from life.tasks import Task
from life.world import World

_ENDLESS = 2**53
_UNSETTLED_SHOWN = 10


class Begun(NamedTuple):
    results: str
    goal: int | None
    """The soups at which it stops, if it does."""


class Soup(NamedTuple):
    seed: str
    generations: int


class Unsettled(NamedTuple):
    kind: str
    soups: int
    seeds: list[str]


class Standing(NamedTuple):
    results: str
    """As `life search -o` writes them."""
    search: Search
    """Without its finds."""
    rule: RuleFacts
    soups: int
    counts: list[tuple[str, int]]
    """The rarest first."""
    unlisted: int
    longest: list[Soup]
    unsettled: list[Unsettled]


class Ops(Area):
    _schedule: Schedule | None = None
    _kinds: dict[str, ObjectKind]

    def _opened(self) -> Schedule:
        if not self._schedule:  # This worker has taken the place of one that died.
            raise LifeError("cancelled")
        return self._schedule

    @question(Timing.AT_ONCE)
    def symmetries(self) -> list[str]:
        return [*SYMMETRIES]

    @question(Timing.BACKGROUND)
    def begin(self, symmetry: str, seed: str | None) -> Task[Begun]:
        """A search of the board's rule."""
        search = results.new_search(self.workspace.loaded.rule, symmetry, seed)
        yield from batches.check_that_soups_settle(search)
        return Begun(results.to_json(search), None)

    @question(Timing.BACKGROUND)
    def follow(self, data: str) -> Task[Begun]:
        search, soups = yield from exports.from_link(data)
        yield from batches.check_that_soups_settle(search)
        return Begun(results.to_json(search), min(soups, _ENDLESS) or None)

    @question(Timing.AT_ONCE)
    def open(self, data: str, goal: int | None, workers: int) -> None:
        """Go on from these results. Batches that were given out before are forgotten."""
        found = results.from_json(data, "search")
        if not self._schedule or searched_rule(self._schedule.found) != searched_rule(found):
            self._kinds = {}
        self._schedule = Schedule(found, _ENDLESS if goal is None else goal, workers)

    @question(Timing.AT_ONCE)
    def next(self, finds: Finds | None) -> Batch | None:
        if finds:
            self._opened().add(finds)
        return self._opened().next_batch()

    @question()
    def run(self, batch: Batch) -> Task[Finds]:
        return batches.run(batch)

    @question(Timing.AT_ONCE)
    def standing(self) -> Standing:
        found = self._opened().found
        counts = sorted(found.objects.items(), key=lambda each: each[1])
        return Standing(
            results.to_json(found),
            results.unstarted(found),
            describe.rule(searched_rule(found)),
            found.soups,
            counts[: limits.CENSUS_ROWS],
            len(counts[limits.CENSUS_ROWS :]),
            [*map(Soup._make, found.longest.items())],
            [
                Unsettled(kind, found.unsettled[kind], seeds[:_UNSETTLED_SHOWN])
                for kind, seeds in found.unsettled_samples.items()
            ],
        )

    def _tallies(self, found: Search, codes: list[str]) -> Task[list[Tally]]:
        rule, kinds, tallies = searched_rule(found), self._kinds, list[Tally]()
        for code in codes:
            if code not in kinds:
                kinds[code] = yield from kind_coded(code, rule)
            tallies += tallied([(kinds[code], found.objects.get(code, 0))], rule)
            yield 0
        return tallies

    @question(Timing.BACKGROUND)
    def rows(self, codes: list[str]) -> Task[list[Row]]:
        return rows_of((yield from self._tallies(self._opened().found, codes)))

    @question(Timing.BACKGROUND)
    def csv(self) -> Task[str]:
        found = self._opened().found
        return exports.to_csv(found, (yield from self._tallies(found, [*found.objects][::-1])))

    @question(Timing.BETWEEN_STEPS)
    def link(self) -> Task[str]:
        return exports.to_link(self._opened().found)

    def _object(self, code: str, name: str) -> Task[World]:
        found = self._opened().found
        (tally,) = yield from self._tallies(found, [code])
        return World(tally.pattern, searched_rule(found), name=name)

    @question(Timing.BETWEEN_STEPS)
    def object_text(self, code: str, name: str) -> Task[str]:
        return (yield from writing.write_whole((yield from self._object(code, name))))

    @question(Timing.BETWEEN_STEPS)
    def object_packed(self, code: str, name: str) -> Task[Saved]:
        return (yield from saved(Document.of((yield from self._object(code, name)))))

    @question(Timing.AT_ONCE)
    def samples(self, code: str) -> list[str]:
        return self._opened().found.samples[code]

    @question(Timing.BETWEEN_STEPS)
    def soup_text(self, seed: str, name: str) -> Task[str]:
        soup = batches.soup_world(self._opened().found, seed)
        return writing.write_whole(replace(soup, name=name))
