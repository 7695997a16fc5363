"""Reflectors, eaters, conduits and syntheses are run with their signals, and do as they say."""

import re
from functools import reduce
from operator import or_

from life.errors import catalogue
from tests.analysis.samples import counted, identified
from tests.library.measuring import (
    ENTRIES,
    after,
    cells,
    count,
    drawn,
    each,
    is_a,
    motion,
    phases,
    pieces,
    shape,
)

LONG = 480
"""Generations in which any part is done. Every part's period divides it."""
HERSCHEL = drawn("o$obo$3o$2bo!").shift(-1, -2)
"""As conduits take it, about its central cell."""
FIRST_GLIDER = 24
"""By this generation a Herschel's first glider is clear of it."""


def signal_of(entry):
    return entry.at_work.pattern - entry.cells


def gliders_in(pattern):
    """The pattern must be nothing else."""
    found = pieces(pattern)
    assert all(is_a("glider", piece) for piece in found)
    return found


def heading(glider):
    return motion(glider, 4)[1:]


def delayed(glider, generations):
    laps, (dx, dy) = -(-generations // 4), heading(glider)
    return after(glider.shift(-laps * dx, -laps * dy), 4 * laps - generations)


def output(entry, signal):
    """All that differs in the end from the part alone."""
    return after(entry.cells | signal, LONG) ^ entry.cells


def colour(glider):
    """Of its nose on a chessboard, in the phase that is a rotation of the library's glider."""
    for phase in phases(glider, 4):
        for turns in range(4):
            if shape(turned := phase.rotate(turns)) == cells("glider"):
                return (turned.bounds.right + turned.bounds.bottom) % 2
    raise AssertionError("not a glider")


@each(lambda entry: entry.kind in ("reflector", "eater", "conduit"))
def test_a_bare_part_stays_and_its_signal_is_apart_from_it(entry):
    assert after(entry.id, entry.facts.get("period", 1)) == entry.cells
    assert signal_of(entry).population == drawn(entry.signal).population


@each(lambda entry: entry.kind == "reflector" and entry.id != "semiSnark")
def test_a_reflector_turns_a_glider_and_is_ready_just_when_it_is_said_to_be(entry):
    (incoming,) = gliders_in(signal_of(entry))
    (outgoing,) = gliders_in(output(entry, incoming))
    (a, b), (c, d) = heading(incoming), heading(outgoing)
    assert {0: 90, -2: 180}[a * c + b * d] == entry.facts["turn"]

    def passes_two(gap):
        both = output(entry, incoming | delayed(incoming, gap))
        return gap > 0 and both == outgoing | delayed(outgoing, gap)

    recovery, period = entry.facts["recovery"], entry.facts.get("period", 1)
    assert [passes_two(recovery + lag * period) for lag in (-1, 0, 1)] == [False, True, True]
    if said := re.search(
        r"(keeps|changes) its colour", catalogue("en")[f"library.{entry.id}.about"]
    ):
        assert (colour(incoming) == colour(outgoing)) == (said[1] == "keeps")


def test_the_semi_snark_turns_every_second_glider():
    entry = ENTRIES["semiSnark"]
    second, first = gliders_in(signal_of(entry))
    recovery = entry.facts["recovery"]
    assert second == delayed(first, recovery)
    assert after(entry.cells | first, LONG) == after(entry.cells | first, LONG + 1) != entry.cells
    (outgoing,) = gliders_in(output(entry, first | second))
    assert sum(a * b for a, b in zip(heading(first), heading(outgoing), strict=True)) == 0
    stream = reduce(or_, (delayed(first, recovery * place) for place in range(4)))
    assert output(entry, stream) == outgoing | delayed(outgoing, 2 * recovery)


@each(lambda entry: entry.kind == "eater")
def test_an_eater_leaves_nothing_of_its_signal_and_is_mended(entry):
    assert not output(entry, signal_of(entry))


@each(lambda entry: entry.facts.keys() & {"lanes", "sides"})
def test_an_eater_takes_each_lane_or_side_by_itself(entry):
    gliders = gliders_in(signal_of(entry))
    assert not any(output(entry, glider) for glider in gliders)
    assert len(set(map(heading, gliders))) == entry.facts.get("sides", 1)
    if "lanes" in entry.facts:
        assert len(set(map(shape, gliders))) == 1
        lanes = sorted(glider.bounds.x - glider.bounds.y for glider in gliders)
        assert lanes == list(range(lanes[0], lanes[0] + entry.facts["lanes"]))


def test_what_the_eaters_are_made_of_and_eat():
    boat_bit = ENTRIES["boatBit"]
    _, first = gliders_in(signal_of(boat_bit))
    assert is_a("snake", boat_bit.cells)
    assert is_a("boat", output(boat_bit, first))
    assert is_a("hwss", signal_of(ENTRIES["killerToads"]))
    for name, objects in {
        "killerToads": {"toad": 2},
        "sidesnagger": {"loaf": 1, "boat": 1, "block": 2},
        "eater5": {"block": 1},
        "eater3": {"loaf": 1},
    }.items():
        assert {part: count(part, cells(name)) for part in objects} == objects
    (loaf,) = [piece for piece in pieces(cells("eater3")) if is_a("loaf", piece)]
    assert any(loaf - phase for phase in phases(ENTRIES["eater3"].at_work, 40))


def herschel_due(entry):
    """Where the name and the facts put the output: R, L, B or F for the turn, and x for a flip."""
    way, flip, delay = re.fullmatch(r"([FRBL])(x?)(\d+) conduit", entry.name()).groups()
    facts = entry.facts
    assert int(delay) == facts["delay"]
    (x, y), (left, top) = signal_of(entry).bounds[:2], HERSCHEL.bounds[:2]
    assert signal_of(entry) == HERSCHEL.shift(x - left, y - top)
    dx, dy = facts.get("right", 0) - facts.get("left", 0), facts.get("down", 0) - facts.get("up", 0)
    turned = (HERSCHEL.flip_y() if flip else HERSCHEL).rotate("FRBL".index(way))
    return turned.shift(x - left + dx, y - top + dy)


def conducts(entry, herschel, starts, *, with_glider):
    """Whether a signal at each start gives the Herschel in time, and the conduit is restored.

    Each Herschel is taken away, as the next conduit would take it. That one may let the Herschel's
    first glider fly back, or eat it.
    """
    (glider,) = [it for it in pieces(after(herschel, FIRST_GLIDER)) if is_a("glider", it)]
    ends = [start + entry.facts["delay"] for start in starts]
    events = [(start, signal_of(entry), False) for start in starts]
    events += [(end, herschel, True) for end in ends]
    events += [(end + FIRST_GLIDER, glider, False) for end in ends if with_glider]
    board, now = entry.cells, 0
    for time, change, is_taken in sorted(events, key=lambda event: event[0]):
        board, now = after(board, time - now), time
        if is_taken and change not in pieces(board):
            return False
        board ^= change
    return all(is_a("glider", piece) for piece in pieces(after(board, LONG // 2) ^ entry.cells))


@each(lambda entry: "delay" in entry.facts)
def test_a_conduit_gives_a_herschel_at_its_place_and_tick_and_is_restored(entry):
    delay = entry.facts["delay"]
    if entry.id == "syringe":
        assert is_a("glider", signal_of(entry))
        (herschel,) = [it for it in pieces(after(entry.at_work, delay)) if is_a("herschel", it)]
    else:
        herschel = herschel_due(entry)
    box = herschel.bounds
    outline = f"{box.x - 1} {box.y - 1} {box.right} {box.y - 1} {box.right} {box.bottom}"
    assert entry.script.startswith(f"STOP {delay} POLYLINE {outline} ")
    assert conducts(entry, herschel, [0], with_glider=True)
    starts = [0, entry.facts["recovery"]]
    assert any(conducts(entry, herschel, starts, with_glider=way) for way in (False, True))


def test_the_converter_turns_a_herschel_into_gliders():
    entry = ENTRIES["nw31"]
    assert is_a("herschel", signal_of(entry))
    assert len(gliders_in(output(entry, signal_of(entry)))) == entry.facts["gliders"]


@each(lambda entry: entry.kind == "synthesis")
def test_a_synthesis_is_gliders_from_afar_that_leave_just_the_object(entry):
    gliders = gliders_in(entry.cells)
    assert len(gliders) == entry.facts["gliders"]
    # By then the fleets of different headings are apart, and only get further so.
    far = 4 * max(entry.cells.bounds[2:])
    assert after(reduce(or_, (delayed(glider, far) for glider in gliders)), far) == entry.cells
    *_, before, ready = phases(entry.id, entry.facts["ready"] + 1)
    made = entry.id.removesuffix("Synthesis")
    assert (is_a(made, before), is_a(made, ready)) == (False, True)


def test_a_part_is_named_whole_and_lends_its_name_to_nothing_else():
    for name in ("snark", "fx77", "eater2", "killerToads", "p8Bouncer"):
        assert identified(cells(name).rotate().flip_x()).name == ENTRIES[name].name()
    assert identified(cells("boatBit")).name == "Snake"
    assert identified(cells("queenBee")).name == "Queen bee shuttle"
    assert identified(cells("blockSynthesis")).becomes == "Block"
    for name, objects in {
        "b60": {"Block": 3},
        "fx77": {"Block": 1, "Eater": 2},
        "boatBit": {"Snake": 1},
        "killerToads": {"Toad": 2},
    }.items():
        assert {tally.name: tally.count for tally in counted(cells(name)).tallies} == objects
