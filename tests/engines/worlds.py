"""Random worlds in every rule family and on every kind of board."""

import base64
import random

from hypothesis import strategies as st

from life import Pattern, Rect, Rule, Topology, World

RULES = [
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B1357/S1357",
    "B2/S34H",
    "B13/S012V",
    "B3/S2-i34q",
    "B03/S23",
    "B0123478/S01234678",
    "W30",
    "/2/3",
    "345/2/4",
    "23/3/200",
    "LifeHistory",
    "B2/S34HHistory",
    "MAP" + base64.b64encode(b"\x7f" + random.Random(1).randbytes(63)).decode(),
    "MAP" + base64.b64encode(b"\xff" + random.Random(2).randbytes(62) + b"\0").decode(),
]

sides = st.sampled_from([1, 2, 3, 4, 5, 7, 16, 23, 24, 26, 49])


@st.composite
def topologies(draw):
    w, h, s = draw(sides), draw(sides), draw(st.integers(-50, 50))
    forms = [
        *[""] * 5,
        f"P{w},{h}", f"P{w},0", f"T{w},{h}", f"T0,{h}", f"T{w},0", f"T{w}{s:+},{h}",
        f"T{w},{h}{s:+}", f"K{w}*,{h}", f"K{w},{h}*", f"K{w}*+1,{h}", f"K{w},{h}*+1",
        f"C{w},{h}", f"S{w}",
    ]  # fmt: skip
    return Topology(draw(st.sampled_from(forms)))


def soup(rect, states, seed, density=0.4):
    chance = random.Random(seed)
    return Pattern(
        {
            (x, y): 1 if chance.random() < 0.6 else chance.randrange(1, states)
            for y in range(rect.y, rect.bottom)
            for x in range(rect.x, rect.right)
            if chance.random() < density
        }
    )


@st.composite
def worlds(draw):
    rule, topology = Rule(draw(st.sampled_from(RULES))), draw(topologies())
    if topology.is_finite:
        area = topology.rect
    else:
        x, y = draw(st.integers(-25, 0)), draw(st.integers(-25, 0))
        area = Rect(x, y, 26, 26).overlap(topology.rect)
    density = draw(st.sampled_from([0.05, 0.4]))
    pattern = soup(area, rule.states, draw(st.integers(0, 999)), density)
    return World(pattern, rule, topology, generation=draw(st.integers(0, 3)))
