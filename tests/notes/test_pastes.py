"""A script's pastes, held to cells that are placed here by hand."""

from dataclasses import replace

import pytest

import life
from life import Pattern, limits
from life.formats.reading import read as reading_of
from life.tasks import finish

BLOCK = Pattern([(0, 0), (1, 0), (0, 1), (1, 1)])
GLIDER = life.read("bo$2bo$3o!").pattern


def opened(commands, cells="!", rule="B3/S23"):
    return finish(reading_of(f"x = 0, y = 0, rule = {rule}\n{cells}\n[[ {commands} ]]"))


def cells(commands, *rest):
    reading = opened(commands, *rest)
    assert reading.notices == ()
    return set(reading.world.pattern)


@pytest.mark.parametrize(
    ("turn", "far_end"),
    [
        ("", (2, 1)),
        ("IDENTITY", (2, 1)),
        ("FLIP", (-2, -1)),
        ("FLIPX", (-2, 1)),
        ("FLIPY", (2, -1)),
        ("SWAPXY", (1, 2)),
        ("SWAPXYFLIP", (-1, -2)),
        ("RCW", (-1, 2)),
        ("RCCW", (1, -2)),
    ],
)
def test_cells_turn_about_their_corner_and_then_shift(turn, far_end):
    x, y = far_end
    assert cells(f"PASTE o$2bo! 10 20 {turn}") == {(10, 20), (10 + x, 20 + y)}


def test_named_cells_are_placed_twice_and_may_be_run_first():
    assert cells("RLE dot o$\n2bo! 1 0 FLIPY PASTE dot 0 5 RCW") == {(0, 6), (1, 8)}
    assert cells("RLE g bo$2bo$3o! PASTE g[4] 10 0") == set(GLIDER.shift(11, 1))


@pytest.mark.parametrize("mode", range(16))
def test_a_mode_is_a_truth_table_within_the_pasted_rectangle(mode):
    expected = {(x, 0) for x in range(4) if mode >> 3 - x & 1} | {(5, 0)}
    assert cells(f"PASTEMODE {mode} PASTE 2b2o! 0 0", "bobobo!") == expected


def test_modes_have_names_and_copy_clears_the_dead_cells_that_it_spells():
    assert cells("PASTEMODE XOR PASTE 2o!", "b2o!") == {(0, 0), (2, 0)}
    assert cells("PASTEMODE COPY PASTE o2b!", "4o!") == {(0, 0), (3, 0)}
    assert opened("PASTEMODE COPY PASTE C!", "!", "LifeHistory").world.pattern[0, 0] == 3


def test_a_box_takes_in_the_empty_rows_that_end_it():
    assert cells("PASTEMODE COPY PASTE o$2!", "2o$2o$o!") == {(0, 0), (1, 0), (1, 1), (0, 2)}


def test_cells_may_be_folded_anywhere_and_lie_far_apart():
    world = opened("PASTE A$\nA2B\nAB\n! 5 0", "!", "/2/3").world
    assert life.write(world).split()[-1] == "A$A2BAB!"
    assert cells("PASTE o99999999bz! 0 1") == {(0, 1), (100_000_000, 1)}


@pytest.mark.parametrize(
    ("rule", "mode", "result"),
    [
        ("/2/4", "OR", "AABA!"),
        ("/2/4", "XOR", "C.BA!"),
        ("/2/4", "AND", "BA!"),
        ("LifeInvestigator", "OR", "AABA!"),
    ],
)
def test_where_states_meet(rule, mode, result):
    world = opened(f"PASTEMODE {mode} PASTE 2A.A!", "BAB!", rule).world
    assert world.pattern == life.read(f"#r {rule}\n{result}").pattern


def test_a_mode_that_negates_states_is_warned_of():
    assert opened("PASTEMODE NOR PASTE A!", "B!", "/2/4").notices[0].key == "notice.scriptCells"


def test_a_script_in_a_very_late_file_is_warned_of():
    script = 'PASTET 5 PASTE o! TRACK 9 9 LABELT 2 9 0 LABEL 0 0 4 "a"'
    notices = finish(reading_of(f"#CXRLE Gen={10**30}\n3o!\n[[ {script} ]]")).notices
    assert [notice.key for notice in notices] == ["notice.scriptCells", "notice.scriptIgnored"]


def test_on_a_bounded_board_a_paste_counts_from_the_cells():
    world = life.read("x = 4, y = 2, rule = B3/S23:T20,20\no$3bo!\n[[ PASTE o! 1 0 ]]")
    assert set(world.pattern) == {(-2, -1), (-1, -1), (1, 0)}


TIMED = {
    "PASTET 3 PASTE 2o$2o! 0 0": {3: [(0, 0)]},
    "PASTET EVERY 4 2 10 PASTEDELTA 5 0 PASTE 2o$2o!": {2: [(0, 0)], 6: [(5, 0)], 10: [(10, 0)]},
    "RLE b 2o$2o! PASTEMODE XOR PASTET EVERY 5 PASTE b": {at: [(0, 0)] for at in (0, 5, 10, 15)},
    "RECIPE r 2 3 PASTEMODE XOR PASTET 1 r 4 PASTE 2o$2o!": {at: [(0, 0)] for at in (1, 3, 6, 10)},
    "RECIPE R 2 PASTEMODE XOR PASTET 1 R PASTE 2o$2o!": {1: [(0, 0)], 3: [(0, 0)]},
    "PASTE 2o$2o! 0 0 YT 5 2 5 3 PASTE 2o$2o! 9 0": {
        0: [(0, 0)],
        2: [(0, 5)],
        5: [(0, 10), (9, 0)],
    },
}


@pytest.mark.parametrize("commands", TIMED)
@pytest.mark.parametrize("form", ["rle", "mc", "link"])
def test_each_paste_is_made_once_at_its_time_however_often_the_board_is_saved(commands, form):
    start = world = opened(commands).world
    expected = Pattern()
    for generation in range(16):
        for corner in TIMED[commands].get(generation, ()):
            expected ^= BLOCK.shift(*corner)
        assert world.pattern == life.advance(start, generation).pattern == expected
        world = life.read(life.share_link(world) if form == "link" else life.write(world, form))
        assert world.pattern == expected
        world = life.advance(world)


def test_a_paste_that_has_been_made_is_not_written_again():
    world = opened("GRID RLE g bo$2bo$3o! PASTEMODE XOR PASTE g").world
    assert life.write(world) == "#C [[ GRID ]]\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def test_analysis_looks_at_the_cells_alone():
    world = replace(opened("PASTET 2 PASTE 3o! 9 9").world, pattern=BLOCK)
    assert life.identify(world).type == "still life"


@pytest.mark.parametrize(
    "commands",
    [
        "PASTE nothing 0 0",
        "PASTE C! 0 0",
        "PASTE RANDCELLS 5 5",
        "RLE r RANDCELLS 5 5 PASTE r",
        "PASTEMODE ODD PASTE o!",
        "RECIPE r PASTET 5 r PASTE o!",
        "RECIPE r " + "1 " * 400 + "PASTET 1 " + "r " * 400 + "PASTE 2o$2o!",
        "PASTET 9 PASTE o![99999]",
        "PASTE o! 0 0 0 0",
    ],
)
def test_a_paste_that_cannot_be_made_is_always_warned_of(commands):
    reading = opened(commands)
    assert "PASTE" in str(next(it for it in reading.notices if it.key == "notice.scriptCells"))
    assert not life.advance(reading.world, 9).pattern
    assert not reading.world.pattern
    saved = finish(reading_of(life.write(reading.world)))
    assert (saved.world.comments, saved.world.pattern) == (reading.world.comments, Pattern())


def test_a_paste_past_a_limit_names_it():
    assert str(limits.PASTE_GENERATIONS) in str(opened("PASTE o![99999]").notices[-1])


def test_a_paste_that_ends_before_it_starts_is_not_made_and_says_so():
    reading = opened("PASTET EVERY 5 10 3 PASTE 2o$2o! 9 9", "2o$2o!")
    assert (life.advance(reading.world, 20).pattern, len(reading.notices)) == (BLOCK, 1)
