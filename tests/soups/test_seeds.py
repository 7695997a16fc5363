import json
from hashlib import sha256

import pytest

import life
from life.soups.seeds import SYMMETRIES


def at_origin(pattern):
    return pattern.shift(-pattern.bounds.x, -pattern.bounds.y)


def images(pattern):
    return {at_origin(way.rotate(n)) for way in (pattern, pattern.flip_x()) for n in range(4)}


def test_a_soup_is_its_seeds_hash_in_rows_of_two_bytes():
    bits = f"{int.from_bytes(sha256('зерно7'.encode()).digest()):0256b}"
    cells = {(at % 16, at // 16) for at, bit in enumerate(bits) if bit == "1"}
    assert set(life.soup("зерно7").pattern) == cells


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_has_the_symmetry_that_it_is_named_for(symmetry):
    pattern = life.soup("a0", symmetry=symmetry.lower()).pattern
    assert len(images(pattern)) == 8 // int(symmetry[1])
    has_mirror = at_origin(pattern) in {at_origin(pattern.flip_x().rotate(n)) for n in range(4)}
    assert has_mirror == symmetry.startswith("D")


def test_seeds_of_one_old_version_have_their_half_turn_the_other_way_round():
    def corner(seed, symmetry):
        return life.soup(seed, symmetry=symmetry).pattern.crop(life.Rect(0, 0, 16, 16))

    assert corner("l_a0", "C2_2") == corner("l_a0", "C1")
    assert set(corner("k_a0", "C2_2")) == {(y, x) for x, y in corner("k_a0", "C1")}


def test_the_soups_and_their_objects_are_apgluxes(corpus):
    cases = [json.loads(line) for line in (corpus / "soups.jsonl").read_text().splitlines()]
    assert {case["symmetry"] for case in cases} == set(SYMMETRIES)
    for case in cases:
        soup = life.soup(case["seed"], rule=case["rule"], symmetry=case["symmetry"])
        assert at_origin(life.read(case["rle"]).pattern) in images(soup.pattern), case["seed"]
        assert life.census(soup).objects == case["objects"], case["seed"]
