"""Golly's .rule files: a table or a tree of transitions, and the colours and names of states."""

import re
from collections.abc import Iterator, Mapping, Sequence
from colorsys import hsv_to_rgb
from dataclasses import dataclass
from functools import lru_cache

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.quadtree.memos import resumed
from life.rules import table, tree
from life.rules.circuit import Circuit
from life.rules.definition import FILE_NAME, Colour, Definition, Details, Square, Suffix
from life.rules.lookup import Lookup, lookup_for
from life.rules.section import Line, Section, is_number
from life.rules.states import Arbitrary, Clause
from life.rules.tree_to_circuit import tree_to_circuit
from life.tasks import Task, stage

_EMPTY = ((0, 0, 0),) * 3
_HEADINGS = ("@TABLE", "@TREE", "@COLORS", "@NAMES")
_NAME = re.compile(r"(?:^|\r)[^\S\r\n]*+\ufeff?@RULE[^\S\r\n]++(\S++)", re.MULTILINE)
_LINE = re.compile(r"([^#\r\n]*+)[^\r\n]*+(?:\r\n?|\n|\Z)")
_LINES_AT_A_TIME = 4096
_GREY = 48
"""A colour whose channels differ by less than this counts as a grey."""
_GOLDEN_TURN = 0.381966


@dataclass(frozen=True, eq=False)
class RuleFile(Definition):
    transitions: table.Table | tree.DecisionTree
    text: str
    """A file that says all of this, and no more: it has no comments and no icons."""
    colours: Mapping[int, Colour]
    """Those that the file gives. State 0 is its background."""

    @property
    def identity(self) -> str:
        return self.text

    @property
    def suffix(self) -> Suffix:
        return "H" if len(self.transitions.cells) == 7 else ""

    @property
    def offsets(self) -> Sequence[Point]:
        return [cell for cell in self.transitions.cells if cell != (0, 0)]

    def next_state(self, square: Square, generation: int = 0) -> int:
        return self.transitions.next_state(square)

    def match(self, square: Square) -> table.Transition | None:
        """The line of the table that decides the middle cell. A tree has no such lines."""
        transitions = self.transitions
        return transitions.decide(square)[0] if isinstance(transitions, table.Table) else None

    @property
    def circuits(self) -> tuple[Circuit, ...]:
        return _circuits(self)

    @property
    def is_looked_up(self) -> bool:
        return not self.circuits

    @property
    def lookup(self) -> Lookup:
        return _lookup(self)

    @property
    def golly_algorithms(self) -> tuple[str, ...]:
        return ("RuleLoader", "JvN")

    def state_colours(self, dark: bool) -> tuple[Colour, ...]:
        """The board keeps the theme's colour. If the file was made for the opposite background,
        its greys are inverted, so that white cells are not lost on white."""
        given, count = self.colours, self.states.count
        if count == 2 and 1 not in given:
            return ()
        made_for_dark = sum(given.get(0, (0, 0, 0))) < 3 * 128
        colours = (given.get(state) or _spare(state) for state in range(1, count))
        return tuple(colour if dark == made_for_dark else _opposite(colour) for colour in colours)

    def details(self) -> Details:
        return {"neighbours": len(self.offsets)}

    @property
    def weights(self) -> dict[Point, int]:
        return {}

    def live_neighbours(self, square: Square) -> None:
        return None

    def clauses(self, square: Square, generation: int) -> list[Clause]:
        if match := self.match(square):
            return [Clause("table.met", {"line": match.line}, match.text)]
        return [Clause("table.none" if isinstance(self.transitions, table.Table) else "tree", {})]


# These can take seconds, and patterns carry the same file with other comments.
@lru_cache(maxsize=8)
def _lookup(file: RuleFile) -> Lookup:
    return lookup_for(file.transitions, file.name)


@lru_cache(maxsize=32)
def _circuits(file: RuleFile) -> tuple[Circuit, ...]:
    circuit = tree_to_circuit(file.lookup) if isinstance(file.lookup, tree.DecisionTree) else None
    return (circuit,) if circuit else ()


@lru_cache(maxsize=4)  # The page sends a file anew with each request that needs it.
def read(text: str, name: str = "", first_line: int = 1) -> RuleFile:
    """`name` is taken in place of the one after @RULE. Errors count lines from `first_line`."""
    if len(text) > limits.RULE_FILE_LETTERS:
        raise LifeError("limit.ruleFile", limit=limits.RULE_FILE_LETTERS)
    name = name or name_in(text)
    if not (FILE_NAME.fullmatch(name) and name.isprintable()):
        raise LifeError("ruleFile.name", name=name, limit=limits.RULE_NAME_LETTERS)
    key = (text, name, first_line)
    sections = resumed((_sections, key), lambda: stage(_sections(text, name, first_line), 0, 0.2))
    kind = next((heading for heading in sections if heading in ("@TABLE", "@TREE")), None)
    if not kind:
        raise LifeError("ruleFile.noTransitions", rule=name)
    return resumed((_file, key), lambda: _file(name, kind, sections))


def _file(name: str, kind: str, sections: dict[str, Section]) -> Task[RuleFile]:
    section = sections[kind]
    transitions: table.Table | tree.DecisionTree
    if kind == "@TABLE":
        transitions = yield from stage(table.read(section), 0.2, 0.7)
    else:
        transitions = yield from stage(tree.read(section), 0.2, 0.7)
    yield from _check_empty_space(transitions, section)
    states = transitions.states
    colours: dict[int, Colour] = {}
    names: dict[int, str] = {}
    for line in sections["@COLORS"].lines if "@COLORS" in sections else ():
        colours.update(_colours(line, states))
        yield 1
    for line in sections["@NAMES"].lines if "@NAMES" in sections else ():
        names.update(_names(line, states))
        yield 1

    kept = [f"@RULE {name}", kind]
    for start in range(0, len(section.lines), _LINES_AT_A_TIME):
        kept.append("\n".join([it.text for it in section.lines[start : start + _LINES_AT_A_TIME]]))
        yield 1
    for each in sections.values():
        while each.lines:  # To free a million at once would be a stall.
            each.lines[-_LINES_AT_A_TIME:] = []
            yield 1
    kept += ["@COLORS"] * bool(colours)
    kept += ["{} {} {} {}".format(state, *colours[state]) for state in sorted(colours)]
    kept += ["@NAMES"] * bool(names) + [f"{state} {names[state]}" for state in sorted(names)]
    text = "\n".join([*kept, ""])
    return RuleFile(name, Arbitrary(states), transitions, text, colours, state_names=names)


def name_in(text: str) -> str:
    """The name after @RULE, if there is one."""
    if (first := text.find("@RULE")) < 0:
        return ""
    # The expression would crawl through all that comes before.
    found = _NAME.search(text, max(0, text.rfind("\n", 0, first)))
    return found[1] if found else ""


def _sections(text: str, name: str, first_line: int) -> Task[dict[str, Section]]:
    """Of each heading that has a meaning here, the first section."""
    sections: dict[str, Section] = {}
    current: list[Line] | None = None
    for number, found in enumerate(_LINE.finditer(text.removeprefix("\ufeff")), first_line):
        line = Line(name, number, found[1].encode("utf-8", "replace").decode().strip())
        if line.text.startswith("@"):
            heading, current = line.text.split()[0], None
            if heading in _HEADINGS and heading not in sections:
                current = []
                sections[heading] = Section(line, current)
        elif line.text and current is not None:
            current.append(line)
        yield found.end() / (len(text) + 1)
    return sections


def _check_empty_space(
    transitions: table.Table | tree.DecisionTree, section: Section
) -> Task[None]:
    if isinstance(transitions, table.Table):
        empty = [0] * len(transitions.cells)
        cause, state = yield from stage(transitions.first_fit(*empty), 0.7, 1)
    else:
        cause, state = None, transitions.next_state(_EMPTY)
    if state:
        line = section.heading._replace(number=cause.line) if cause else section.heading
        raise line.error("emptySpace")


def _colours(line: Line, states: int) -> Iterator[tuple[int, Colour]]:
    """Four numbers colour a state, and six all but state 0. Words after them are comments."""
    if not (found := re.match(r"[0-9][0-9\s,]*", line.text)):
        return
    numbers = [line.whole_number(word) for word in found[0].replace(",", " ").split()][:6]
    is_gradient = len(numbers) == 6
    parts = numbers if is_gradient else numbers[1:4]
    if len(numbers) < 4 or max(parts) > 255:
        raise line.error("colour")
    if is_gradient:
        for state in range(1, states):
            yield state, _between(parts[:3], parts[3:], (state - 1) / max(states - 2, 1))
    elif numbers[0] < states:
        yield numbers[0], (parts[0], parts[1], parts[2])


def _between(start: list[int], end: list[int], share: float) -> Colour:
    red, green, blue = (int(a + (b - a) * share + 0.5) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _opposite(colour: Colour) -> Colour:
    low, high = min(colour), max(colour)
    by = 255 - low - high if high - low < _GREY else 0
    return colour[0] + by, colour[1] + by, colour[2] + by


def _spare(state: int) -> Colour:
    """States with close numbers get hues far apart."""
    red, green, blue = hsv_to_rgb((0.1 + state * _GOLDEN_TURN) % 1, 0.75, 0.85)
    return round(255 * red), round(255 * green), round(255 * blue)


def _names(line: Line, states: int) -> Iterator[tuple[int, str]]:
    state, *words = line.text.split()
    letters = [letter for letter in " ".join(words) if letter.isprintable()]
    name = "".join(letters[: limits.RULE_NAME_LETTERS])
    if is_number(state) and int(state) < states and name.strip():
        yield int(state), " ".join(name.split())
