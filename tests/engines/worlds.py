"""Random worlds in every rule family and on every kind of board."""

import base64
import random
from functools import cache

from hypothesis import strategies as st

from life import Pattern, Rect, Rule, Topology, World
from life.rules.rule import definition_of

RULES = [
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B1357/S1357",
    "B2/S34H",
    "B2o3m/S2-p4H",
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
    "LifeSuper",
    "B03/S23VSuper",
    "LifeInvestigator",
    "B2o/S2m34HInvestigator",
    "MAP" + base64.b64encode(b"\x7f" + random.Random(1).randbytes(63)).decode(),
    "MAP" + base64.b64encode(b"\xff" + random.Random(2).randbytes(62) + b"\0").decode(),
]

WIDE_RULES = [
    "R1,C2,S0,B1,NN",
    "R2,C0,M1,S7..11,B7..9,NM",
    "R5,C0,M1,S34..58,B34..45,NM",
    "R3,C5,M0,S5..10,B4..8,NN",
    "R4,C0,M1,S16..40,B15..30,NC",
    "R2,C255,S1-2,5,9-12,B3,6-7",
    "R2,C3,S,B2-4,NC",
    "R17,C0,M0,S60..400,B130..420,NM",
    "R3,C4,S6-12,23,B7-10,NB",
    "R2,C0,M1,S4..8,B3..5,ND",
    "R3,C0,S2-5,B3-4,N*",
    "R2,C0,S1-3,B2,N3",
    "R3,C0,M0,S60..130,B70..100,NG",
    "R2,C3,S3-7,B3-4,N@6C379CH",
    "R1,C0,S0,20-50,B8-40,NW8508100A850A850505",
    "R1,C5,S5-26,B7-11,25-40,NW2133A1112,1F021",
    "R2,C0,S5-9,B0-6",
    "R2,C0,S3-4,7-12,B0-3,NN",
]
FILLING_RULE = "R2,C3,M1,S3..12,B0..4,NM"


@cache
def random_table(states, neighbourhood, symmetries="none", lines=40):
    """Its transitions are loose enough that a soup keeps meeting them."""
    chance = random.Random(states)
    count = {"Moore": 9, "hexagonal": 7, "vonNeumann": 5, "oneDimensional": 3}[neighbourhood]
    every = ",".join(map(str, range(states)))
    text = [f"@RULE Random{states}", "@TABLE", f"n_states:{states}"]
    text += [f"neighborhood:{neighbourhood}", f"symmetries:{symmetries}"]
    text += [f"var any{i}={{{every}}}" for i in range(count)]
    text += [f"var high={{{','.join(map(str, range(states // 2, states)))}}}"]
    for _ in range(lines):
        cells = [f"any{i}" for i in range(count)]
        first, *others = chance.sample(range(count), 3)
        for i in others:
            cells[i] = str(chance.choice([0, 1, chance.randrange(states)]))
        cells[first] = chance.choice(["1", "high"])
        text.append(",".join([*cells, str(chance.choice([0, 1, chance.randrange(states)]))]))
    return Rule.from_text("\n".join(text))


TABLES = [
    (2, "Moore"),
    (3, "Moore", "permute", 6),
    (5, "hexagonal", "rotate6", 8),
    (9, "vonNeumann", "rotate4", 20),
    (4, "oneDimensional"),
    (256, "vonNeumann", "none", 12),
]

rules = st.one_of(
    st.sampled_from(RULES).map(Rule),
    st.sampled_from(TABLES).map(lambda table: random_table(*table)),
    st.sampled_from([*RULES, "WireWorld", "Langtons-Ant"]).map(Rule),
    st.sampled_from([*WIDE_RULES, FILLING_RULE]).map(Rule),
)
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


@st.composite
def straight_topologies(draw, rule):
    """Those that Larger than Life allows."""
    w, h = (max(draw(sides), 2 * rule.radius) for _ in range(2))
    endless = [] if rule == Rule(FILLING_RULE) else ["", "", f"P{w},0", f"T0,{h}", f"T{w},0"]
    return Topology(draw(st.sampled_from([f"P{w},{h}", f"T{w},{h}", *endless])))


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
    rule = draw(rules)
    topology = draw(straight_topologies(rule) if definition_of(rule).counting else topologies())
    if topology.is_finite:
        area = topology.rect
    else:
        x, y = draw(st.integers(-25, 0)), draw(st.integers(-25, 0))
        area = Rect(x, y, 26, 26).overlap(topology.rect)
    density = draw(st.sampled_from([0.05, 0.4]))
    pattern = soup(area, rule.states, draw(st.integers(0, 999)), density)
    return World(pattern, rule, topology, generation=draw(st.integers(0, 3)))
