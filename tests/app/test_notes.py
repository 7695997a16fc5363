"""Notes as the page makes, plays and moves them."""

import pytest

import life
from life import limits
from tests.app.page import Page, fields, wire
from tests.app.samples import GLIDER, GUN

VIEW = {"middle": (4, 5), "zoom": 12, "screen": (100, 100)}


@pytest.fixture
def page():
    page = Page()
    page.call("board.set_engine", name="python")
    page.call("storage.watch")
    page.load(GLIDER)
    return page


def label(page, text, x=1, y=-2):
    page.call("notes.add", points=[(x, y)], zoom=16, text=text)


def marks(page):
    """Each one's text and its first point now."""
    now = int(page.status["generation"])
    return [
        (mark["text"], *(round(at + by * now, 3) for at, by in zip(*course, strict=True)))
        for mark in (page.status["notes"] or {"marks": []})["marks"]
        for course in [(mark["points"][0], mark["speed"])]
    ]


def stops(page):
    notes = page.status["notes"]
    return [
        (it["generation"], it["caption"], notes["views"][it["view"]]["x"]) for it in notes["stops"]
    ]


def played(page, frames, step=1):
    """The generations that are shown."""
    seen = []
    page.call("play")
    for _ in range(frames):
        page.call("speed", steps_per_second=60, power=0, times=step)
        page.frame()
        while page.is_busy:
            page.session.work()
        seen.append(page.counts()[0])
    page.frame()
    return seen


def test_each_change_is_one_undo_step_and_reset_keeps_it(page):
    page.call("time.advance", generations="4")
    label(page, "One")
    page.call("notes.add", points=[(0, 0), (3, 3)], zoom=16, text=None)
    page.call("notes.retype", mark=0, text='Two "words" # <b>')
    page.call("notes.move", mark=0, points=[(7, 7.5)])
    page.call("notes.remove", mark=1)
    page.call("time.reset")
    seen = []
    for _ in range(7):
        seen.append(marks(page))
        page.call("time.undo")
    moved, retyped, arrow = ('Two "words" # <b>', 7, 7.5), ('Two "words" # <b>', 1, -2), ("", 0, 0)
    one = ("One", 1, -2)
    assert seen == [[moved], [moved], [moved, arrow], [retyped, arrow], [one, arrow], [one], []]


def test_a_label_travels_with_the_nearest_ship_and_keeps_its_course_in_a_range(page):
    page.load("bo$2bo$3o5$7b2o$7b2o20$30b3o$30bo$31bo!")
    page.call("time.advance", generations="2")
    label(page, "Glider", 6, 4)
    page.call("notes.follow", mark=0, travels=True)
    page.call("notes.time", mark=0, first="6", last="1e2")
    page.call("time.advance", generations="8")
    assert marks(page) == [("Glider", 8, 6)]
    assert [page.status["notes"]["marks"][0][end] for end in ("first", "last")] == [6, 100]
    page.call("notes.follow", mark=0, travels=False)
    page.call("time.advance", generations="8")
    assert marks(page) == [("Glider", 8, 6)]


@pytest.mark.parametrize(("pattern", "first"), [(GLIDER, 0), (GUN, 61)])
def test_a_label_shows_from_the_start_only_if_its_ship_was_there(page, pattern, first):
    page.load(pattern)
    page.call("time.advance", generations="61")
    label(page, "Glider", 34, 20)
    page.call("notes.follow", mark=0, travels=True)
    [mark] = page.status["notes"]["marks"]
    assert (mark["first"], mark["speed"], marks(page)) == (first, [0.25] * 2, [("Glider", 34, 20)])


def test_what_cannot_be_done_is_refused_and_changes_nothing(page):
    label(page, "Far", 500, 500)
    before = page.status["notes"]
    assert page.refusal("notes.follow", mark=0, travels=True) == "error.notes.noShip"
    assert page.refusal("notes.time", mark=0, first="9", last="3") == "error.notes.range"
    assert page.refusal("notes.time", mark=0, first="x", last="") == "error.generation.syntax"
    assert page.refusal("notes.move", mark=0, points=[(2**50, 0)]) == "error.limit.noteReach"
    long = "a" * (limits.NOTE_LETTERS + 1)
    assert page.refusal("notes.retype", mark=0, text=long) == "error.limit.noteLetters"
    page.frame()
    assert page.status["notes"] == before


def test_editing_one_note_leaves_the_others_and_unknown_commands_as_they_were(page):
    script = 'COLOR LABEL Red LABELSIZE 30 LABELT 0 9 2 LABEL 0 0 4 "#G" THEME 6 LABEL 1 1 4 "b"'
    page.load(f"{GLIDER}\n[[ {script} ]]")
    page.call("notes.time", mark=1, first="", last="")
    label(page, "c")
    assert page.call("board.about")["comments"].splitlines() == [
        '[[ COLOR LABEL Red LABELT 0 9 2 LABELSIZE 30 LABEL 0 0 4 "#G" THEME 6'
        ' LABELT ALL LABEL 1 1 4 "b" ]]',
        '[[ LABELZOOMRANGE 2 1024 LABELSIZE 15 FIXED LABEL 1 -2 16 FIXED "c" ]]',
    ]


@pytest.mark.parametrize("text", ["Label", None])
@pytest.mark.parametrize("zoom", [23, 5, 1 / 16])
def test_a_note_shows_in_its_view_on_a_phone_and_on_a_monitor(page, text, zoom):
    page.call("notes.add", points=[(0, 0)] * (1 if text else 2), zoom=zoom, text=text)
    furthest, nearest = page.status["notes"]["marks"][0]["zooms"]
    assert furthest < zoom * 375 / 2560 < zoom * 2560 / 375 < nearest


def test_stops_keep_their_order_whenever_they_are_made_and_survive_a_file(page):
    for generation, caption in (20, "Last"), (0, "First"), (8, "Middle"), (8, "Again"):
        page.call("time.go", to=str(generation))
        page.call("notes.add_stop", caption=caption, framing=VIEW | {"middle": (generation, 0)})
    page.call("notes.change_stop", view=2, caption="Closer", framing=VIEW | {"screen": (900, 1)})
    tour = [(0, "First", 0), (8, "Middle", 8), (8, "Closer", 4), (20, "Last", 20)]
    assert (stops(page), page.status["notes"]["screen"]) == (tour, [900, 360])
    page.call("time.reset")
    page.load(page.call("files.export", format="rle")["text"])
    assert stops(page) == tour
    page.call("notes.remove_stop", view=1)
    page.call("notes.remove_stop", view=0)
    assert stops(page) == tour[2:]
    assert page.call("graph.points")["stops"] == [0.4, 1]


def test_play_pauses_at_each_stop_at_any_speed_and_steps_do_not(page):
    page.load(f'{GLIDER}\n[[ T 5 "Here" STOP 12 ]]')
    assert played(page, 3, step=4) == [4, 5, 5]
    assert not page.status["isPlaying"]
    assert played(page, 2, step=1000) == [12, 12]
    page.call("time.reset")
    assert page.call("time.advance", generations="20")["generation"] == "20"


def test_a_loop_goes_round_with_its_pastes_but_never_over_an_edit(page):
    page.load("2o$2o!\n[[ LOOP 3 PASTET 2 PASTE 3o! 9 9 ]]")
    assert played(page, 5) == [1, 2, 0, 1, 2]
    page.call("pause")
    page.call("time.go", to="1")
    assert page.counts() == (1, 4)
    page.call("time.go", to="2")
    assert page.counts() == (2, 7)
    page.call("edit.draw", stroke=1, path=[(2, 0)], state=1, toggle=False)
    assert played(page, 3) == [3, 4, 5]


def test_notes_move_and_turn_with_a_selection(page):
    label(page, "Mine")
    label(page, "Other", 40, 40)
    page.call("notes.follow", mark=0, travels=True)
    page.call("notes.add_stop", caption="Look", framing=VIEW | {"middle": (1, 1)})
    page.call("selection.set", box=wire(0, -2, 3, 5))
    page.call("clipboard.lift")
    assert [mark["text"] for mark in page.status["carried"]] == ["Mine"]
    page.call("clipboard.turn", how="flipY")
    page.call("clipboard.land", dx="10", dy="0", mode="or")
    assert (marks(page), stops(page)) == ([("Mine", 11, 2), ("Other", 40, 40)], [(0, "Look", 11)])
    page.call("selection.turn", how="flipX")
    page.call("time.advance", generations="4")
    assert marks(page)[0] == ("Mine", 10, 1)
    cells = life.read(page.call("files.export", format="rle")["text"]).pattern
    assert cells.bounds[:2] == (9, -3)


def test_cut_and_paste_carry_notes_to_another_generation(page):
    label(page, "Mine")
    page.call("notes.follow", mark=0, travels=True)
    page.call("time.advance", generations="4")
    page.call("selection.all")
    text = page.call("clipboard.copy", cut=True)
    assert marks(page) == []
    page.call("time.advance", generations="100")
    page.call("clipboard.paste", data=text)
    page.call("clipboard.land", dx="0", dy="0", mode="or", again=True)
    page.call("clipboard.land", dx="20", dy="0", mode="or")
    page.call("time.advance", generations="4")
    assert marks(page) == [("Mine", 3, 0), ("Mine", 23, 0)]


def test_a_post_among_other_cells_says_that_its_later_pastes_stay_behind(page):
    def paste(text):
        pasted = page.call("clipboard.paste", data=text, may_open=True)
        return bool(pasted["opened"]), [notice["key"] for notice in pasted["notices"]]

    assert paste("3o! [[ PASTE 2o! 9 9 ]]") == (False, [])
    assert paste("3o! [[ PASTET 5 PASTE 2o! 9 9 ]]") == (False, ["notice.pastesLeft"])
    assert paste("x = 0, y = 0\n!\n[[ PASTET 5 PASTE 2o! 9 9 ]]") == (True, [])


def test_a_note_is_not_pasted_out_of_reach(page):
    page.call("clipboard.paste", data='o! [[ LABEL 0 0 4 "a" ]]')
    far = {"dx": str(2**60), "dy": "0", "mode": "or"}
    assert page.refusal("clipboard.land", **far) == "error.limit.noteReach"


def test_fit_takes_in_the_notes_that_are_near(page):
    label(page, "Near", 1, -9)
    label(page, "Far", 500, 0)
    assert page.call("board.bounds")["marked"] == wire(-1, -11, 5, 14)


def test_a_saved_board_has_its_notes_even_with_no_cells(page):
    page.call("edit.clear")
    label(page, "Only words")
    page.call("storage.save")
    again = Page()
    again.open_saved([*page.shelf.values()][-1])
    assert marks(again) == [("Only words", 1, -2)]


def test_notes_follow_cells_that_are_brought_to_a_new_board(page):
    page.load(f'#CXRLE Pos=100,100\nx = 3, y = 3\n{GLIDER}\n[[ LABEL 101 98 8 "Mine" ]]')
    page.call("rules.set_board", **fields("T", 20, 20))
    assert marks(page) == [("Mine", 0, -3)]


@pytest.mark.parametrize(("outside", "left"), [(False, "Other"), (True, "Mine")])
def test_delete_takes_the_notes_that_show_with_the_cells(page, outside, left):
    for text, x in ("Later", 1), ("Far and later", 40), ("Mine", 1), ("Other", 40):
        label(page, text, x)
    for mark in 0, 1:
        page.call("notes.time", mark=mark, first="5", last="")
    page.call("selection.set", box=wire(0, -2, 3, 5))
    page.call("selection.clear", outside=outside)
    assert [text for text, _, _ in marks(page)] == ["Later", "Far and later", left]


def test_a_label_that_is_moved_without_cells_is_no_edit_of_the_run(page):
    label(page, "Mine", 1, -9)
    page.call("time.advance", generations="4")
    page.call("selection.set", box=wire(0, -10, 3, 3))
    page.call("clipboard.lift")
    page.call("clipboard.land", dx="10", dy="0", mode="or")
    assert page.call("graph.points")["edits"] == []
    page.call("time.reset")
    assert marks(page) == [("Mine", 11, -9)]


@pytest.mark.parametrize(
    ("op", "parameters"),
    [
        ("notes.remove_stop", {"view": 0}),
        ("notes.remove_stop", {"view": 1}),
        ("notes.change_stop", {"view": 1, "framing": VIEW}),
        ("notes.add_stop", {"caption": "New", "framing": VIEW}),
    ],
)
@pytest.mark.parametrize(
    "script",
    [
        'X 9 Y 9 ZOOM 3 GPS 7 "a" T 4 Y 20 STEP 2 "b" T 8 X 30 "c"',
        'AUTOFIT X 9 Y 9 ZOOM 3 "a" T 4 "b" T 8 "c"',
        'AUTOFIT "a" T 4 X 9 Y 9 ZOOM 3 "b" T 8 "c"',
    ],
)
def test_a_stop_keeps_the_view_and_speed_that_it_took_from_one_that_changes(
    page, script, op, parameters
):
    page.load(f"{GLIDER}\n[[ {script} ]]")
    before = page.status["notes"]["views"][-1]
    page.call("time.advance", generations="6")
    page.call(op, **parameters)
    assert page.status["notes"]["views"][-1] == before


def test_a_travelling_label_is_not_lost_to_an_edit_in_the_far_future(page):
    page.call("board.set_engine", name="hashlife")
    page.load('2o$2o!\n[[ LABELTRACK 1/3 1 LABEL 0 0 8 "a" ]]')
    page.call("time.advance", generations="2^100")
    before = page.status["notes"]
    assert page.refusal("notes.move", mark=0, points=[(0, 0)]) == "error.limit.noteReach"
    assert page.refusal("notes.time", mark=0, first="2^50", last="") == "error.limit.noteReach"
    page.call("selection.all")
    page.call("selection.turn", how="flipX")
    assert page.status["notes"]["marks"] == before["marks"]


@pytest.mark.parametrize("header", [f"Gen={2**200}", f"Pos={2**60},0"])
def test_a_script_beyond_the_reach_of_notes_opens_and_leaves_the_camera_alone(page, header):
    script = 'ZOOM 8 TRACK 1/4 1/4 LABELT 0 9 0 LABEL 0 0 8 "a" T 5 "b"'
    page.load(f"#CXRLE {header}\nx = 3, y = 3\nbo$2bo$3o!\n[[ {script} ]]")
    assert (page.counts()[1], page.status["notes"]["steers"]) == (5, False)
