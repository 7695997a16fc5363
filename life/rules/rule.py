"""A rule, and the plain statement of it that every fast path is tested against."""

from collections.abc import Callable

from life.rules import notation as notations
from life.rules.definition import Definition, Square


class Rule:
    """A rule in any usual spelling, or by name. An unknown one raises `LifeError`.

    >>> Rule("HighLife").name
    'B36/S23'
    """

    def __init__(self, notation: str = "B3/S23") -> None:
        self._definition = notations.parse(notation)

    @staticmethod
    def from_text(text: str) -> "Rule":
        """The rule that the text of a `.rule` file defines."""
        from life.rules import rulefile

        return rule_of(rulefile.read(text))

    @property
    def name(self) -> str:
        """Golly's canonical spelling."""
        return self._definition.name

    @property
    def states(self) -> int:
        """How many states a cell can have, counting 0."""
        return self._definition.states.count

    @property
    def radius(self) -> int:
        """How far a cell sees: 1, except in Larger than Life."""
        return self._definition.radius

    def next_state(self, square: Square, generation: int = 0) -> int:
        """The next state of the cell in the middle of a square of states, 2 * radius + 1 a side.

        The generation matters only to B0 rules, which can alternate between two tables.
        """
        return self._definition.next_state(square, generation)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._definition == other._definition

    def __hash__(self) -> int:
        return hash(self._definition.identity)

    def __reduce__(self) -> tuple[Callable[[str], "Rule"], tuple[str]]:
        # A definition holds caches, which cannot be pickled.
        return (Rule.from_text, (text,)) if (text := file_text(self)) else (Rule, (self.name,))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Rule {self.name} from a file>" if file_text(self) else f"Rule({self.name!r})"


LIFE = Rule()


def definition_of(rule: Rule) -> Definition:
    """The package's own way into a rule. Not public."""
    return rule._definition


def plane_count(rule: Rule) -> int:
    """The bits that a cell's state takes."""
    return (rule.states - 1).bit_length()


def rule_of(definition: Definition) -> Rule:
    rule = object.__new__(Rule)
    rule._definition = definition
    return rule


def file_text(rule: Rule) -> str:
    """The rule file that has to travel with the rule's name. Empty if the name says it all."""
    identity = rule._definition.identity
    if identity == rule.name or (rule.name in notations.BUILT_IN and rule == Rule(rule.name)):
        return ""
    return identity
