"""Golly's .rule files: a table or a tree of transitions, and the colours and names of states."""

import re
from collections.abc import Iterator, Mapping, Sequence
from colorsys import hsv_to_rgb
from dataclasses import dataclass
from functools import lru_cache

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules import table, tree
from life.rules.circuit import Circuit
from life.rules.definition import FILE_NAME, Colour, Definition, Details, Square, Suffix
from life.rules.lookup import Lookup, lookup_for
from life.rules.section import Line, Section, is_number
from life.rules.states import Arbitrary, Clause
from life.rules.tree_to_circuit import tree_to_circuit

_EMPTY = ((0, 0, 0),) * 3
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


# These take up to a second, and a file is read anew with each pattern that carries it.
@lru_cache(maxsize=8)
def _lookup(file: RuleFile) -> Lookup:
    return lookup_for(file.transitions, file.name)


@lru_cache(maxsize=32)
def _circuits(file: RuleFile) -> tuple[Circuit, ...]:
    circuit = tree_to_circuit(file.lookup) if isinstance(file.lookup, tree.DecisionTree) else None
    return (circuit,) if circuit else ()


def read(text: str, name: str = "", first_line: int = 1) -> RuleFile:
    """`name` is taken in place of the one after @RULE. Errors count lines from `first_line`."""
    if len(text) > limits.RULE_FILE_LETTERS:
        raise LifeError("limit.ruleFile", limit=limits.RULE_FILE_LETTERS)
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff").encode("utf-8", "replace").decode())
    name = name or name_in(text)
    if not (FILE_NAME.fullmatch(name) and name.isprintable()):
        raise LifeError("ruleFile.name", name=name, limit=limits.RULE_NAME_LETTERS)
    sections = _sections(name, lines, first_line)
    kind = next((heading for heading in sections if heading in ("@TABLE", "@TREE")), None)
    if not kind:
        raise LifeError("ruleFile.noTransitions", rule=name)

    section = sections[kind]
    transitions = table.read(section) if kind == "@TABLE" else tree.read(section)
    _check_empty_space(transitions, section)
    states = transitions.states
    colours = dict(_colours(sections["@COLORS"], states)) if "@COLORS" in sections else {}
    names = dict(_names(sections["@NAMES"], states)) if "@NAMES" in sections else {}

    kept = [f"@RULE {name}", kind, *(line.text for line in section.lines)]
    kept += ["@COLORS"] * bool(colours)
    kept += ["{} {} {} {}".format(state, *colours[state]) for state in sorted(colours)]
    kept += ["@NAMES"] * bool(names) + [f"{state} {names[state]}" for state in sorted(names)]
    text = "\n".join(kept) + "\n"
    return RuleFile(name, Arbitrary(states), transitions, text, colours, state_names=names)


def name_in(text: str) -> str:
    """The name after @RULE, if there is one."""
    found = re.search(r"(?:^|\r)[^\S\r\n]*+\ufeff?@RULE[^\S\r\n]++(\S++)", text, re.MULTILINE)
    return found[1] if found else ""


def _sections(name: str, lines: list[str], first_line: int) -> dict[str, Section]:
    """The first section under each heading."""
    sections: dict[str, Section] = {}
    current: list[Line] = []
    for number, whole in enumerate(lines, first_line):
        if not (text := whole.partition("#")[0].strip()):
            continue
        line = Line(name, number, text)
        if text.startswith("@"):
            current = []
            sections.setdefault(text.split()[0], Section(line, current))
        else:
            current.append(line)
    return sections


def _check_empty_space(transitions: table.Table | tree.DecisionTree, section: Section) -> None:
    if not transitions.next_state(_EMPTY):
        return
    cause = transitions.decide(_EMPTY)[0] if isinstance(transitions, table.Table) else None
    line = section.heading._replace(number=cause.line) if cause else section.heading
    raise line.error("emptySpace")


def _colours(section: Section, states: int) -> Iterator[tuple[int, Colour]]:
    """Four numbers colour a state, and six all but state 0. Words after them are comments."""
    for line in section.lines:
        if not (found := re.match(r"[0-9][0-9\s,]*", line.text)):
            continue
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


def _names(section: Section, states: int) -> Iterator[tuple[int, str]]:
    for line in section.lines:
        state, *words = line.text.split()
        letters = [letter for letter in " ".join(words) if letter.isprintable()]
        name = "".join(letters[: limits.RULE_NAME_LETTERS])
        if is_number(state) and int(state) < states and name.strip():
            yield int(state), " ".join(name.split())
