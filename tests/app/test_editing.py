"""The selection, the clipboard, fills and symmetric strokes."""

from base64 import b64decode

import pytest

import life
from life.editing.soup import soup
from life.editing.symmetry import SYMMETRIES, TURNS
from life.geometry import Rect
from life.tasks import finish
from tests.app.page import wire
from tests.app.samples import OPENING, TRILLION_BLOCKS

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BLOCK = {(10, 0), (11, 0), (10, 1), (11, 1)}


def load(page, cells, rule="B3/S23", board=""):
    page.load(life.write(life.World(life.Pattern(cells), life.Rule(rule), life.Topology(board))))


def pattern(page):
    return life.read(page.call("files.export", format="mc")["text"]).pattern


def cells(page):
    return set(pattern(page))


def moved(points, dx, dy):
    return {(x + dx, y + dy) for x, y in points}


@pytest.fixture
def selected(page):
    """A glider in a selection of 4 x 3, and a block outside it."""
    load(page, GLIDER | BLOCK)
    page.call("selection.set", box=wire(0, 0, 4, 3))
    return page


@pytest.mark.parametrize(
    ("op", "arguments", "expected"),
    [
        ("clear", {"outside": False}, BLOCK),
        ("clear", {"outside": True}, GLIDER),
        ("turn", {"how": "flipX"}, {(3 - x, y) for x, y in GLIDER} | BLOCK),
        ("turn", {"how": "flipY"}, {(x, 2 - y) for x, y in GLIDER} | BLOCK),
        ("turn", {"how": "rotateRight"}, {(2 - y, x) for x, y in GLIDER} | BLOCK),
        ("turn", {"how": "rotateLeft"}, {(y, 3 - x) for x, y in GLIDER} | BLOCK),
        ("invert", {"state": 1}, {(x, y) for x in range(4) for y in range(3)} - GLIDER | BLOCK),
        ("advance", {"generations": "8"}, moved(GLIDER, 2, 2) | BLOCK),
    ],
)
def test_a_change_to_the_selection_is_one_undo_step(selected, op, arguments, expected):
    selected.call(f"selection.{op}", **arguments)
    assert (cells(selected), selected.counts()[0]) == (expected, 0)
    selected.call("time.undo")
    assert cells(selected) == GLIDER | BLOCK
    assert selected.frame()["status"]["selection"] == wire(0, 0, 4, 3)


@pytest.mark.parametrize("size", [(3, 3), (4, 3), (3, 6), (8, 3)])
@pytest.mark.parametrize("turns", [["rotateRight"] * 4, ["rotateLeft", "rotateRight"]])
def test_turning_full_circle_changes_nothing(selected, size, turns):
    selected.call("selection.set", box=wire(0, 0, *size))
    for how in turns:
        selected.call("selection.turn", how=how)
    assert cells(selected) == GLIDER | BLOCK


def test_a_stepped_selection_grows_to_hold_its_cells(selected):
    selected.call("selection.advance", generations="8")
    assert selected.frame()["status"]["selection"] == wire(0, 0, 5, 5)
    selected.call("selection.shrink")
    assert selected.frame()["status"]["selection"] == wire(2, 2, 3, 3)


def test_cells_turned_off_the_board_are_counted(page):
    load(page, {(x, 0) for x in range(-2, 3)}, board="P5,3")
    page.call("selection.all")
    [notice] = page.call("selection.turn", how="rotateRight")["notices"]
    assert (notice["key"], notice["details"]["count"]) == ("notice.outside", "2")


def test_a_trillion_cells_can_be_edited(page):
    page.load(TRILLION_BLOCKS)
    whole = pattern(page)
    page.call("selection.all")
    for how in TURNS:
        page.call("selection.turn", how=how)
    page.call("selection.invert", state=1)
    assert page.counts()[1] == whole.bounds.area - whole.population
    page.call("time.undo")
    text = page.call("clipboard.copy", cut=True)
    assert page.counts()[1] == 0
    page.call("clipboard.paste", data=text)
    shown = page.call("clipboard.picture", area=wire(*whole.bounds), shrink=20)
    assert any(b64decode(shown["pixels"]))
    page.call("clipboard.land", dx="3", dy="-7", mode="or")
    assert pattern(page) == whole.shift(3, -7)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("or", moved(GLIDER, 8, -1) | BLOCK),
        ("xor", moved(GLIDER, 8, -1) ^ BLOCK),
        ("copy", moved(GLIDER, 8, -1)),
    ],
)
def test_paste_modes(selected, mode, expected):
    text = selected.call("clipboard.copy", cut=True)
    assert set(life.read(text).pattern) == GLIDER
    selected.call("clipboard.paste", data=text.replace("\n", "\r\n"))
    assert selected.status["floating"] == wire(0, 0, 4, 3), "the margin of the selection comes too"
    selected.call("clipboard.land", dx="8", dy="-1", mode=mode)
    assert cells(selected) == expected


def test_a_floating_pattern_is_turned_and_stepped_before_it_lands(selected):
    selected.call("clipboard.paste", data=b"#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!")
    selected.call("clipboard.turn", how="flipX")
    for _ in range(4):
        selected.call("clipboard.step")
    assert cells(selected) == GLIDER | BLOCK
    for dy in (20, 30):
        selected.call("clipboard.land", dx="0", dy=str(dy), mode="or", again=True)
    mirrored = {(2 - x, y) for x, y in GLIDER}
    assert cells(selected) - GLIDER - BLOCK == moved(mirrored, -1, 21) | moved(mirrored, -1, 31)


def test_a_lifted_selection_leaves_its_place_only_when_it_lands(selected):
    selected.call("clipboard.lift")
    selected.call("clipboard.drop")
    assert cells(selected) == GLIDER | BLOCK
    selected.call("clipboard.lift")
    selected.call("clipboard.land", dx="1", dy="0", mode="or")
    assert cells(selected) == moved(GLIDER, 1, 0) | BLOCK


@pytest.mark.parametrize(
    ("there", "pasted", "opens"),
    [
        ("3o!", "o!", False),
        ("3o!", "x = 1, y = 1, rule = HighLife\no!", False),
        ("3o!", "[[0,1],[1,0]]", True),
        ("3o!", "#rle=o!", True),
        ("x = 0, y = 0\n!", "o!", True),
        (None, "o!", True),
    ],
)
def test_a_paste_opens_when_it_has_nothing_to_join(page, there, pasted, opens):
    page.call("files.welcome", name="", first=True, data=OPENING)
    if there:
        page.load(there)
    page.call("time.advance", generations="2")
    taken = page.call("clipboard.paste", data=pasted.encode(), may_open=True)
    assert (taken["opened"] is not None, page.status["floating"] is None) == (opens, opens)


def test_a_paste_from_another_rule_says_so_and_keeps_its_live_cells(selected):
    taken = selected.call("clipboard.paste", data=b"x = 2, y = 1, rule = LifeHistory\nAB!")
    assert {notice["key"] for notice in taken["notices"]} >= {"notice.otherRule"}
    assert selected.status["floating"]["width"] == "1"


@pytest.mark.parametrize(("rule", "text"), [("B36/S23", "bo$2bo$3o!"), ("/2/3", "A$2B$2A!")])
def test_a_paste_that_names_no_rule_or_board_keeps_both(page, rule, text):
    load(page, set(), rule, "T20,10")
    assert page.call("clipboard.paste", data=text, may_open=True)["opened"]["notices"] == []
    assert (page.call("board.summary")["rule"], page.counts()) == (f"{rule}:T20,10", (0, 5))
    assert page.call("clipboard.paste", data=text, may_open=True)["notices"] == []


def test_a_move_takes_only_what_was_lifted(selected):
    selected.call("clipboard.lift")
    selected.call("selection.all")
    selected.call("clipboard.land", dx="0", dy="9", mode="or")
    assert cells(selected) == moved(GLIDER, 0, 9) | BLOCK


@pytest.mark.parametrize(
    ("op", "arguments", "expected"),
    [
        ("time.undo", {}, GLIDER | BLOCK),
        ("time.advance", {"generations": "4"}, moved(GLIDER, 1, 1) | BLOCK),
    ],
)
def test_a_change_to_the_board_calls_off_a_move(selected, op, arguments, expected):
    selected.call("clipboard.lift")
    selected.call(op, **arguments)
    assert selected.status["floating"] is None
    assert selected.refusal("clipboard.land", dx="0", dy="9", mode="or") == "error.cancelled"
    assert cells(selected) == expected


def test_a_paste_that_misses_the_board_is_refused(page):
    load(page, GLIDER, board="P8,8")
    page.call("clipboard.paste", data=b"3o!")
    assert page.refusal("clipboard.land", dx="50", dy="0", mode="or") == "error.paste.outside"


MIRRORS = {
    "none": [],
    "leftRight": [lambda x, y, n: (n - x, y)],
    "upDown": [lambda x, y, n: (x, n - y)],
    "mirrors": [lambda x, y, n: (n - x, y), lambda x, y, n: (x, n - y)],
    "diagonal": [lambda x, y, n: (y, x)],
    "halfTurn": [lambda x, y, n: (n - x, n - y)],
    "quarterTurn": [lambda x, y, n: (n - y, x)],
    "eightfold": [lambda x, y, n: (y, x), lambda x, y, n: (n - x, y)],
}


@pytest.mark.parametrize("side", [200, 201])
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_has_its_density_and_its_symmetry(symmetry, side):
    area = Rect(-7, 5, side, side)
    assert finish(soup(area, 1, symmetry)).population == area.area
    points = moved(finish(soup(area, 0.3, symmetry)), 7, -5)
    assert len(points) / area.area == pytest.approx(0.3, abs=0.04)
    for mirror in MIRRORS[symmetry]:
        assert {mirror(x, y, side - 1) for x, y in points} == points


def test_a_fill_says_when_it_cannot_cover_the_selection(selected):
    [notice] = selected.call("selection.fill", density=1, symmetry="quarterTurn")["notices"]
    assert (notice["key"], selected.counts()[1]) == ("notice.squareFill", 9 + 4)
    selected.call("selection.set", box=wire(0, 0, 10**6, 10**6))
    assert selected.refusal("selection.fill", density=1, symmetry="none") == "error.fill.tooLarge"


def test_a_stroke_is_repeated_in_its_symmetry(page):
    symmetry = {"kind": "quarterTurn", "box": wire(0, 0, 1, 1)}
    page.call("edit.draw", stroke=1, path=[["3", "1"]], state=1, toggle=True, symmetry=symmetry)
    assert cells(page) == {(3, 1), (-1, 3), (-3, -1), (1, -3)}
