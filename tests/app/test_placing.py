"""Typed offsets, turns on a hexagonal grid, and cells that land across a seam."""

import pytest

import life
from life.editing.seams import wrapped
from life.editing.symmetry import TURNS
from life.notes.notes import notes_of
from tests.app.page import fields, wire
from tests.app.test_editing import GLIDER, cells, load, moved, pattern

SHIP = life.Pattern(GLIDER)


def lift(page, **options):
    page.call("selection.all")
    page.call("clipboard.lift", **options)


def offset(page, dt, dx="", dy=""):
    return page.call("clipboard.offset", dx=dx, dy=dy, dt=dt)


def land(page, dx=0, dy=0, mode="or", **options):
    return page.call("clipboard.land", dx=str(dx), dy=str(dy), mode=mode, **options)


def test_a_copy_goes_43_ticks_behind_in_one_undo_step(page):
    load(page, GLIDER)
    lift(page, copies=True)
    assert offset(page, " \N{MINUS SIGN}43", "+1,000", "-2^3") == {
        "dx": "1000",
        "dy": "-8",
        "dt": "-43",
    }
    land(page, again=True)
    offset(page, "-86")
    land(page)
    assert life.advance(pattern(page) - SHIP, 43) == SHIP | life.rewind(SHIP, 43)
    page.call("time.undo")
    assert life.advance(pattern(page) - SHIP, 43) == SHIP


def test_ticks_count_from_the_start_even_for_cells_that_cannot_be_rewound(page):
    load(page, start := {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)})
    lift(page)
    assert [page.call("clipboard.step") for _ in range(2)] == ["1", "2"]
    for dt in ("50", "0", "20", "7"):
        offset(page, dt)
    assert page.refusal("clipboard.offset", dx="", dy="", dt="-1") == "error.rewind.notPeriodic"
    assert page.call("clipboard.step") == "8"
    land(page)
    assert pattern(page) == life.advance(life.Pattern(start), 8)


def test_a_turn_keeps_the_ticks(page):
    load(page, GLIDER)
    lift(page)
    offset(page, "-8")
    page.call("clipboard.turn", how="flipX")
    offset(page, "0")
    land(page)
    assert pattern(page) == SHIP.flip_x().shift(-2, 0)


@pytest.mark.parametrize("text", ["1.5", "--1", "-", "x", "1e999"])
def test_what_is_no_number_is_refused(page, text):
    load(page, GLIDER)
    lift(page)
    assert page.refusal("clipboard.offset", dx=text, dy="", dt="4") == "error.offset.syntax"
    land(page)
    assert cells(page) == GLIDER


def test_an_alternating_rule_takes_even_ticks(page):
    load(page, {(0, 0), (1, 0), (2, 0)}, "B01234/S23456")
    lift(page)
    assert page.refusal("clipboard.offset", dx="", dy="", dt="3") == "error.offset.odd"
    assert page.call("clipboard.step") == "2"


def test_a_travelling_label_goes_back_with_its_glider_and_still_shows(page):
    page.load(
        '#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!\n[[ LABELTRACK 0.25 0.25 LABEL 1 1 8 "G" ]]'
    )
    lift(page)
    offset(page, "-40")
    assert len(page.status["carried"]) == 1
    land(page)
    world = life.read(page.call("files.export", format="mc")["text"])
    (mark,) = notes_of(world.comments, world).marks
    assert (mark.shows_at(0), mark.at(0)) == (True, [(-9, -9)])


@pytest.mark.parametrize("how", TURNS)
def test_a_hexagonal_oscillator_works_after_any_turn(page, how):
    found = life.search(30, rule="B2o/S2m34H", seed="a").tallies
    thing = max(found, key=lambda it: (it.period, it.pattern.population))
    load(page, thing.pattern, "B2o/S2m34H")
    page.call("selection.all")
    turns = []
    for _ in range(6):
        page.call("selection.turn", how=how)
        turns.append(pattern(page))
        counted = life.census(life.World(turns[-1], life.Rule("B2o/S2m34H")))
        assert (counted.objects, counted.generation) == ({thing.code: 1}, 0)
    assert turns[-1] == thing.pattern != turns[0]


def test_hexagonal_turns_go_the_way_that_the_screen_shows(page):
    # Each row is drawn half a cell to the left of the one above.
    east, south_east, north_east, west = (2, 0), (2, 2), (0, -2), (-2, 0)
    for how, start, end in [
        ("rotateRight", east, south_east),
        ("rotateLeft", east, north_east),
        ("flipX", east, west),
        ("flipY", south_east, north_east),
    ]:
        load(page, {start}, "B2/S34H")
        page.call("selection.set", box=wire(-2, -2, 5, 5))
        page.call("selection.turn", how=how)
        assert cells(page) == {end}


@pytest.mark.parametrize(
    "board", ["T7,5", "T7+2,5", "T7,5-1", "T0,5", "K6*,5", "K6*+1,5", "K7,6*+1", "C7,5"]
)
def test_a_cell_beyond_a_seam_is_where_its_neighbours_see_it(board):
    topology = life.Topology(board)
    inside = topology.rect.overlap(life.Rect(-9, -9, 18, 18))
    for cell in life.Pattern.from_array([[1] * (inside.width + 4)] * (inside.height + 4)).shift(
        inside.x - 2, inside.y - 2
    ):
        is_corner = not (inside.holds(cell[0], 0) or inside.holds(0, cell[1]))
        expected = cell if board[0] == "C" and is_corner else topology.source(*cell)
        assert set(wrapped(life.Pattern([cell]), topology)) == {expected}


@pytest.mark.parametrize(
    ("mode", "extra"), [("or", {(-4, 0), (-4, 1)}), ("xor", {(-4, 0)}), ("copy", {(-4, 1)})]
)
def test_a_paste_goes_round_a_torus(page, mode, extra):
    load(page, {(-4, 0), (-4, 1)}, board="T8,8")
    page.call("clipboard.paste", data="#CXRLE Pos=0,0\nx = 2, y = 2\no$bo!")
    assert land(page, 3, 0, mode)["notices"] == []
    assert cells(page) == {(3, 0)} | extra


@pytest.mark.parametrize(
    ("board", "kept"), [("K30*+5,20", "1"), ("k30,21*+1", "0"), ("K30*+1,20", "")]
)
def test_a_klein_bottles_shift_never_changes_unsaid(page, board, kept):
    opened = page.load(f"x = 1, y = 1, rule = B3/S23:{board}\no!")
    ruled = page.call("rules.set_rule", notation=f"B36/S23:{board}")["opened"]
    for result in opened, ruled:
        assert [notice["details"]["kept"] for notice in result["notices"]] == list(kept)


def test_the_dialog_refuses_a_shift_that_a_klein_bottle_cannot_have(page):
    klein = fields("K", 30, 20)
    assert page.refusal("rules.set_board", **klein | {"shift": "5"}) == "error.board.kleinShift"
    page.call("rules.set_board", **klein | {"shift": "1"})
    assert page.status["topology"]["joins"][0] == {"twisted": True, "shift": 1}


def sixth(x, y):
    return x - y, x


HEXAGONAL_MIRRORS = {
    "leftRight": (2, [lambda x, y: (y - x, y)]),
    "upDown": (2, [lambda x, y: (x - y, -y)]),
    "mirrors": (4, [lambda x, y: (y - x, y), lambda x, y: (x - y, -y)]),
    "diagonal": (2, [lambda x, y: (y, x)]),
    "halfTurn": (2, [lambda x, y: (-x, -y)]),
    "thirdTurn": (3, [lambda x, y: sixth(*sixth(x, y))]),
    "sixthTurn": (6, [sixth]),
    "twelvefold": (12, [sixth, lambda x, y: (y, x)]),
}


@pytest.mark.parametrize("kind", HEXAGONAL_MIRRORS)
def test_hexagonal_strokes_and_fills_stay_symmetric_as_they_run(page, kind):
    copies, mirrors = HEXAGONAL_MIRRORS[kind]

    def is_symmetric():
        points = moved(cells(page), -7, 3)
        return all({mirror(*cell) for cell in points} == points for mirror in mirrors)

    load(page, {(7, -3)}, "B2/S34H")
    symmetry = {"kind": kind, "box": wire(7, -3, 1, 1)}
    page.call("edit.draw", stroke=1, path=[["12", "-2"]], state=1, toggle=True, symmetry=symmetry)
    assert (len(cells(page)), is_symmetric()) == (copies + 1, True)
    page.call("selection.set", box=wire(7 - 70, -3 - 60, 141, 121))
    page.call("selection.fill", density=1, symmetry=kind)
    full = cells(page)
    assert full >= {(7 + x, y - 3) for x in range(-30, 31) for y in range(-30, 31)}
    assert life.Rect(7 - 70, -3 - 60, 141, 121).covers(pattern(page).bounds)
    page.call("selection.fill", density=0.3, symmetry=kind)
    assert len(cells(page)) / len(full) == pytest.approx(0.3, abs=0.08)
    page.call("time.advance", generations="3")
    assert is_symmetric()


@pytest.mark.parametrize(("rule", "kind"), [("B2/S34H", "quarterTurn"), ("B3/S23", "sixthTurn")])
def test_a_symmetry_of_the_other_grid_is_refused(page, rule, kind):
    load(page, GLIDER, rule)
    refusal = page.refusal("edit.fill", area=wire(0, 0, 9, 9), symmetry=kind)
    assert (refusal, cells(page)) == ("error.symmetry.otherGrid", GLIDER)


@pytest.mark.parametrize(("dx", "dt"), [("15", 0), ("\N{EN DASH}1e30", 0), ("0", -100)])
def test_typed_numbers_go_any_number_of_times_round_a_torus(page, dx, dt):
    load(page, GLIDER)
    page.call("rules.set_board", **fields("T", 20, 20))
    before = pattern(page)
    lift(page)
    typed = offset(page, str(dt), dx)
    land(page, typed["dx"])
    far = life.rewind(before, -dt).shift(int(typed["dx"]), 0)
    assert set(pattern(page)) == {((x + 10) % 20 - 10, (y + 10) % 20 - 10) for x, y in far}


@pytest.mark.parametrize("dx", [0, 20, -20, 40])
def test_whole_laps_lose_nothing_of_a_paste_that_is_wider_than_the_torus(page, dx):
    load(page, GLIDER, board="T20,20")
    before = pattern(page)
    page.call("clipboard.paste", data="#CXRLE Pos=-15,7\nx = 30, y = 1\no28bo!")
    assert land(page, dx)["notices"] == []
    assert set(pattern(page) - before) == {(5, 7), (-6, 7)}
