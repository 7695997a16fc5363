"""A circuit for a rule file, where its decision tree is small enough to beat looking cells up.

Each node of the tree becomes a wire that is set for the cells whose walk passes through it.
"""

from collections import defaultdict
from functools import reduce
from operator import or_

from life.rules.circuit import Circuit, GateOp, Wire, record
from life.rules.tree import DecisionTree
from life.rules.wiring import Decoder

_MOST_GATES = 200
_MOST_ENTRIES = 600
"""A larger tree is not worth trying."""


def tree_to_circuit(tree: DecisionTree) -> Circuit | None:
    if sum(map(len, tree.levels)) * tree.states > _MOST_ENTRIES:
        return None
    every_state, decoder = range(tree.states), Decoder(tree.states)

    def is_one_of(states: frozenset[int]) -> Wire:
        return decoder.wire_for(states.__contains__)

    def narrowed(cells: Wire | None, states: frozenset[int], dx: int, dy: int) -> Wire:
        """Those of the cells (None is all) that see one of these states at an offset."""
        if cells is None:
            return is_one_of(states).at(dx, dy)
        if len(states) == tree.states:
            return cells
        if 0 in states:
            return cells - is_one_of(frozenset(every_state) - states).at(dx, dy)
        return cells & is_one_of(states).at(dx, dy)

    reached: dict[int, Wire | None] = {0: None}
    for offset, level in zip(tree.cells, tree.levels, strict=True):
        ways: defaultdict[int, list[Wire]] = defaultdict(list)
        for number, cells in reached.items():
            for child in dict.fromkeys(node := level[number]):
                states = frozenset(state for state in every_state if node[state] == child)
                ways[child].append(narrowed(cells, states, *offset))
        wires = {child: reduce(or_, each) for child, each in ways.items()}
        reached = dict(wires)

    planes = range(len(decoder.planes))
    ones = ([wire for state, wire in wires.items() if state >> bit & 1] for bit in planes)
    circuit = record([reduce(or_, each or [Wire(GateOp.ZERO)]) for each in ones])
    return circuit if len(circuit.gates) <= _MOST_GATES else None
