"""A batch: some consecutive soups of a search, which any worker can run from these few values.

No budget here is in seconds, so a soup has the same result on every machine.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from life import limits
from life.analysis.ash import ALLOWANCE, Ending, borrow_counter
from life.analysis.census import plain_ash
from life.analysis.growth import Growth
from life.analysis.runner import Budget, SteadyRunner
from life.engines.compiled.settler import Allowance
from life.engines.kernels import ash_layout as at
from life.errors import LifeError
from life.pattern import Pattern
from life.rules.rule import definition_of
from life.soups.results import GROWING, RESTLESS, Search, searched_rule
from life.soups.seeds import STRIDE, placed_soup, soup_bits
from life.tasks import Task, finish
from life.world import World

_SOUP_BYTES = STRIDE * STRIDE // 8
LARGEST_BATCH = at.SOUPS_BYTES // _SOUP_BYTES

_TRIAL = Allowance(generations=10_000, cells=10_000, work=400_000)
_MUST_SETTLE, _MAY_FAIL = 3, 10
"""The trial ends at whichever count it reaches first."""


class Batch(NamedTuple):
    search: Search
    """Without any finds."""
    first: int
    soups: int
    shortest: int
    """A soup that lives no longer than this is not among the longest."""


class Finds(NamedTuple):
    first: int
    found: Search
    seconds: float


def run(batch: Batch) -> Task[Finds]:
    began, search = monotonic(), batch.search
    seeds = [f"{search.seed}{number}" for number in range(batch.first, batch.first + batch.soups)]
    endings = dict(zip(seeds, (yield from _endings(search, seeds, ALLOWANCE)), strict=True))
    objects: Counter[str] = Counter()
    samples, unsettled = defaultdict(list), defaultdict(list)
    for seed, (outcome, _, codes, _) in endings.items():
        objects.update(codes)
        for code in set(codes):
            samples[code].append(seed)
        if outcome != at.SETTLED:
            unsettled[GROWING if outcome == at.GROWS else RESTLESS].append(seed)
    found = replace(
        search,
        soups=batch.soups,
        objects=dict(objects),
        samples={code: each[: limits.SAMPLES] for code, each in samples.items()},
        longest=(yield from _longest(search, endings, batch.shortest)),
        unsettled={kind: len(each) for kind, each in unsettled.items()},
        unsettled_samples=dict(unsettled),
    )
    return Finds(batch.first, found, monotonic() - began)


def run_whole(batch: Batch) -> Finds:
    """What an executor is given."""
    return finish(run(batch))


def soups_settle(search: Search) -> Task[bool]:
    """False in a rule that explodes. The trial's soups are the same whatever the search's seed."""
    if definition_of(searched_rule(search)).fills_empty_space:
        return False
    settled = failed = 0
    while settled < _MUST_SETTLE and failed < _MAY_FAIL:
        (ending,) = yield from _endings(search, [f"trial{settled + failed}"], _TRIAL)
        settled += ending.outcome == at.SETTLED
        failed += ending.outcome != at.SETTLED
    return settled == _MUST_SETTLE


def check_that_soups_settle(search: Search) -> Task[None]:
    if not (yield from soups_settle(search)):
        raise LifeError("search.explodes", rule=search.rule)


def soup_world(search: Search, seed: str) -> World:
    return World(Pattern(placed_soup(seed, search.symmetry).cells()), searched_rule(search))


def _endings(search: Search, seeds: Sequence[str], most: Allowance) -> Task[list[Ending]]:
    endings = [Ending(at.TANGLED, 0, [])] * len(seeds)
    with borrow_counter(searched_rule(search)) as counter:
        if counter:
            soups = [soup_bits(it, search.symmetry).to_bytes(_SOUP_BYTES, "little") for it in seeds]
            endings = yield from counter.count(soups, STRIDE, most)
    for index, seed in enumerate(seeds):
        if endings[index].outcome == at.TANGLED:
            endings[index] = yield from _plain_ending(soup_world(search, seed), most)
    return endings


def _plain_ending(world: World, most: Allowance) -> Task[Ending]:
    budget = Budget(most.generations, most.work / limits.SOUP_WORK, most.cells)
    runner = SteadyRunner(world, budget)
    found = yield from runner.within_budget(plain_ash(runner))
    if isinstance(found, Growth) or runner.has_outgrown:
        return Ending(at.GROWS, runner.looked, [])
    if not found or found.unresolved:
        return Ending(at.RESTLESS, runner.looked, [])
    codes = [*Counter(found.objects).elements()]
    return Ending(at.SETTLED, found.generation, codes, is_exact=True)


def _longest(search: Search, endings: dict[str, Ending], shortest: int) -> Task[dict[str, int]]:
    """The kernels only say by when a soup had settled. The few that may count are run again."""
    settled = [seed for seed in endings if endings[seed].outcome == at.SETTLED]
    lifespans: dict[str, int] = {}
    for seed in sorted(settled, key=lambda seed: -endings[seed].generation):
        rivals = sorted(lifespans.values())[-limits.LONGEST_SOUPS :]
        ending, is_full = endings[seed], len(rivals) == limits.LONGEST_SOUPS
        if ending.generation <= shortest or (is_full and ending.generation < rivals[0]):
            break
        with borrow_counter(searched_rule(search)) as counter:
            soup = placed_soup(seed, search.symmetry)
            ash = (yield from counter.ash_of(soup, 0)) if counter and not ending.is_exact else None
        lifespans[seed] = ash[0] if ash else ending.generation
    return {seed: lifespans[seed] for seed in settled if seed in lifespans}
