"""The rule files that are built in. Their names and state numbers are those of Golly's patterns."""

from collections.abc import Iterator
from functools import cache

from life.rules import rulefile

_WIREWORLD = """@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
{variables}
# A head becomes a tail, and a tail becomes wire.
1,any1,any2,any3,any4,any5,any6,any7,any8,2
2,any1,any2,any3,any4,any5,any6,any7,any8,3
# Wire becomes a head beside one or two heads.
3,1,any1,quiet1,quiet2,quiet3,quiet4,quiet5,quiet6,1
@COLORS
1 40 150 255
2 235 70 90
3 200 140 30
@NAMES
1 electron head
2 electron tail
3 wire
"""


def _wireworld() -> str:
    variables = [f"var any{number}={{0,1,2,3}}" for number in range(1, 9)]
    variables += [f"var quiet{number}={{0,2,3}}" for number in range(1, 7)]
    return _WIREWORLD.format(variables="\n".join(variables))


_SIDES = ("north", "east", "south", "west")


def _ant(colour: int, heading: int) -> int:
    return 2 + 4 * colour + heading % 4


def _langtons_ant() -> Iterator[str]:
    """The ant turns right on an empty cell and left on a filled one, flips it, and steps on.

    Ants that would step onto one cell together vanish.
    """

    def variable(name: str, states: set[int]) -> str:
        return f"var {name}={{{','.join(map(str, sorted(states)))}}}"

    yield "@RULE Langtons-Ant\n@TABLE\nn_states:10\nneighborhood:vonNeumann\nsymmetries:none"
    every_state = set(range(10))
    for at, side in enumerate(_SIDES):
        inwards = at + 2
        coming = {_ant(0, inwards - 1), _ant(1, inwards + 1)}
        yield variable(f"from_{side}", coming)
        yield variable(f"none_{side}", every_state - coming)
        yield variable(side, every_state)
    ants = [{_ant(colour, heading) for heading in range(4)} for colour in (0, 1)]
    for colour, name in enumerate(("empty", "filled")):
        yield variable(f"left_{name}", {colour, *ants[1 - colour]})
        for at, side in enumerate(_SIDES):
            around = [f"from_{each}" if each == side else f"none_{each}" for each in _SIDES]
            yield f"left_{name},{','.join(around)},{_ant(colour, at + 2)}"
        yield f"left_{name},{','.join(_SIDES)},{colour}"

    yield "@COLORS\n1 60 150 220"
    yield from (f"{ant} 240 120 30" for ant in sorted(ants[0]))
    yield from (f"{ant} 230 50 90" for ant in sorted(ants[1]))
    yield "@NAMES\n1 filled"
    for colour, name in enumerate(("empty", "filled")):
        yield from (f"{_ant(colour, at)} ant on {name}, {side}" for at, side in enumerate(_SIDES))


def parse(text: str, _notation: str) -> rulefile.RuleFile:
    return _definition(text)


@cache
def _definition(name: str) -> rulefile.RuleFile:
    return rulefile.read(_wireworld() if name == "WireWorld" else "\n".join(_langtons_ant()))
