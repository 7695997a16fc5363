"""Lanes, distances, paths, the envelope and catalysts, as the page asks for them."""

from base64 import b64decode

import pytest

import life
from life import limits
from life.editing.soup import soup
from life.tasks import finish
from tests.analysis.samples import classic
from tests.app.page import wire
from tests.app.samples import GUN
from tests.app.test_editing import BLOCK, GLIDER, cells, load, moved, pattern
from tests.app.test_placing import SHIP, land, lift, offset

AREA = wire(-100, -100, 200, 200)
EATER = moved({(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)}, 10, 10)
WALLED = "#CXRLE Pos=0,0\nx = 21, y = 3, rule = LifeHistory\n.A18.F$2.A$3A!"
"""A glider, and a wall that makes the envelope look at every generation."""


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """So that the answers are the same on a slow machine."""
    monkeypatch.setattr(limits, "ENVELOPE_SECONDS", 600)


def dots(bitmap):
    places = (
        divmod(at, bitmap["columns"]) for at, dot in enumerate(b64decode(bitmap["pixels"])) if dot
    )
    return {(int(bitmap["x"]) + x, int(bitmap["y"]) + y) for y, x in places}


def lived(world, generations):
    """The envelope, found a generation at a time."""
    found = set()
    for _ in range(generations + 1):
        is_history = "History" in world.rule.name
        found |= {(x, y) for x, y, state in world.pattern.cells() if state % 2 or not is_history}
        world = life.advance(world, 1, engine="python")
    return found


def settled(page):
    while True:
        view = page.call("measure.envelope", area=AREA, shrink=0)
        if view["isWhole"] or view["hasGivenUp"]:
            return view


def envelope(page):
    view = settled(page)
    assert view["isWhole"]
    return dots(view["picture"])


def advance(page, generations):
    page.call("time.advance", generations=str(generations))


def draw(page, stroke, *path, state=1):
    path = [[str(x), str(y)] for x, y in path]
    page.call("edit.draw", stroke=stroke, path=path, state=state, toggle=False)


def ship(page, dx=0, dy=0):
    found = page.call("measure.ship", dx=str(dx), dy=str(dy))
    return found and (int(found["lane"]), int(found["timing"]))


def test_a_float_has_the_lane_and_timing_that_it_will_land_with(page):
    load(page, GLIDER)
    assert ship(page) is None
    advance(page, 7)
    page.call("selection.all")
    assert ship(page) == (0, -8)
    lift(page)
    offset(page, "-43")
    assert (ship(page), ship(page, 0, 5)) == ((0, 35), (-5, 35))
    land(page, 0, 5)
    assert ship(page) == (-5, 35)
    draw(page, 1, min(cells(page)), state=0)
    assert ship(page) is None


@pytest.mark.parametrize(
    ("rule", "dx", "dy", "expected"),
    [
        ("B3/S23", -10, 10, ("10", "40", "0", None)),
        ("B3/S23", 10, 13, ("13", "40", "3", None)),
        ("LifeHistory", 0, -(2**60), (str(2**60), None, str(2**60), str(2**61))),
        ("B2/S", 10, 10, ("10", None, "0", None)),
        ("B2/S34H", 4, -3, ("7", None, "4", None)),
    ],
)
def test_the_ruler_knows_which_ships_fly(page, rule, dx, dy, expected):
    load(page, GLIDER, rule)
    assert tuple(page.call("measure.distance", dx=str(dx), dy=str(dy)).values()) == expected


@pytest.mark.parametrize("board", ["", "T12,12", "K12*,12", "P12,12"])
def test_a_ghost_is_where_the_float_will_be(page, board):
    load(page, GLIDER, board=board)
    lift(page)
    page.call("measure.ahead", ticks="70", dx="0", dy="0", area=AREA, shrink=0)
    found = page.call("measure.ahead", ticks="70", dx="4", dy="-1", area=AREA, shrink=0)
    drawn = page.call("clipboard.picture", area=AREA, shrink=0, offset=["4", "-1"])
    land(page, 4, -1)
    assert dots(drawn) == cells(page) or board[0] == "P"
    world = life.World(pattern(page), topology=life.Topology(board))
    assert dots(found["path"]) == lived(world, 70)
    assert dots(found["ghost"]) == set(life.advance(world, 70).pattern)
    assert page.refusal("measure.ticks", text="1e7") == "error.path.tooLong"


@pytest.mark.parametrize(
    "notation",
    [
        "B3/S23",
        "B36/S23:T20,16",
        "B2o/S2m34H",
        "B01234/S23456",
        "B0123478/S34678:T16,16",
        "/2/3",
        "LifeHistory",
        "R2,C0,M1,S6..11,B7..9,NM",
    ],
)
def test_the_envelope_misses_no_generation_of_a_jump(page, notation):
    rule, _, board = notation.partition(":")
    load(page, finish(soup(life.Rect(-4, -4, 8, 8), 0.5, "none")), rule, board)
    start = life.read(page.call("files.export", format="mc")["text"])
    advance(page, 32)
    assert envelope(page) == lived(start, 32)
    assert page.status["rule"]["name"] == start.rule.name


@pytest.mark.parametrize("source", [life.write(SHIP, "mc"), WALLED], ids=["plain", "walled"])
@pytest.mark.parametrize("is_large", [False, True])
def test_the_envelope_follows_edits_seeks_undo_and_reset(
    page, source, is_large, request, monkeypatch
):
    if is_large:
        request.getfixturevalue("all_large")
        monkeypatch.setattr("life.app.ops.measure.SLICE_SECONDS", -1)
    page.load(source)
    flown = {ticks: lived(life.World(SHIP), ticks) for ticks in (10, 20, 30, 40)}
    advance(page, 20)
    assert envelope(page) == flown[20]
    draw(page, 1, (-9, 0), (-7, 0))
    assert envelope(page) == flown[20] | {(-9, 0), (-8, 0), (-7, 0)}
    advance(page, 10)
    cross = {(-9, 0), (-8, 0), (-7, 0), (-8, -1), (-8, 1)}
    page.call("selection.set", box=wire(-20, -9, 18, 18))
    page.call("selection.clear", outside=False)
    advance(page, 10)
    assert envelope(page) == flown[40] | cross
    page.call("time.go", to="10")
    assert envelope(page) == flown[10]
    for _ in range(3):
        page.call("time.undo")
    assert envelope(page) == flown[30] | cross
    for _ in range(2):
        page.call("time.undo")
    assert envelope(page) == flown[20]
    page.call("time.reset")
    assert envelope(page) == GLIDER
    load(page, BLOCK, "B36/S23")
    assert envelope(page) == BLOCK


def test_the_envelope_has_what_a_script_pastes(page):
    page.load("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!\n[[ PASTET 5 PASTE o! 9 9 ]]")
    advance(page, 64)
    assert envelope(page) == cells(page) | {(9, 9)}


def test_the_envelope_jumps_with_a_gun_and_with_a_board_that_repeats(page):
    for source in (GUN, life.write(classic("diodes"))):
        page.load(source)
        advance(page, 600)
        near = envelope(page)
        advance(page, 2**40)
        assert envelope(page) == near


def test_the_envelope_says_where_it_stops_and_starts_again_before_that(page, monkeypatch):
    monkeypatch.setattr(limits, "ENVELOPE_SECONDS", 0)
    page.load(WALLED)
    advance(page, 2**30)
    view = settled(page)
    assert (view["hasGivenUp"], view["isWhole"]) == (True, False)
    flown = lived(life.World(SHIP), min(400, int(view["generation"])))
    assert dots(view["picture"]) == {cell for cell in flown if max(cell) < 100}
    page.call("time.go", to="0")
    assert envelope(page) == GLIDER
    monkeypatch.setattr(limits, "ENVELOPE_NODES", 1)
    page.load(GUN)
    assert settled(page)["generation"] is None
    lift(page)
    refusal = page.refusal("measure.ahead", ticks="1", dx="0", dy="0", area=AREA, shrink=0)
    assert refusal == "error.path.tooLarge"


@pytest.fixture
def watch(page, monkeypatch):
    monkeypatch.setattr(limits, "WATCHED_GENERATIONS", 120)

    def watch(board, box, rule="B3/S23", effort=0):
        load(page, board, rule)
        page.call("selection.set", box=wire(*box))
        before = page.status
        found = page.call("measure.restored", effort=effort)
        assert page.frame()["status"] | {"isSaved": 0} == before | {"isSaved": 0}
        return tuple(found.values())

    return watch


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory"])
@pytest.mark.parametrize("box", [(10, 10, 4, 4), (4, 4, 30, 30)])
def test_an_eater_is_restored_however_loosely_it_is_selected(watch, rule, box):
    halo = {(x + dx, y + dy) for x, y in EATER for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    board = life.Pattern(GLIDER | EATER)
    wrong = [age for age in range(60) if set(life.advance(board, age)) & halo != EATER]
    meal = [str(wrong[0]), str(wrong[-1] + 1)]
    assert set(life.advance(board, 60)) == EATER
    assert watch(GLIDER | EATER, box, rule) == (1, meal, meal, "120", 1)


def test_what_is_never_touched_or_never_comes_back(watch):
    assert watch(GLIDER | BLOCK, (10, 0, 2, 2), effort=1) == (0, None, None, "1200", 1)
    assert watch(GLIDER | {(9, 0), (10, 0), (11, 0)}, (9, 0, 3, 1)) == (0, None, None, "120", 2)
    _, _, (_, restored), _, _ = watch(GLIDER | moved(BLOCK, 0, 10), (10, 10, 2, 2))
    assert restored is None


def test_a_meal_that_the_limit_falls_in_is_seen_to_its_end(watch):
    _, (first, restored), *_ = watch(GLIDER | EATER, (10, 10, 4, 4))
    late = 119 - int(first)
    found = watch(GLIDER | EATER | set(life.rewind(SHIP, late)), (10, 10, 4, 4))
    end = str(int(restored) + late)
    assert found == (2, [first, restored], ["119", end], end, 1)


def test_a_selection_that_cannot_be_watched_is_refused(page):
    load(page, GLIDER | moved(BLOCK, 300, 0))
    assert page.refusal("measure.restored", effort=0) == "error.selection.none"
    for box, cause in ((5, 5, 9, 9), "empty"), ((0, 0, 400, 9), "tooLarge"):
        page.call("selection.set", box=wire(*box))
        assert page.refusal("measure.restored", effort=0) == f"error.restoration.{cause}"
