"""What a search has found, and the file that holds it."""

import json
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from random import choices
from string import ascii_letters, digits

from life import limits
from life.analysis.census import Tally, tallied
from life.analysis.kinds import CODE, kind_coded
from life.errors import LifeError
from life.formats import rule_files
from life.rules.rule import Rule, definition_of, file_text, rule_of
from life.soups.seeds import SYMMETRIES, symmetry_named
from life.tasks import finish

GROWING, RESTLESS = "growing", "restless"
_FORMAT = {"format": "life-search", "version": 1}


@dataclass(frozen=True)
class Search:
    """docs/search.md describes each field. They hold only what JSON can."""

    rule: str
    symmetry: str
    seed: str
    soups: int = 0
    objects: dict[str, int] = field(default_factory=dict)
    samples: dict[str, list[str]] = field(default_factory=dict, repr=False)
    longest: dict[str, int] = field(default_factory=dict, repr=False)
    unsettled: dict[str, int] = field(default_factory=dict)
    unsettled_samples: dict[str, list[str]] = field(default_factory=dict, repr=False)
    rule_file: str = field(default="", repr=False)

    @cached_property
    def tallies(self) -> tuple[Tally, ...]:
        """As in a census: the commonest first."""
        rule = searched_rule(self)
        counts = ((finish(kind_coded(code, rule)), count) for code, count in self.objects.items())
        return tallied(counts, rule)


def new_search(rule: Rule, symmetry: str, seed: str | None) -> Search:
    """With no soups yet. Without a seed it gets a random one."""
    if seed is None:
        seed = "lab_" + "".join(choices(ascii_letters + digits, k=12))  # noqa: S311 - no secret
    check_seed(seed)
    # A soup has only live cells, so it is no different in History and its kin.
    rule = rule_of(definition_of(rule).base or definition_of(rule))
    return Search(rule.name, symmetry_named(symmetry), seed, rule_file=file_text(rule))


def check_seed(seed: str) -> None:
    if not seed.isprintable() or len(seed) > limits.SEED_LETTERS:
        raise LifeError("search.seed", limit=limits.SEED_LETTERS)


def rule_to_search(notation: str, find: rule_files.Finder = rule_files.no_files) -> Rule:
    rule, board = rule_files.parse_notation(notation, find)
    if board and not board.is_infinite_plane:
        raise LifeError("search.board", board=board)
    return rule


def searched_rule(search: Search) -> Rule:
    return _rule(search.rule, search.rule_file)


@lru_cache(maxsize=4)
def _rule(name: str, text: str) -> Rule:
    return Rule.from_text(text) if text else Rule(name)


def unstarted(search: Search) -> Search:
    return Search(search.rule, search.symmetry, search.seed, rule_file=search.rule_file)


def joined(first: Search, then: Search) -> Search:
    """The totals of two runs of soups, the second straight after the first."""
    objects = dict(sorted(_sums(first.objects, then.objects), key=lambda it: (-it[1], it[0])))
    unsettled = dict(sorted(_sums(first.unsettled, then.unsettled)))
    # Of equal lifespans the earlier soup comes first, and its seed is the shorter or the lesser.
    lifespans = sorted(
        (first.longest | then.longest).items(), key=lambda it: (-it[1], len(it[0]), it[0])
    )

    def seeds(
        old: dict[str, list[str]], new: dict[str, list[str]], key: str, most: int
    ) -> list[str]:
        return (old.get(key, []) + new[key])[:most] if key in new else old[key]

    return replace(
        first,
        soups=first.soups + then.soups,
        objects=objects,
        samples={it: seeds(first.samples, then.samples, it, limits.SAMPLES) for it in objects},
        longest=dict(lifespans[: limits.LONGEST_SOUPS]),
        unsettled=unsettled,
        unsettled_samples={
            it: seeds(first.unsettled_samples, then.unsettled_samples, it, limits.UNSETTLED_SAMPLES)
            for it in unsettled
        },
    )


def _sums(first: dict[str, int], second: dict[str, int]) -> list[tuple[str, int]]:
    return [*(Counter(first) + Counter(second)).items()]


def to_json(search: Search) -> str:
    return json.dumps(_FORMAT | {each.name: getattr(search, each.name) for each in fields(Search)})


def from_json(text: str | bytes, name: object) -> Search:
    """`name` is the file's, for errors."""
    try:
        stored = json.loads(text)
        if stored["format"] == _FORMAT["format"] and stored["version"] > _FORMAT["version"]:
            raise LifeError("search.newer", file=name)
        search = Search(**{each.name: stored[each.name] for each in fields(Search)})
        if stored | _FORMAT == stored and _is_whole(search):
            return joined(unstarted(search), search)  # A tool may have put the keys in its order.
    except LifeError as error:
        if error.message.key == "error.search.newer":
            raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise LifeError("search.file", file=name)


def _is_whole(search: Search) -> bool:
    """Values of a wrong type may raise instead."""
    check_seed(search.seed)
    searched_rule(search)
    counts = (search.objects, search.longest, search.unsettled)
    numbers = [search.soups, *(number for each in counts for number in each.values())]
    samples = [*search.samples.values(), *search.unsettled_samples.values()]
    seeds = [*search.longest, *(seed for each in samples for seed in each)]
    return (
        search.symmetry in SYMMETRIES
        and all(type(number) is int and number >= 0 for number in numbers)
        and all(type(each) is list and each for each in samples)
        and all(seed.startswith(search.seed) and seed.isprintable() for seed in seeds)
        and all(map(CODE.fullmatch, search.objects))
        and search.objects.keys() == search.samples.keys()
        and search.unsettled.keys() == search.unsettled_samples.keys() <= {GROWING, RESTLESS}
    )
