"""Finding the rule that a pattern names, among the rule files that the caller has at hand."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeAlias, TypeVar

from life.errors import LifeError, Message
from life.formats.text import decode, file_content
from life.quadtree.memos import resumed
from life.rules.definition import FILE_NAME
from life.rules.rule import Rule, definition_of, rule_of
from life.tasks import at_once
from life.topology import Topology

Finder: TypeAlias = Callable[[str], Rule | None]
"""Gives the rule with this name, if it has a file for it."""

T = TypeVar("T")

_NATIVE = ("life", "lifehistory")
"""Golly has files for these, which say what we already know and would only run slower."""
_USUAL_WIDE_SIDE = 400


def no_files(_name: str) -> None:
    return None


def pick(name: str, named: Mapping[str, T]) -> tuple[str, T] | None:
    """Where no name is exact, case is ignored, as it is by Golly on Windows and macOS."""
    if name in named:
        return name, named[name]
    return next((entry for entry in named.items() if entry[0].lower() == name.lower()), None)


def read(source: str | bytes, name: str = "") -> Rule:
    """A rule file, in any encoding that patterns come in. `name` replaces the one after @RULE."""
    from life.rules import rulefile

    return rule_of(rulefile.read(decode(source), name))


def by_name(named: Mapping[str, T], load: Callable[[T, str], Rule]) -> Finder:
    """Only the file that is asked for is read, so a broken one does no harm to its neighbours."""

    def find(name: str) -> Rule | None:
        if name.lower() in _NATIVE or not (found := pick(name, named)):
            return None
        return load(found[1], found[0])

    return find


def of(rules: Iterable[Rule]) -> Finder:
    return by_name({rule.name: rule for rule in rules}, lambda rule, _: rule)


def at(path: Path) -> Finder:
    """From a file, or from the `.rule` files in a folder."""
    from life.rules.rulefile import name_in

    if path.is_dir():
        files = {
            file.stem: file for file in sorted(path.iterdir()) if file.suffix.lower() == ".rule"
        }
        return by_name(files, lambda file, name: read(_content(file), name))
    # A download can be renamed, so a file that is given by itself answers to both its names.
    text = decode(file_content(path))
    return first_of(of([read(text, name_in(text) or path.stem)]), by_name({path.stem: text}, read))


def _content(file: Path) -> bytes:
    """Read once, however often the work on it is broken off."""
    return resumed(file, lambda: at_once(lambda: file_content(file)))


def first_of(*finders: Finder) -> Finder:
    return lambda name: next(filter(None, (find(name) for find in finders)), None)


def rule_named(name: str, find: Finder) -> Rule:
    """A file comes before a built-in name, so that somebody's own `Maze` is not taken for ours."""
    name = name.strip()
    could_be_file = FILE_NAME.fullmatch(name) and name.isprintable()
    if could_be_file and (rule := find(name)):
        return rule
    try:
        return Rule(name)
    except LifeError as error:
        if could_be_file and error.message.key == "error.rule.unknown":
            raise LifeError("rule.missing", rule=name) from None
        raise


def board_named(text: str, rule: Rule) -> Topology:
    """In Larger than Life, a bare `T` or `P` has Golly's usual size."""
    if definition_of(rule).least_side and text.strip().upper() in ("T", "P"):
        text += str(_USUAL_WIDE_SIDE)
    return Topology(text)


def parse_notation(text: str, find: Finder = no_files) -> tuple[Rule, Topology | None]:
    """A rule, and its board if a colon says what that is. A bare colon is the infinite plane."""
    name, colon, board = text.partition(":")
    rule = rule_named(name, find)
    return rule, board_named(board, rule) if colon else None


def fit_board(rule: Rule, board: Topology) -> tuple[Topology, list[Message]]:
    """Like Golly, enlarge a board that is too small for a wide neighbourhood."""
    least = definition_of(rule).least_side
    sides = [side and max(side, least) for side in (board.width, board.height)]
    if sides == [board.width, board.height]:
        return board, []
    definition_of(rule).check_board(board)
    larger = Topology(f"{board.kind}{sides[0]},{sides[1]}")
    return larger, [Message("notice.boardEnlarged", board=larger)]
