"""Several boards in one workspace, and two of them compared."""

from base64 import b64decode

import pytest

import life
from life import limits
from life.analysis.difference import between
from tests.app.page import left, wire

GLIDER, BLINKER = "bo$2bo$3o!", "3o!"
AREA = {"area": wire(-2, -2, 12, 12), "shrink": 0}


def keys(page):
    return [layer["key"] for layer in page.status["layers"]]


def world(page):
    return life.read(page.call("files.export", format="mc")["text"])


def draw(page, *path):
    page.call("edit.draw", stroke=hash(path) % 1000, path=path, state=1, toggle=False)


def other(page):
    """As the frames bring it, once it has caught up."""
    while True:
        frame = page.call("frame", **AREA, queries={"layers.other": AREA})
        if not page.status["comparison"]["isBehind"]:
            return frame["answers"]["layers.other"]


@pytest.fixture
def pair(page):
    """A glider, and its duplicate in front."""
    page.call("storage.watch")
    page.load(f"#CXRLE Pos=0,0\nx = 3, y = 3\n{GLIDER}", first=True)
    page.call("layers.duplicate")
    return page


def test_each_board_has_its_own_rule_undo_and_timeline(pair):
    first, second = keys(pair)
    assert pair.status["canUndo"] is False
    pair.call("rules.set_rule", notation="HighLife")
    pair.call("time.advance", generations="8")
    pair.call("layers.switch", key=first)
    assert (pair.counts(), pair.status["rule"]["name"]) == ((0, 5), "B3/S23")
    assert pair.status["canUndo"] is False
    pair.call("layers.switch", key=second)
    pair.call("time.go", to="-1")
    assert (pair.counts(), pair.status["rule"]["name"]) == ((7, 5), "B36/S23")
    for _ in range(3):
        pair.call("time.undo")
    assert (pair.counts(), pair.status["rule"]["name"]) == ((0, 5), "B3/S23")


def test_a_closed_board_is_saved_and_reopens_with_its_undo(pair):
    draw(pair, (8, 8))
    edited = pair.status["document"]
    pair.call("layers.close", key=keys(pair)[1])
    pair.call("storage.save")
    assert (pair.status["layers"], pair.counts()) == ([], (0, 5))
    assert pair.shelf[edited]["facts"]["population"] == "6"
    assert [*pair.shelf][-1] == pair.status["document"], "the next visit opens the last saved"
    pair.call("layers.reopen")
    assert pair.counts() == (0, 6)
    pair.call("time.undo")
    assert pair.counts() == (0, 5)


def close_the_board_that_ran_beside(page):
    page.call("layers.compare", key=keys(page)[0])
    other(page)
    page.call("time.advance", generations="4")
    other(page)
    page.call("storage.save")
    page.call("layers.close", key=keys(page)[0])


def open_an_earlier_board(page):
    page.call("storage.save")
    earlier = page.shelf[page.status["document"]]
    page.load(BLINKER)
    page.call("storage.save")
    page.open_saved(earlier)


def follow_a_link(page):
    page.load(f"#rle={BLINKER}", is_address=True)


@pytest.mark.parametrize(
    "deed", [close_the_board_that_ran_beside, open_an_earlier_board, follow_a_link]
)
def test_the_next_visit_starts_on_the_front_and_so_finds_the_others(pair, deed):
    deed(pair)
    pair.call("storage.save")
    last = [*pair.shelf.values()][-1]
    assert (last["id"], last["origin"]) == (pair.status["document"], "opened")


def test_a_duplicate_of_work_is_kept_as_long_as_work_is(pair):
    draw(pair, (8, 8))
    pair.call("layers.duplicate")
    pair.call("storage.save")
    assert pair.shelf[pair.status["document"]]["origin"] == "edited"


def test_there_is_a_limit_that_says_so(pair):
    while len(keys(pair)) < limits.OPEN_BOARDS:
        pair.call("layers.add")
    assert {pair.refusal(f"layers.{op}") for op in ("add", "duplicate")} == {"error.layers.full"}


def test_two_boards_never_save_under_one_id(pair):
    first, second = keys(pair)
    pair.call("storage.save")
    shown = pair.shelf[pair.status["layers"][0]["document"]]
    pair.open_saved(shown)
    assert (pair.status["document"], len(keys(pair))) == (shown["id"], 2)
    pair.load(BLINKER)  # The first can still undo to it.
    pair.call("layers.switch", key=second)
    pair.open_saved(shown)
    assert pair.status["document"] != shown["id"]
    pair.call("layers.switch", key=first)
    pair.call("time.undo")
    assert pair.status["document"] == shown["id"]


def test_a_copy_floats_over_to_another_board_but_a_move_is_called_off(pair):
    first, second = keys(pair)
    pair.call("selection.all")
    pair.call("clipboard.lift")
    pair.call("layers.switch", key=first)
    assert pair.status["floating"] is None
    pair.call("selection.all")
    pair.call("clipboard.lift", copies=True)
    pair.call("layers.switch", key=second)
    pair.call("clipboard.land", dx="10", dy="0", mode="or")
    assert pair.counts() == (0, 10)


def test_a_linked_board_follows_along_its_own_edits_and_stays_where_it_was_left(pair):
    first, second = keys(pair)
    pair.call("time.advance", generations="4")
    draw(pair, (20, 0), (22, 0))
    pair.call("layers.switch", key=first)
    pair.call("layers.compare", key=second)
    for generation, population in (0, 5), (6, 8), (3, 5), (2**40, 8), (5, 8):
        pair.call("time.go", to=str(generation))
        seen = other(pair)
        assert (int(seen["generation"]), int(seen["population"])) == (generation, population)
    pair.call("layers.compare", key=None)
    pair.call("storage.save")
    assert pair.shelf[pair.status["layers"][1]["document"]]["facts"]["generation"] == "5"
    pair.call("layers.switch", key=second)
    assert pair.counts() == (5, 8)
    pair.call("time.undo")
    assert pair.counts() == (4, 8)


@pytest.mark.parametrize(
    "look",
    [
        lambda page, key: page.call("layers.compare", key=key, is_difference=True),
        lambda page, key: page.call("layers.compare", key=key, links_time=False),
        lambda page, _: page.load(f"#CXRLE Gen=7\nx = 3, y = 1\n{BLINKER}"),
    ],
)
def test_a_board_that_was_only_looked_at_keeps_its_generation(pair, look):
    first, second = keys(pair)
    pair.call("time.advance", generations="30")
    pair.call("layers.switch", key=first)
    pair.call("layers.compare", key=second)
    assert other(pair)["generation"] == "0"
    look(pair, second)
    other(pair)
    pair.call("layers.compare", key=None)
    pair.call("layers.switch", key=second)
    assert pair.counts() == (30, 5)


def test_a_linked_board_keeps_its_run_when_a_third_comes_to_the_front(pair):
    pair.call("layers.duplicate")
    first, second, _ = keys(pair)
    pair.call("layers.compare", key=second)
    other(pair)
    pair.call("time.advance", generations="30")
    other(pair)
    pair.call("layers.switch", key=first)
    assert other(pair)["generation"] == "0"
    pair.call("layers.compare", key=None)
    pair.call("layers.switch", key=second)
    assert pair.counts() == (30, 5)


def test_an_unlinked_board_stands_still_and_its_picture_comes_once(pair):
    pair.call("layers.compare", key=keys(pair)[0], links_time=False)
    picture = other(pair)["picture"]
    assert sum(b64decode(picture["pixels"])) == 5
    pair.call("time.advance", generations="9")
    assert (other(pair)["generation"], other(pair)["picture"]) == ("0", None)


def test_the_difference_marks_each_cell_and_why_still_sees_the_board(pair):
    draw(pair, (5, 5))
    pair.call("edit.draw", stroke=1, path=[(1, 0)], state=0, toggle=False)
    pair.call("layers.compare", key=keys(pair)[0], is_difference=True)
    pair.call("frame", **AREA)
    dots = {(at % 12 - 2, at // 12 - 2): dot for at, dot in enumerate(pair.pixels) if dot}
    assert dots == {(1, 0): 4, (2, 1): 1, (0, 2): 1, (1, 2): 1, (2, 2): 1, (5, 5): 3}
    assert other(pair)["differing"] == "2"
    why = pair.call("why.cell", x="5", y="5")
    pair.call("layers.compare", key=None)
    assert pair.call("why.cell", x="5", y="5") == why


def test_states_are_compared_where_they_mean_the_same():
    def differing(*texts):
        return set(between(*(life.read(f"x = 3, y = 1, rule = {it}") for it in texts)).cells)

    assert len(differing("/2/3\nABA!", "/2/3\nAAA!")) == 1
    assert differing("LifeHistory\nABC!", "Life\nobo!") == set()


def parting(page):
    page.call("layers.compare", key=keys(page)[0], is_difference=True)
    return page.call("layers.parting", to_the_spread=True)


def test_duplicates_never_part_until_one_is_edited_however_late(pair):
    assert (parting(pair)["parts"], parting(pair)["staysAlike"]) == (None, True)
    pair.call("time.advance", generations="1e9")
    draw(pair, (7, 3))
    found = parting(pair)
    assert found["parts"] == {"generation": "1000000000", "box": wire(7, 3, 1, 1)}
    assert (found["spreads"], found["staysAlike"], found["until"]) == (None, True, "1000000001")


def test_a_block_in_the_way_first_matters_when_the_glider_comes(pair):
    draw(pair, (10, 10), (11, 10), (11, 11), (10, 11))
    alone, blocked = life.read(f"#CXRLE Pos=0,0\nx = 3, y = 3\n{GLIDER}"), world(pair)
    block = blocked.pattern ^ alone.pattern
    expected = next(
        time
        for time in range(99)
        if (life.advance(alone, time).pattern ^ life.advance(blocked, time).pattern) - block
    )
    found = parting(pair)
    assert (found["parts"]["generation"], found["spreads"]["generation"]) == ("0", str(expected))


def test_two_rules_part_at_the_first_birth_by_six(page):
    page.load("b2o$2o$bo!")
    start = world(page)
    page.call("layers.duplicate")
    page.call("rules.set_rule", notation="HighLife")
    high = world(page)
    expected = next(
        t for t in range(99) if life.advance(start, t).pattern != life.advance(high, t).pattern
    )
    assert int(parting(page)["parts"]["generation"]) == expected > 0


def test_a_script_changes_adds_closes_and_orders_boards(pair):
    first, _ = keys(pair)
    pair.call("script.board")
    later, blinker = life.advance(world(pair), 4), life.read(BLINKER)
    boards = [left(blinker, blinker, given_as=None), left(later, given_as=0)]
    assert pair.call("script.finish", boards=boards, front=0) is True
    assert (keys(pair)[1:], pair.counts(), pair.status["canReopen"]) == ([first], (0, 3), True)
    pair.call("layers.switch", key=first)
    assert pair.counts() == (4, 5)
    pair.call("time.undo")
    assert pair.counts() == (0, 5)


def test_a_script_never_saves_over_a_board_made_by_hand(pair):
    draw(pair, (8, 8))
    by_hand, blinker = pair.status["document"], life.read(BLINKER)
    for boards in [left(blinker), left(given_as=1)], [left(), left(blinker, given_as=1)]:
        pair.call("script.board")
        pair.call("script.finish", boards=boards, front=0)
    pair.call("storage.save")
    assert pair.shelf[by_hand]["facts"]["population"] == "6"


def test_a_look_at_another_board_does_not_send_a_scripts_result_away(pair):
    blinker = life.read(BLINKER)
    pair.call("script.board")
    pair.call("layers.switch", key=keys(pair)[0])
    pair.call("script.preview", world=life.write(blinker, "mc"))
    assert pair.status["population"] == "5"
    assert pair.call("script.finish", boards=[left(), left(blinker, given_as=1)], front=1) is True
    assert pair.counts() == (0, 3)


def test_a_script_that_changes_every_board_leaves_the_same_two_compared(pair):
    pair.call("layers.duplicate")
    first, second, _ = keys(pair)
    pair.call("layers.switch", key=first)
    pair.call("layers.compare", key=second)
    pair.call("script.board")
    pair.call("script.finish", boards=[left(BLINKER, given_as=at) for at in range(3)], front=0)
    assert pair.status["comparison"]["other"] == second


@pytest.mark.parametrize(("places", "front"), [([0, 0], 0), ([2], 0), ([-1], 0), ([0], 1), ([], 0)])
def test_layers_that_make_no_sense_change_nothing(pair, places, front):
    before = pair.status["layers"]
    pair.call("script.board")
    boards = [left(given_as=at) for at in places]
    assert pair.refusal("script.finish", boards=boards, front=front) == "error.script.layersDamaged"
    pair.call("script.abandon")
    assert pair.status["layers"] == before
