"""Each entry is run, and must be what its kind and its numbers say. test_claims.py has the rest."""

import re

import life
from life.errors import LANGUAGES, catalogue
from life.geometry import Rect, centred
from life.library import KINDS, entries
from tests.library.measuring import (
    ENTRIES,
    after,
    cells,
    count,
    each,
    images,
    motion,
    phases,
    shape,
)


def test_there_are_enough_of_every_kind_and_none_twice():
    assert len(ENTRIES) == len(entries()) >= 100
    assert min(sum(entry.kind == kind for entry in entries()) for kind in KINDS) >= 8
    assert len({(entry.rule, entry.rle) for entry in entries()}) == len(entries())


@each(lambda entry: True)
def test_a_description_has_no_figure_but_its_facts_and_a_year(entry):
    assert str(entry.world.rule) == entry.rule
    assert entry.facts.get("cells", entry.cells.population) == entry.cells.population
    for language in LANGUAGES:
        assert catalogue(language)[f"library.{entry.id}.name"]
        about = catalogue(language)[f"library.{entry.id}.about"]
        known = {*entry.facts, *["speed"] * bool(entry.speed)}
        assert set(re.findall(r"\{(\w+)\}", about)) <= known
        assert not re.search(r"\d", re.sub(r"\b(19[7-9]|20[01])\d\b", "", about))


@each(lambda entry: entry.kind == "still")
def test_a_still_life_stays(entry):
    assert after(entry.id, 1) == entry.cells


@each(lambda entry: "period" in entry.facts and entry.kind not in ("gun", "puffer"))
def test_it_first_repeats_after_its_period_and_that_far_away(entry):
    period = entry.facts["period"]
    assert motion(entry.id, period) == (period, *entry.travel)
    if entry.kind in ("oscillator", "spaceship"):
        assert any(entry.travel) == (entry.kind == "spaceship")


@each(lambda entry: entry.apgcode)
def test_an_apgcode_names_one_of_its_phases(entry):
    period = entry.facts.get("period", 1)
    kind = "q" if any(entry.travel) else "p" if period > 1 else "s"
    assert entry.apgcode.startswith(f"x{kind}{entry.cells.population if kind == 's' else period}_")
    named = images(life.read(entry.apgcode).pattern)
    assert any(shape(phase) in named for phase in phases(entry.id, period))


def test_speeds_are_written_as_people_write_them():
    names = ("glider", "lwss", "weekender", "sirRobin", "cordership", "brainShip", "block")
    speeds = ["c/4", "c/2", "2c/7", "(2,1)c/6", "c/12", "c", None]
    assert [ENTRIES[name].speed for name in names] == speeds


@each(lambda entry: entry.kind == "gun")
def test_a_gun_is_restored_each_period_with_its_shots_away(entry):
    period, shots = entry.facts["period"], entry.facts["shots"]
    body = entry.cells.bounds.grown(6)
    start, *rest = phases(after(entry.id, 4 * period), period + 1)
    assert [phase.crop(body) == start.crop(body) for phase in rest].index(True) == period - 1
    shot = "mwss" if entry.id == "mwssGun" else "glider"
    assert count(shot, rest[-1], reach=2) - count(shot, start, reach=2) == shots
    assert rest[-1].population - start.population == shots * cells(shot).population


@each(lambda entry: entry.kind == "puffer")
def test_a_puffer_travels_and_leaves_cells_behind(entry):
    period, (dx, dy) = entry.facts["period"], entry.travel
    laps = 5400 // period + 1
    first, second = (after(entry.id, lap * period) for lap in (laps, laps + 1))
    engine = entry.cells.bounds.grown(20)
    engine = Rect(engine.x + laps * dx, engine.y + laps * dy, engine.width, engine.height)
    assert first.crop(engine)
    assert second.shift(-dx, -dy).crop(engine) == first.crop(engine)
    growth = second.population - first.population
    assert growth == entry.facts.get("growth", growth) > 0


@each(lambda entry: entry.kind == "methuselah")
def test_a_methuselah_settles_just_when_it_is_said_to(entry):
    lifespan = entry.facts["lifespan"]
    end = phases(after(entry.id, lifespan - 1), 30)
    # In 24 generations, all that has settled is back, and each glider is clear of where it was.
    before, *settled = [(old ^ new).population for old, new in zip(end, end[24:], strict=False)]
    assert before not in settled
    assert set(settled) == {10 * entry.facts["gliders"]}
    long_after = after(end[1], 600_000)
    assert long_after.population == end[1].population == entry.facts["remains"]
    escaped = long_after - long_after.crop(centred(20_000, 20_000))
    assert escaped.population == 5 * count("glider", escaped) == 5 * entry.facts["gliders"]
