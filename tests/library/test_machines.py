"""The showpieces, and the entries for other rules, do what their descriptions say."""

from functools import reduce
from itertools import product
from operator import or_

from life import Pattern, Rule
from life.geometry import Rect
from tests.library.measuring import (
    ENTRIES,
    after,
    cells,
    count,
    drawn,
    is_a,
    motion,
    phases,
    pieces,
    shape,
    under,
)


def fact(name, key):
    return ENTRIES[name].facts[key]


def taken_apart(name, part):
    """The copies of one entry that stand apart in another, and the rest of it."""
    copies = [piece for piece in pieces(cells(name), 2) if is_a(part, piece)]
    return copies, cells(name) - reduce(or_, copies)


def pulses(name, cell):
    """When an electron's head is at a cell of WireWorld."""
    run = phases(name, fact(name, "period"))
    return {time for time, phase in enumerate(run) if phase[cell] == 1}


def test_either_gun_alone_would_grow():
    box = cells("annihilation").bounds
    for left in (0, box.width // 2 + 1):
        gun = cells("annihilation").crop(Rect(box.x + left, box.y, box.width // 2, 14))
        assert count("glider", after(gun, 330)) == count("glider", after(gun, 300)) + 1


def test_the_eater_stops_the_stream_and_is_mended():
    box = cells("gunAndEater").bounds
    eater = cells("gunAndEater").crop(Rect(box.right - 4, box.bottom - 4, 4, 4))
    assert is_a("eater", eater)
    assert count("glider", after(cells("gunAndEater") - eater, 300)) >= 10


def test_the_and_gate_has_its_truth_table():
    gliders, gate = taken_apart("andGate", "glider")
    lower, upper, *earlier = gliders
    idle = after(gate, 600)
    for pair in product((Pattern(), upper), (Pattern(), lower)):
        output = after(gate | pair[0] | pair[1], 600) ^ idle
        assert is_a("glider", output) if all(pair) else not output
    assert earlier == [after(lower, 30), after(upper, 60)]
    assert after("andGate", 600) == after(gate | upper | lower, 600)


def test_the_not_gate_leaves_a_gap_for_each_glider():
    gliders, gun = taken_apart("notGate", "glider")
    stream, output = after(gun, 600), after("notGate", 600)
    assert not output - stream
    assert count("glider", stream - output) == len(gliders) == fact("notGate", "gliders")


def test_the_snarks_are_still_and_the_glider_visits_every_side():
    _, snarks = taken_apart("snarkLoop", "glider")
    assert after(snarks, 1) == snarks
    flying = [phase - snarks for phase in phases("snarkLoop", fact("snarkLoop", "period"))]
    headings = {motion(each, 4)[1:] for each in flying if each.population == 5 and motion(each, 4)}
    assert headings == set(product((-1, 1), repeat=2))


def test_the_relay_is_two_pentadecathlons_and_a_glider():
    assert [count(name, cells("relay"), 2) for name in ("pentadecathlon", "glider")] == [2, 1]


def test_the_spacefiller_fills_space_with_stripes():
    filled = after("spacefiller", 400)
    assert filled.bounds == cells("spacefiller").bounds.grown(200)
    rows = [filled.crop(Rect(50, y, 40, 1)).population for y in range(40, 60)]
    columns = [filled.crop(Rect(x, 40, 1, 40)).population for x in range(50, 70)]
    assert {0, 40} in (set(rows), set(columns))


def test_the_harvester_leaves_a_block_each_time():
    every = fact("harvester", "every")
    assert [count("block", after("harvester", 1 + n * every)) for n in (2, 3, 4)] == [1, 2, 3]


def test_the_cat_fades():
    grin = fact("cheshireCat", "grin")
    assert shape(after("cheshireCat", grin)) == shape(drawn("o2bo$b2o!"))
    assert is_a("block", after("cheshireCat", grin + 1))


def test_one_diode_passes_and_the_other_stops():
    before, beyond = ([len(pulses("diodes", (x, y))) for y in (1, 5)] for x in (10, 20))
    assert (before, beyond) == ([1, 1], [1, 0])


def test_the_xor_gate_passes_ticks_that_come_alone():
    period = fact("xorGate", "period")
    fast, slow, output = (pulses("xorGate", cell) for cell in ((12, 1), (12, 7), (23, 4)))
    assert period / len(fast) == fact("xorGate", "fast")
    assert period / len(slow) == fact("xorGate", "slow")
    assert fast & slow
    assert any(
        {(time + delay) % period for time in fast ^ slow} == output for delay in range(period)
    )


def test_the_ant_follows_its_rule_to_the_highway():
    filled, (x, y), (dx, dy), path = set(), (0, 0), (0, -1), []
    chaos, cycle = fact("ant", "chaos"), fact("ant", "cycle")
    for _ in range(chaos + 10 * cycle):
        path.append((x, y))
        dx, dy = (dy, -dx) if (x, y) in filled else (-dy, dx)
        filled ^= {(x, y)}
        x, y = x + dx, y + dy
    assert shape(Pattern(after("ant", len(path)))) == shape(Pattern(filled | {(x, y)}))
    strides = [(c - a, d - b) for (a, b), (c, d) in zip(path, path[cycle:], strict=False)]
    assert len(set(strides[chaos:])) == 1 < len(set(strides[chaos - 100 :]))
    assert any(strides[-1])


def test_rules_are_as_described():
    rules = {name: entry.rule for name, entry in ENTRIES.items()}
    assert rules["bug"] == str(Rule("Bosco"))
    assert rules["bug"].startswith("R5,")
    assert rules["replicator"] == rules["bomber"] == str(Rule("HighLife")) == "B36/S23"
    assert rules["brainShip"] == str(Rule("Brian's Brain"))
    assert rules["rocket"] == str(Rule("Day & Night"))
    assert [rules[name] for name in ("rug", "fredkin", "maze")] == [
        "B234/S",
        "B1357/S1357",
        "B3/S12345",
    ]
    assert motion(cells("bomber"), 48) is None


def test_day_and_night_treats_a_rocket_of_holes_alike():
    rocket, box = cells("rocket"), cells("rocket").bounds
    night = Pattern(product(range(-20, box.right + 20), range(-20, box.bottom + 20)))
    holes = night - after(under("Day & Night", night - rocket), 8)
    assert holes.crop(box.grown(10)) == after("rocket", 8)


def test_copies():
    for name, copies in (("replicator", 2), ("fredkin", fact("fredkin", "copies"))):
        left = after(name, fact(name, "copying"))
        for _ in range(copies):
            (x, y), (a, b) = next(iter(left)), next(iter(cells(name)))
            copy = cells(name).shift(x - a, y - b)
            assert not copy - left
            left -= copy
        assert not left


def test_the_rug_and_the_maze_spread():
    rugs = [after("rug", time) for time in (20, 40, 80)]
    assert rugs[0].bounds.area < rugs[1].bounds.area < rugs[2].bounds.area
    assert all(shape(rug.rotate()) == shape(rug) == shape(rug.flip_x()) for rug in rugs)
    assert after("maze", 200).population > 2000
