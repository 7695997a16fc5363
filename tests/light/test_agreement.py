"""First light, lowered and run in MicroPython, beside the real session."""

import random
from base64 import b64decode
from urllib.parse import quote

import pytest

import life
from life.formats import link
from life.formats.draft import LinkView
from life.rules import names
from life.tasks import finish
from tests.app.page import Page
from tests.app.samples import GLIDER, GUN, OPENING, TRILLION_BLOCKS, board, soup
from tests.engines.worlds import WIDE_RULES
from tests.storage.samples import LINKS, shelf

SAME = ["generation", "population", "live", "startGeneration", "name", "rule", "topology"]
SAME += ["canUndo", "canRedo", "notes", "carried"]
SOUP = soup(24).partition("\n")[2]
MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
RULES = [
    "B3/S23",
    "B36/S23",
    "B2n3/S23-q",
    "B2/S34H",
    "B2o3m/S2-p4H",
    "B13/S012V",
    "B03/S23",
    "AntiLife",
    "W30",
    MAP,
]
BOARDS = ["P30,26", "T24,25", "T30+5,26", "K26*,30", "C28,26", "S27", "T1000,1000", "T0,200"]


def packed(source, view=None):
    world = life.read(source) if isinstance(source, str) else source
    return "#" + finish(link.write(world, view))


def repeated(pattern):
    """So often that its link holds macrocell."""
    for level in range(10, 17):
        pattern |= pattern.shift(2**level, 0)
    return life.World(pattern)


TOUR = f"""{GLIDER}
[[ AUTOSTART GRID TRACK 1/8 0 LABELTRACK -1/4 .5 LABELT 2 30 1 LABEL 0 -2.5 8 "Привет\\n🛸 ## 1" ]]
[[ ARROW 0 0 3 3 -2 FIXED ZOOM 9 GPS 5 "One" T 6 X 2 STEP 2 PAUSE 1 "Two" LOOP 9 ]]"""
PLAYING = {
    "opening": OPENING,
    "view": packed(f"#CXRLE Pos=-{2**70},5 Gen={2**65}\n{GUN}", LinkView(-(2**74), 80, 900, True)),
    "empty": "#rle=!",
    "bare": f"#rle={GLIDER}",
    "plays": packed(GLIDER) + "&play=1",
    "plays by hand": f"#rle={GLIDER}&play=1",
    "named": f"#name={quote('Планер 🛸 <b>')}&rule=Day%20&%20Night&rle={SOUP.replace(chr(10), '')}",
    "header": "#rle=" + quote(f"#N 🛸 Gun\n#C More\n{GUN.partition(chr(10))[2]}"),
    "old spelling": f"#rle={GLIDER}&rule=23/36:t8,8",
    "folded": packed(GUN)[:30] + "\n " + packed(GUN)[30:] + ". See?",
    "notes": packed(TOUR),
    "long runs": "#rle=150o$120b3o!",
    **{rule[:12]: packed(board(rule, SOUP)) for rule in RULES},
    **{shape: packed(f"x = 24, y = 24, rule = B3/S23:{shape}\n{SOUP}") for shape in BOARDS},
}
STILL = {
    "vast": packed(TRILLION_BLOCKS),
    "generations": packed(board("345/2/4", "A2B$.CA!")),
    "history": packed(board("LifeHistory", "ABC$DEF!")),
    "super": packed(board("B2o/S2m34HSuper", "AGM$XpAF!")),
    "hexagonal map": packed(board("MAPFgFoF2gXgH5oF4B+gH4A6AHistory", "ABC!")),
    "investigator": "#rle=ABT!&rule=StateInvestigator",
    "larger": packed(board("Bosco", SOUP)),
    "wires": packed(board("WireWorld", "AB3C!")),
    "ant": packed(board("Langtons-Ant", "AB!")),
    "pastes": packed(f"{GLIDER}\n[[ PASTET 2 PASTE 3o! 9 9 ]]"),
    "wide": "#rle=3o1000b3o1000$o!",
    "in many blocks": "#rle=" + "3o5000b" * 4 + "5000$9000o!",
    "runs in bulk": packed(board("345/2/4", "A2.3B.C9A" * 20 + "12BA$" + "C2A." * 40 + "B!")),
    "nodes in bulk": packed(repeated(life.read(soup(128)).pattern)),
}
RELEASED = {name: f"#{it}" for name, it in LINKS.items() if link.fragment_in(f"#{it}")}


def assert_same(first_light, page):
    bounds = page.call("board.bounds")
    assert first_light.call("board.bounds") == bounds
    x, y, width, height = map(int, (bounds["cells"] or dict.fromkeys("xywh", 0)).values())
    close = (x - 3, y - 3, min(width, 90) + 6, min(height, 90) + 6, 0)
    far = (x - 9, y - 9, width + 18, height + 18, max(2, width.bit_length() - 5))
    for area in (close, far):
        assert first_light.frame(*area)["view"] == page.frame(*area)["view"]
        assert first_light.pixels == page.pixels
    assert {it: first_light.status[it] for it in SAME} == {it: page.status[it] for it in SAME}
    assert first_light.status.keys() == page.status.keys()


def both_on(first_light, address):
    page = Page()
    shown, opened = first_light.show(address), page.load(address, first=True)
    assert shown == {it: opened[it] for it in shown}
    return page


@pytest.mark.parametrize("name", PLAYING)
def test_a_link_is_read_and_stepped_alike(first_light, name):
    page = both_on(first_light, PLAYING[name])
    assert_same(first_light, page)
    for count in ("1", "2^0", "19"):
        for each in (first_light, page):
            each.call("time.advance", generations=count)
        assert_same(first_light, page)


@pytest.mark.parametrize("name", STILL)
def test_any_other_link_shows_still(first_light, name):
    page = both_on(first_light, STILL[name])
    assert "TooMuchError" in first_light.reply("time.advance", generations="1")["error"]
    assert_same(first_light, page)
    first_light.show(STILL[name])
    first_light.call("play")
    assert first_light.frame(0, 0, 1, 1)["isStuck"]
    assert first_light.changes == [["play", {}]]


def test_nothing_overtakes_a_change_that_has_to_wait(first_light):
    first_light.show(packed(GLIDER))
    first_light.call("play")
    assert "TooMuchError" in first_light.reply("selection.all")["error"]
    assert "TooMuchError" in first_light.reply("time.advance", generations="1")["error"]
    first_light.frame(0, 0, 3, 3)
    assert (first_light.status["generation"], sum(first_light.pixels)) == ("0", 5)


@pytest.mark.parametrize("name", RELEASED)
def test_a_link_of_the_release(first_light, name):
    assert_same(first_light, both_on(first_light, RELEASED[name]))


@pytest.mark.parametrize("key", shelf("board-cards"))
def test_a_stored_board_of_the_release(first_light, key):
    name = shelf("board-cards")[key]["name"]
    data, page = b64decode(shelf("board-cells")[key]["$ArrayBuffer"]), Page()
    first_light.show(data, name)
    page.call("storage.open", data=data, name=name, origin="opened", resumes=None, first=True)
    assert_same(first_light, page)


def test_every_named_rule_and_wide_neighbourhood_is_read_alike(first_light):
    for name in (*names.NAMED_RULES, *WIDE_RULES, "r5b34t45s34t58", "r2b000008s03ff00"):
        address = f"#rle=o!&rule={quote(name)}"
        page = both_on(first_light, address)
        assert first_light.status["rule"] == page.status["rule"]


@pytest.mark.parametrize(
    "address",
    ["#b1=abc", "#b9=abc", "#rle=0o!", "#rle=o!&rule=Mine", "#rle=o!&x=1", packed(GUN)[:-1]],
)
def test_a_faulty_link_is_left_for_the_real_session_to_explain(first_light, address):
    assert "LifeError" in first_light.reply("show", data=address, name="", changes=[])["error"]


@pytest.mark.parametrize("seed", range(8))
def test_its_changes_bring_the_real_session_to_the_same_board(first_light, seed):
    chance = random.Random(seed)
    address = packed(board(chance.choice(["B3/S23", "B36/S23:T30,30"]), SOUP))
    page, gesture = both_on(first_light, address), 1
    first_light.call("speed", steps_per_second=10**6, power=1)
    deeds = ["play", "frame", "step", "draw", "draw", "draw", "lift", "edit.retract"]
    deeds += ["time.reset", "time.undo", "time.undo", "time.redo", "edit.clear"]
    for deed in chance.choices(deeds, k=40):
        given = len(first_light.changes)
        if deed == "frame":
            first_light.frame(0, 0, 1, 1)
        elif deed == "step":
            first_light.call("time.advance", generations="1", gesture=chance.choice([None, 999]))
        elif deed == "draw":
            path = [[str(chance.randrange(-16, 16)) for _ in "xy"] for _ in range(2)]
            state, toggle = chance.randrange(2), chance.random() < 0.7
            first_light.call("edit.draw", stroke=gesture, path=path, state=state, toggle=toggle)
        elif deed == "lift":
            gesture += 1
        else:
            first_light.call(deed, **({"stroke": gesture} if deed == "edit.retract" else {}))
        for op, parameters in first_light.changes[given:]:
            page.call(op, **parameters)
        assert {it: first_light.status[it] for it in SAME} == {it: page.status[it] for it in SAME}
    for each in (first_light, page):
        each.call("pause")
    assert_same(first_light, page)
    first_light.show(address, changes=first_light.changes)  # As after a reload.
    page.call("redraw")
    assert_same(first_light, page)


def test_a_tour_stops_loops_and_goes_back_alike(first_light):
    page, seen = both_on(first_light, packed(TOUR)), []
    for op, parameters in [("play", {}), *[("frame", {})] * 2] * 2 + [("time.go", {"to": "3"})]:
        first_light.call("speed", steps_per_second=60, power=0, times=4)
        first_light.frame(0, 0, 1, 1) if op == "frame" else first_light.call(op, **parameters)
        seen.append(int(first_light.status["generation"]))
    first_light.call("time.go", to="-9", at_most=True)
    first_light.call("time.undo")
    assert seen == [0, 4, 6, 6, 0, 4, 3]
    for op, parameters in first_light.changes:
        page.call(op, **parameters)
    assert_same(first_light, page)


def test_a_handwritten_script_is_left_for_the_real_session(first_light):
    address = "#rle=" + quote("o! [[ PASTE 3o! 5 5 ]]")
    assert "TooMuch" in first_light.reply("show", data=address, name="", changes=[])["error"]


def test_a_stroke_keeps_its_ink_while_the_board_is_stepped(first_light):
    first_light.show("#rle=!")
    for path in ([[0, 0], [1, 0], [1, 1], [0, 1]], [[0, 1], [0, 3]]):
        first_light.call("time.advance", generations="1")
        first_light.call("edit.draw", stroke=1, path=path, state=1, toggle=True)
    assert first_light.status["population"] == "6"
