"""Each limit refuses by name. Where reaching one is slow, the test lowers it."""

import gzip
import random
import re
import tracemalloc
from pathlib import Path

import pytest

import life
from life import Pattern, World, limits
from life.formats import reading
from tests.formats.helpers import opened, refusal
from tests.formats.test_links import sealed


def tower(level):
    """A macrocell file with one cell, in the far corner of a square of side 2**level."""
    return "[M2]\n*$\n" + "".join(f"{k} {k - 3} 0 0 0\n" for k in range(4, level + 1))


def peak_bytes(action):
    tracemalloc.start()
    try:
        return action(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_the_docs_list_every_limit_with_its_value():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `([A-Z_]+)` \| ([0-9,]+) \|", page, re.MULTILINE))
    assert listed == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}


def test_the_limits_are_above_what_people_bring():
    assert limits.TEXT_BYTES >= 100 * 2**20
    assert life.read(f"o{2**256}bo{2**256}$o!").pattern.bounds.width == 2**256 + 2
    assert life.read(tower(limits.PLANE_LEVEL)).pattern.population == 1
    assert life.read("x = 1, y = 1, rule = Life:T16384,16384\no!").topology.width == 16_384


REFUSED = {
    "limit.plane": tower(limits.PLANE_LEVEL + 1),
    "limit.digits": "9" * (limits.DIGITS + 1) + "bo!",
    "limit.generation": f"#CXRLE Gen={2**limits.GENERATION_BITS}\no!",
    "limit.comments": "#C\n" * (limits.COMMENT_LINES + 1) + "o!",
    "limit.matrixRow": "[[" + "0," * limits.MATRIX_ROW + "]]",
    "limit.run": f"{limits.TREE_NODES * 16 + 1}o!",
    "limit.codeBlocks": "`a` " * limits.CODE_BLOCKS + "`A$A!`",
    "limit.enclosedRules": "On @RULE\n" * (limits.ENCLOSED_RULES + 1) + "3o!",
    "limit.titles": "Title\n" * (limits.TITLE_LINES + 1) + "0,1",
    "board.tooLarge": f"x = 1, y = 1, rule = Life:T{limits.BOARD_SIDE + 1}\no!",
    "limit.rule": f"x = 1, y = 1, rule = B{'3' * limits.RULE_LETTERS}\no!",
    "state.impossible": "[M2]\n1 256 0 0 0",
    "matrix.deep": "[" * 100_000 + "0" + "]" * 100_000,
}


@pytest.mark.parametrize("key", REFUSED)
def test_past_a_limit(key):
    assert refusal(opened, REFUSED[key])[0] == key


@pytest.mark.parametrize(
    ("key", "limit"),
    [
        ("limit.plane", limits.PLANE_LEVEL),
        ("limit.digits", limits.DIGITS),
        ("limit.comments", limits.COMMENT_LINES),
        ("limit.matrixRow", limits.MATRIX_ROW),
        ("limit.run", 67_108_864),
        ("limit.codeBlocks", limits.CODE_BLOCKS),
        ("limit.enclosedRules", limits.ENCLOSED_RULES),
        ("limit.titles", limits.TITLE_LINES),
    ],
)
def test_a_refusal_names_its_own_limit(key, limit):
    assert str(limit) in re.findall("[0-9]+", refusal(opened, REFUSED[key])[1])


@pytest.mark.parametrize("text", [f"{10**95}bo!", f"#Life 1.06\n0 {10**95}"])
def test_cells_beyond_the_plane(text):
    assert refusal(opened, text)[0] == "limit.plane"


@pytest.mark.parametrize(
    "text", [f"{10**20}o!", "50000000o$" * 6 + "!", "#rle=999999999o!", "#MCell\n#L 999999999A"]
)
def test_huge_runs_are_refused_before_they_are_built(text):
    (key, _), peak = peak_bytes(lambda: refusal(opened, text))
    assert (key, peak < 2**20) == ("rle.hugeRun", True)


@pytest.mark.parametrize("runs", ["160000yO", "80yO16$" * 2000], ids=["long", "short"])
def test_runs_of_a_high_state_share_their_leaves(runs):
    result, peak = peak_bytes(lambda: opened(f"x = 0, y = 0, rule = /2/256\n{runs}!"))
    assert result.world.pattern.population == 160_000
    assert peak < 10_000 * 500  # Each of the 10,000 leaves would take a kilobyte by itself.


@pytest.mark.parametrize(
    "pack", [gzip.compress, lambda data: gzip.compress(gzip.compress(data)), sealed]
)
def test_data_that_swells_is_not_unpacked_to_its_end(monkeypatch, pack):
    monkeypatch.setattr(limits, "TEXT_BYTES", 2**18)
    bomb = pack(b"b" * 2**24)
    (key, _), peak = peak_bytes(lambda: refusal(opened, bomb))
    assert (key, peak < 2**21) == ("limit.text", True)


@pytest.mark.parametrize(
    ("limit", "text", "key"),
    [
        ("TEXT_BYTES", "o" * 10 + "!", "limit.text"),
        ("TREE_NODES", "o20b" * 11 + "!", "limit.scattered"),
        ("TREE_NODES", f"o{2**40}bo!", "limit.scattered"),
        ("TREE_NODES", f"o{2**40}b" * 5 + "!", "limit.scattered"),
        ("MACROCELL_NODES", tower(13), "limit.macrocell"),
    ],
)
def test_past_a_lowered_limit(monkeypatch, limit, text, key):
    assert opened(text).world.pattern
    monkeypatch.setattr(limits, limit, 10)
    assert refusal(opened, text)[0] == key


def test_a_picture_too_wide_to_write():
    world = World(Pattern([(0, 0), (limits.PICTURE_CELLS, 0)]))
    assert refusal(life.write, world, "cells")[0] == "export.tooWide"


@pytest.mark.parametrize("name", ["rle", "cells", "mc", "matrix", "csv"])
def test_reading_reports_progress_as_it_goes(name):
    chance = random.Random(1)
    soup = Pattern((x, y) for x in range(400) for y in range(400) if chance.random() < 0.4)
    marks = list(reading.read(life.write(World(soup), name)))
    assert marks == sorted(marks)
    assert len(set(marks)) > 5
    assert 0 <= marks[0] < 0.5 < marks[-1] <= 1


STARTS = [
    "",
    "x = 1",
    "Hi\n",
    "[[0",
    "[",
    "0,1\n",
    "!\n",
    "[M2]\n",
    "#rle=",
    "o$o!",
    "x=1,y=1\no$",
    "!\nO",
    "#Life 1.05\n",
    "/object/",
]
FILLERS = [
    *"1 [`$#>.",
    "[] ",
    "b\n",
    "x=1 ",
    "[code]",
    "/*",
    "o1",
    "0 ",
    "[0",
    "\n ",
    "b ",
    "h=1 ",
    ".$",
    "O ",
    "[[ ",
]


@pytest.mark.parametrize("filler", FILLERS)
def test_long_repeats_are_refused_or_read(filler):
    """Anything quadratic in these lengths would hold the suite up for many minutes."""
    for start in STARTS:
        try:
            outcome = opened(start + filler * (50_000 // len(filler)) + "?").format
        except life.LifeError as error:
            outcome = error.message.key
        assert outcome.startswith(("error.", "rle", "cells", "mc", "matrix", "link", "lif", "apg"))
