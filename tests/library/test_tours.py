"""What each caption of a tour says is what the cells do at its stop."""

from itertools import product

import pytest

import life
from life import Pattern, Rect
from life.errors import LANGUAGES, catalogue
from life.formats import reading
from life.library import entries, tours
from life.notes.notes import marks_of, notes_of
from life.tasks import finish
from tests.library.measuring import after, cells, count, is_a


def stops(name):
    """By the key of each caption, the cells and the marks that show there."""
    world = finish(tours.tour(name, "en"))
    notes, keys = (
        notes_of(world.comments, world),
        {text: key for key, text in catalogue("en").items()},
    )
    return {
        keys[stop.caption].rpartition(".")[2]: (
            life.advance(world, stop.generation, engine="python").pattern,
            [
                (it.text, it.at(stop.generation))
                for it in notes.marks
                if it.shows_at(stop.generation)
            ],
        )
        for stop in notes.stops
    }


def around(pattern, x, y, reach):
    return pattern.crop(Rect(round(x), round(y), 1, 1).grown(reach))


@pytest.mark.parametrize(("name", "language"), [*product(tours.scripts(), LANGUAGES)])
def test_every_command_is_followed_and_survives_a_file(name, language):
    world = finish(tours.tour(name, language))
    again = finish(reading.read(life.write(world)))
    assert again.notices == ()
    assert notes_of(again.world.comments, again.world) == notes_of(world.comments, world)


def test_the_rule():
    at = stops("rule")
    start, marks = at["cells"]
    middles = [(spots[0][0] + 1.5, spots[0][1] + 1.5) for text, spots in marks if not text]
    seen = [(start[x, y], around(start, x, y, 1).population - start[x, y]) for x, y in middles]
    assert seen == [(1, 1), (1, 4), (0, 3)]
    assert [at["step"][0][middle] for middle in middles] == [0, 0, 1]
    assert not around(at["step"][0], 0, 0, 5)
    assert (count("block", at["block"][0]), count("blinker", at["blinkers"][0])) == (1, 4)


def test_gliders_and_guns():
    at = {key: pattern for key, (pattern, _) in stops("gliders").items()}
    first, moved = (around(at[key], -58, -8, 9) for key in ("glider", "moved"))
    assert is_a("glider", first)
    assert moved == first.shift(1, 1)
    assert count("glider", at["stream"]) - count("glider", at["gun"]) == 4
    assert not any(cells("gosperGun") - at[key] for key in ("gun", "stream"))
    assert [count("eater", at[key]) for key in ("eater", "eaten")] == [1, 1]
    assert after(at["next"], 300).population == at["next"].population


@pytest.mark.parametrize(
    ("stop", "offset", "bits"), [("bits", (-4, 4), "1101"), ("not", (-4, -4), "0010")]
)
def test_each_digit_stands_by_a_glider_or_a_gap(stop, offset, bits):
    pattern, marks = stops("computing")[stop]
    digits = [(text, spots[0]) for text, spots in marks if text.isdigit()]
    beside = [around(pattern, x + offset[0], y + offset[1], 3) for _, (x, y) in digits]
    assert "".join(text for text, _ in digits) == bits
    assert [each.population for each in beside] == [5 * int(bit) for bit in bits]


def test_only_both_inputs_give_an_output():
    at = {key: pattern for key, (pattern, _) in stops("computing").items()}
    beyond = Rect(260, 60, 99, 99)
    assert [at[key].crop(beyond) for key in ("and", "alone", "blocked")] == [Pattern()] * 3
    assert is_a("glider", at["both"].crop(beyond))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_gate_has_its_inputs_and_its_output_labelled(language):
    labels = {
        entry.id: [
            it.text for it in marks_of(tours.worded(entry.script, "library.label.", language))
        ]
        for entry in entries()
        if entry.id.endswith("Gate")
    }
    assert {name: sum(map(bool, texts)) for name, texts in labels.items()} == {
        "andGate": 3,
        "notGate": 2,
        "xorGate": 3,
    }
