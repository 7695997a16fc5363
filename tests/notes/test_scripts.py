"""Scripts in files: what they mean, and that they mean the same after any journey."""

import warnings
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import life
from life.formats import reading, writing
from life.notes import script
from life.notes.notes import Stop, notes_of
from life.tasks import finish

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
TOUR = """#C A glider [[ ZOOM 8 X 1 Y -2 GPS 5 AUTOSTART ]] and some words
#C [[ THEME 6 COLOR LABEL Yellow LABELSIZE 24 LABEL 1 -2 8 "Start" ]]
#C [[ COLOR LABEL Red LABELT 8 40 2 LABELTRACK 1/4 1/4 LABEL 3 0 8 "Going" ]]
#C [[ ARROW 0 0 5 5 8 POLYLINE 0 0 4 0 4 4 8 ]]
#C [[ T 12 X 4 Y 1 ANGLE 30 ]] [[ PAUSE 2 "Three cells on" ]]
#C [[ T 40 ZOOM -2 "Far" STOP 60 ]]
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
"""


def opened(text):
    return finish(reading.read(text))


def notes(world):
    return notes_of(world.comments, world)


def notes_in(commands):
    return notes(opened(f"{GLIDER}\n[[ {commands} ]]").world)


def notices(text):
    return {notice.key: notice.details.get("commands") for notice in opened(text).notices}


def test_a_script_says_where_to_look_what_to_draw_and_where_to_stop():
    found = notes(opened(TOUR).world)
    start, going, arrow, outline = found.marks
    assert (start.text, start.at(99), start.size, start.zooms) == ("Start", [(1, -2)], 24, (2, 32))
    assert (going.at(8), going.at(12), going.first, going.last) == ([(3, 0)], [(4, 1)], 8, 40)
    assert (arrow.kind, arrow.points, len(outline.points)) == ("arrow", ((0, 0), (5, 5)), 3)
    assert found.stops == (Stop(12, "Three cells on", 1), Stop(40, "Far", 2), Stop(60, "", None))
    assert [view[:4] for view in found.views] == [(0, 2, -1, 8), (12, 5, 2, 8), (40, 5, 2, 0.5)]
    assert (found.plays, found.views[2].pace) == (True, (5, 1))


@pytest.mark.parametrize(
    ("commands", "field", "value"),
    [
        ("TRACKLOOP 4 1/4 -1/4", "track", (0.25, -0.25)),
        ("TRACKLOOP 4 1/4 -1/4", "loop", 4),
        ("LOOP 30 LOOP OFF", "loop", None),
        ("AUTOSTART OFF", "plays", False),
        ("GRID", "major", 10),
        ("GRID GRIDMAJOR 0", "major", 0),
        ("GRID OFF", "grid", False),
        ("COLOR GRID 1 2 3", "grid", None),
        ("LINEAR X 5 THEME 2", "steers", False),
        ('TITLE "Not a caption"', "stops", ()),
        ('POI X 5 "Aside" STOP 9', "stops", ()),
        ("PAUSE 2 T 100", "stops", ()),
    ],
)
def test_a_command_is_known_by_its_place(commands, field, value):
    assert getattr(notes_in(commands), field) == value


def test_a_label_goes_with_the_camera_unless_it_is_fixed():
    loose, fixed = notes_in('TRACK 1/2 0 LABEL 0 0 4 "a" LABEL 0 0 4 FIXED "b"').marks
    assert (loose.at(10), fixed.at(10)) == ([(5, 0)], [(0, 0)])


@pytest.mark.parametrize(
    "text",
    [
        f'#C [[ LABEL 0 0 4 "Two words" ]]\n{GLIDER}',
        f'#C [[ LABEL 0 0 4\n#C "Two\n#C words" ]]\n{GLIDER}',
        f'{GLIDER} [[ LABEL 0 0 4 "Two words" ]]',
        f'{GLIDER}\r\nSee:  [[\r\nLABEL 0 0 4 "Two words"\r\n]]\r\n',
        f'{GLIDER}\n[[ LABEL 0 0 4 "Two words"',
        f'Look!\n[code]{GLIDER}\n#C [[ LABEL 0 0 4 "Two words" ]][/code]',
        f'{GLIDER}\n[[ LABEL 0 0 4 "Two words" ]]\n{GLIDER}\n[[ LABEL 0 0 4 "Another" ]]',
        '! [[ LABEL 0 0 4 "Two words" ]]\n.O\n..O\nOOO',
    ],
)
def test_a_script_is_found_wherever_people_put_it(text):
    world = opened(text).world
    assert [mark.text for mark in notes(world).marks] == ["Two words"]
    assert world.pattern.population == 5


def test_an_untouched_script_is_written_as_it_was_read():
    assert life.write(opened(TOUR).world) == TOUR


def test_what_is_not_followed_is_listed_once_and_what_changes_cells_apart():
    assert notices(TOUR) == {"notice.scriptIgnored": "THEME, COLOR, ANGLE"}
    assert notices(f"{GLIDER}\n[[ ZOOM 4 ]] [[Glider]]") == {}
    assert notices(f"{GLIDER}\n[[ KILLGLIDERS STARS ZOOM big ]]") == {
        "notice.scriptCells": "KILLGLIDERS",
        "notice.scriptIgnored": "STARS, ZOOM, big",
    }


def ahead(world):
    """All that is still to be seen, in a form that does not depend on how it is written."""
    found, now = notes(world), world.generation
    corner = world.pattern.bounds[:2]

    def near(x, y):
        return round(x - corner[0], 3), round(y - corner[1], 3)

    return (
        [
            (mark.text, [near(*spot) for spot in mark.at(time)], mark.size, time - now)
            for mark in found.marks
            for time in range(now, now + 50)
            if mark.shows_at(time)
        ],
        [
            (stop.generation - now, stop.caption, view and (near(*view[1:3]), *view[3:]))
            for stop in found.stops
            for view in [stop.view is not None and found.views[stop.view]]
            if stop.generation > now - bool(stop.caption)
        ],
    )


@pytest.mark.parametrize("generations", [0, 4, 12, 21, 40, 100])
@pytest.mark.parametrize("board", ["", ":T64,64"])
@pytest.mark.parametrize("form", ["rle", "cells", "mc", "link"])
def test_notes_stay_with_their_cells_in_every_form(form, board, generations):
    world = life.advance(opened(TOUR.replace("B3/S23", f"B3/S23{board}")).world, generations)
    text = life.share_link(world) if form == "link" else life.write(world, form)
    back = opened(text).world
    assert ahead(back) == ahead(world)
    unknown = ["THEME 6", "COLOR LABEL Yellow", "COLOR LABEL Red", "ANGLE 30", "and some words"]
    assert [words for words in unknown if words not in " ".join(back.comments)] == []


def test_a_file_counts_from_its_own_generation_and_says_what_it_leaves_out():
    world = life.advance(opened(TOUR).world, 20)
    text = life.write(world)
    assert '[[ T 20 ZOOM -2 "Far" STOP 40 ]]' in text
    assert "LABELT 0 20 2 LABELTRACK 1/4 1/4 LABEL 6 3 8" in text
    assert "Three cells on" not in text
    assert [notice.key for notice in writing.dropped(world, "rle")] == ["notice.notesNotKept"]
    assert writing.dropped(world, "mc") == []


@pytest.mark.parametrize("generations", [4, 8])
def test_a_file_does_not_bring_back_an_autofit_that_has_ended(generations):
    world = opened(f'{GLIDER}\n[[ AUTOFIT T 4 X 9 Y 9 ZOOM 3 T 20 "Still" ]]').world
    back = opened(life.write(life.advance(world, generations))).world
    assert (notes(back).views[-1].fits, notes(back).views[-1].zoom) == (False, 3)


@given(st.text(st.sampled_from(list('ab "\\n#[]{}!\n<Я'))))
def test_any_text_is_just_text(text):
    line = f"[[ LABEL 0 0 4 {script.quoted(text)} ZOOM 2 ]]"
    world = opened(life.write(replace(life.read(GLIDER), comments=(line,)))).world
    tidy = "\n".join(line.strip() for line in text.strip().splitlines())
    assert [mark.text for mark in notes(world).marks] == [tidy]
    assert notes(world).views[0].zoom == 2


WORDS = """LABEL ARROW POLYFILL LABELT LABELTRACK T PAUSE X ZOOM STOP LOOP TRACK POI PASTE RLE
PASTET PASTEMODE RECIPE EVERY XT FIXED OFF RCW g g[2] 3o! bo$ 0 0 1 2 -3 1/0 1e400 .5 "a" " ]] [["""


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25), st.integers(0, 3))
def test_no_script_breaks_reading_running_or_writing(words, generations):
    world = life.advance(opened(f"{GLIDER}\n[[ {' '.join(words)} ]]").world, generations)
    notes(world)
    assert opened(life.write(world)).world.pattern == world.pattern


def test_only_a_board_with_comments_needs_the_new_link():
    world = life.read(f"#C Two\n#C\n#C lines\n{GLIDER}")
    assert life.share_link(world).startswith("#b3=")
    assert life.read(life.share_link(world)) == world
    assert life.share_link(replace(world, comments=())).startswith("#b1=")


def test_the_library_warns_when_cells_would_differ():
    with pytest.warns(life.LifeWarning, match="RANDOMIZE"):
        life.read(f"{GLIDER}\n[[ RANDOMIZE ]]")
    with warnings.catch_warnings(action="error"):
        life.read(f"{GLIDER}\n[[ AUTOSTART ]]")
