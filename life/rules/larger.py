"""Larger than Life: births and survivals by the count of live cells in a wide neighbourhood."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules import shapes, wiring
from life.rules.circuit import Circuit
from life.rules.counting import Counting, Counts, includes
from life.rules.definition import Definition, Details, Square, Suffix, count_clause
from life.rules.shapes import Shape
from life.rules.states import Clause, Generations, States
from life.topology import Topology, joins

_LIMITS = re.compile(
    r"R(\d+),C(\d+),M([01]),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+)(?:,N(.+))?", flags=re.ASCII
)
_EVANS = re.compile(r"(\d+),(\d+),(\d+),(\d+),(\d+)", flags=re.ASCII)
_SPANS = r"((?:\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*)?)"
_LISTS = re.compile(rf"R(\d+),C(\d+),S{_SPANS},B{_SPANS}(?:,N(.+))?", flags=re.ASCII)
_CATAGOLUE_LIMITS = re.compile(r"(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)", flags=re.ASCII)
_CATAGOLUE_BITS = re.compile(r"(?:G(\d+))?R(\d+)B([0-9A-F]+)S([0-9A-F]+)(Z?)", flags=re.ASCII)


@dataclass(frozen=True, eq=False)
class LargerThanLife(Definition):
    shape: Shape
    middle: int
    """What a cell weighs in its own count."""
    birth: Counts
    survival: Counts
    may_invert: bool
    """Whether, if empty space comes alive, the board is shown inverted while it is."""

    # The neighbourhood

    @property
    def radius(self) -> int:
        return self.shape.radius

    @property
    def suffix(self) -> Suffix:
        return "H" if self.shape.hexagonal else ""

    @property
    def offsets(self) -> Sequence[Point]:
        return [offset for offset in self.shape.weights() if offset != (0, 0)]

    @cached_property
    def weights(self) -> Mapping[Point, int]:
        weights = {**self.shape.weights(), (0, 0): self.middle}
        return {offset: weight for offset, weight in weights.items() if weight}

    @property
    def state_weights(self) -> Sequence[int]:
        return self.shape.state_weights

    def is_symmetric_under(self, turn: Callable[[Point], Point]) -> bool:
        weights = self.weights if self.shape.may_be_lopsided else {}
        return all(weights.get(turn(offset)) == weight for offset, weight in weights.items())

    # Counts

    def _weight_of(self, state: int) -> int:
        return self.state_weights[state] if self.state_weights else int(state == 1)

    @cached_property
    def _totals(self) -> tuple[int, int]:
        """The sum of the negative weights, and that of the positive ones."""
        sums = [band.weight * band.columns * band.rows for band in self.shape.bands]
        negative = sum(each for each in sums if each < 0)
        return negative, sum(sums) - negative + self.middle - self.shape.centre

    @property
    def extremes(self) -> tuple[int, int]:
        """No count is lower than the first, or higher than the second."""
        heaviest = max(self.state_weights or [1])
        return self._totals[0] * heaviest, self._totals[1] * heaviest

    def _count_amid(self, state: int) -> int:
        """The count where all cells have this state."""
        return sum(self._totals) * self._weight_of(state)

    def _opposite(self, count: int) -> int:
        """The count with live and dead cells swapped."""
        return self._count_amid(0) + self._count_amid(1) - count

    def count(self, square: Square) -> int:
        """The number that the cell in the middle looks up in the rule."""
        shape, at = self.shape, self.radius
        if shape.is_weighted:
            cells = self.weights.items()
            return sum(w * self._weight_of(square[at + dy][at + dx]) for (dx, dy), w in cells)
        total = (self.middle - shape.centre) * (square[at][at] == 1)
        for band in shape.bands:
            columns = shape.columns(band)
            cut = slice(at + columns.start, at + columns.stop, columns.step)
            total += sum(square[at + dy][cut].count(1) for dy in shape.rows(band))
        return total

    # Stepping

    @cached_property
    def _is_born_of_nothing(self) -> bool:
        return includes(self.birth, self._count_amid(0))

    @property
    def _inverts(self) -> bool:
        return self._is_born_of_nothing and self.may_invert

    @property
    def fills_empty_space(self) -> bool:
        return self._is_born_of_nothing and not self.may_invert

    @property
    def alternates(self) -> bool:
        return self._inverts and not includes(self.survival, self._count_amid(1))

    def _is_inverted(self, generation: int) -> bool:
        return generation % 2 == 1 if self.alternates else self._inverts

    def _really(self, square: Square, generation: int) -> tuple[int, int]:
        """The state and the count of the cell in the middle, however the board is shown."""
        state, count = square[self.radius][self.radius], self.count(square)
        if self._is_inverted(generation):
            return 1 - state, self._opposite(count)
        return state, count

    def next_state(self, square: Square, generation: int = 0) -> int:
        state, count = self._really(square, generation)
        lives = includes(self.survival if state == 1 else self.birth, count)
        return self.states.after(state, lives != self._is_inverted(generation + 1))

    def _shown_spans(self, generation: int) -> tuple[Counts, Counts]:
        """The counts of the cells as shown that give birth, and survival, as shown."""
        halves = [self.birth, self.survival]
        if self._is_inverted(generation):
            halves = [
                _merged((self._opposite(high), self._opposite(low)) for low, high in spans)
                for spans in (self.survival, self.birth)
            ]
        if self._is_inverted(generation + 1):
            halves = [_others(spans, *self.extremes) for spans in halves]
        # Only a live cell adds to its own count, so its spans make up for the bands' centre.
        extra = self.shape.centre - self.middle
        return halves[0], tuple((low + extra, high + extra) for low, high in halves[1])

    @cached_property
    def counting(self) -> Counting:
        shape, (lowest, highest) = self.shape, self.extremes
        return Counting(
            self.radius,
            shape.bands,
            shape.spacing,
            shape.state_weights,
            tuple(self._shown_spans(generation) for generation in range(1 + self.alternates)),
            max([1, shape.centre, *(band.weight for band in shape.bands)]),
            highest - lowest,
        )

    @property
    def circuits(self) -> tuple[Circuit, ...]:
        return (wiring.after_counting(self.states.count),)

    @property
    def least_side(self) -> int:
        return 2 * self.radius

    def check_board(self, board: Topology) -> None:
        if board.kind not in "PT" or any(join.shift for join in joins(board)):
            raise LifeError("board.larger", board=board)
        if self.fills_empty_space and not board.is_finite:
            key = "board.largerFills" if self._count_amid(0) else "board.largerB0"
            raise LifeError(key, rule=self.name)

    @property
    def golly_algorithms(self) -> tuple[str, ...]:
        return ("Larger than Life",)

    # Showing and explaining

    def details(self) -> Details:
        return {
            "hasB0": self._inverts,
            "larger": {
                "radius": self.radius,
                "shape": self.shape.letter,
                "middle": bool(self.middle),
                "size": len(self.weights) if self.shape.is_weighted else self.extremes[1],
                "birth": list(self.birth),
                "survival": list(self.survival),
            },
        }

    def live_neighbours(self, square: Square) -> int | None:
        if self.shape.is_weighted:
            return super().live_neighbours(square)
        return self.count(square) - self.middle * (square[self.radius][self.radius] == 1)

    def clauses(self, square: Square, generation: int) -> list[Clause]:
        state, count = self._really(square, generation)
        is_alive, clauses = state == 1, []
        if self._is_inverted(generation):
            really = "inverted.alive" if is_alive else "inverted.dead"
            clauses.append(Clause(really, {"count": count}))
        elif self.shape.is_weighted:
            key = "weighted.states" if self.state_weights else "weighted.places"
            by_state = ", ".join(map(str, self.state_weights))
            clauses.append(Clause(key, {"count": count, "weights": by_state}))
        elif is_alive and self.middle:
            clauses.append(Clause("countsItself", {"count": count}))

        spans = self.survival if is_alive else self.birth
        words = [f"{low}–{high}" if low < high else str(low) for low, high in spans]
        quote = "BS"[is_alive] + ",".join(words)
        verdict = count_clause(is_alive, count, spans, words, quote)
        if self.shape.is_weighted and words:
            verdict = verdict._replace(key=f"weighted.{verdict.key}")
        clauses.append(verdict)
        if self._inverts:
            is_next = self._is_inverted(generation + 1)
            clauses.append(Clause("inverted.next" if is_next else "inverted.over", {}))
        return clauses


def parse(text: str, notation: str) -> LargerThanLife:
    """As in Golly, the canonical name keeps to the notation that was used."""
    text = _in_gollys_notation(text.upper())
    if found := _LIMITS.fullmatch(text):
        radius, count, itself, *ends = map(int, found.groups()[:-1])
        survival, birth = [(ends[0], ends[1])], [(ends[2], ends[3])]
    elif found := _LISTS.fullmatch(text.removesuffix(",")):
        radius, count, itself = int(found[1]), int(found[2]), 0
        survival, birth = _read_spans(found[3]), _read_spans(found[4])
    else:
        # Without a comma, it can be the name of a rule file.
        raise LifeError("rule.larger" if "," in text else "rule.unknown", rule=notation)
    if not 1 <= radius <= limits.RULE_RANGE:
        raise LifeError("rule.range", rule=notation, limit=limits.RULE_RANGE)
    if count > limits.STATES:
        raise LifeError("rule.states", rule=notation, limit=limits.STATES)
    for low, high in survival + birth:
        if low > high:
            raise LifeError("rule.span", rule=notation, low=low, high=high)

    states = Generations(count) if count > 2 else States()
    spelt = found.groups()[-1] or "M"
    shape = shapes.read(spelt, radius, states.count, notation)
    born, survives = _merged(birth), _merged(survival)
    start = f"R{radius},C{count if count > 2 else 0}"
    if found.re is _LIMITS:
        spans = "S{}..{},B{}..{}".format(*survives[0], *born[0])
        name = f"{start},M{itself},{spans},N{spelt}"
    else:
        name = f"{start},S{_spell(survives)},B{_spell(born)}" + f",N{spelt}" * (spelt != "M")

    # Weights speak for the middle too. Golly adds M1 to a Gaussian's, and ignores it beside NW.
    middle = shape.centre * shape.is_weighted + itself * (shape.letter != "W")
    # Golly 3 has only these rules, and shows their B0 as it is.
    is_early = found.re is _LIMITS and shape.letter in "MNC"
    rule = LargerThanLife(name, states, shape, middle, born, survives, count <= 2 and not is_early)
    most = rule.extremes[1] + itself * (shape.letter == "W")
    for _, high in survival + birth:
        if high > most:
            key = "rule.total" if shape.is_weighted else "rule.count"
            raise LifeError(key, rule=notation, count=high, most=most)
    return rule


def _in_gollys_notation(text: str) -> str:
    """From Kellie Evans's, or either of Catagolue's."""
    if found := _EVANS.fullmatch(text):
        return "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*found.groups())
    if found := _CATAGOLUE_LIMITS.fullmatch(text):
        return "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*found.groups("0"))
    if found := _CATAGOLUE_BITS.fullmatch(text):
        count, radius, birth, survival, lonely = found.groups("0")
        if len(birth) == len(survival) == int(radius) * (int(radius) + 1):
            survives = _spell_bits(2 * int(survival, 16) + bool(lonely))
            return f"R{radius},C{count},S{survives},B{_spell_bits(2 * int(birth, 16))}"
    return text


def _read_spans(text: str) -> list[tuple[int, int]]:
    return [(int(low), int(high or low)) for low, high in re.findall(r"(\d+)-?(\d*)", text)]


def _merged(spans: Iterable[tuple[int, int]]) -> Counts:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def _others(spans: Counts, lowest: int, highest: int) -> Counts:
    """The counts from the lowest to the highest that the spans leave out."""
    starts = [lowest, *(high + 1 for _, high in spans)]
    ends = [*(low - 1 for low, _ in spans), highest]
    return tuple((low, high) for low, high in zip(starts, ends, strict=True) if low <= high)


def _spell(counts: Counts) -> str:
    return ",".join(f"{low}-{high}" if low < high else str(low) for low, high in counts)


def _spell_bits(bits: int) -> str:
    return ",".join(str(count) for count in range(bits.bit_length()) if bits >> count & 1)
