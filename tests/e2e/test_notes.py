"""Notes and tours, made and followed in the page. tests/app/test_notes.py has the rest."""

from playwright.sync_api import expect

import life
from life.notes.notes import notes_of
from tests.app.samples import GLIDER, GUN
from tests.e2e.digitiser import Digitiser
from tests.e2e.tab import ALIVE, said
from tests.e2e.test_first_light import python_withheld, shown

TOUR = f"""{GLIDER}
[[ ARROW 5 0 3 1 16 X 0 Y 0 ZOOM 16 GPS 60 "<b>One</b>" ]]
[[ T 8 ZOOM 8 PAUSE 1 "Two" PAUSE 1 ZOOM 4 "Three" ]]"""


def notes(tab):
    world = life.read(tab.life("export", "mc"))
    return notes_of(world.comments, world)


def texts(tab):
    return [mark.text for mark in notes(tab).marks]


def press_together(tab, *keys):
    """Before Python can answer the first. Returns the id of what then has the focus."""
    script = """(board, keys) => {
      for (const key of keys)
        board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
      return document.activeElement.id;
    }"""
    return tab["#board"].evaluate(script, list(keys))


def add_stop(tab, caption):
    tab.press("addStop")
    expect(tab["#stop-caption"]).to_be_focused()
    tab.page.keyboard.type(caption + "\n")


def test_a_tour_is_made_by_finger_and_outlives_a_reload(phone):
    phone.load(GUN)
    phone.press("note")
    phone.page.touchscreen.tap(180, 240)
    phone.page.keyboard.type("Ружьё")
    phone.page.touchscreen.tap(40, 180)
    phone.until(lambda: texts(phone), ["Ружьё"])
    assert phone.population() == 36
    phone.press("finishNotes")
    Digitiser(phone).swipe((60, 420), (120, 380))
    phone.until(lambda: texts(phone), ["Ружьё", ""])
    phone["#note-last"].fill("10")
    phone.press("finishNotes")
    add_stop(phone, "Начало")
    phone.life("advance", 30)
    add_stop(phone, "Планер")
    phone.until(lambda: [stop.caption for stop in notes(phone).stops], ["Начало", "Планер"])
    phone.press("finishNotes")
    assert phone.extent("seam-across") is None, "the arrow's time is over"

    phone.page.reload()
    expect(phone["#tour-caption"]).to_have_text("Планер")
    phone.press("lastStop")
    expect(phone["#tour-count"]).to_have_text(said("tour.count", "ru", number=1, count=2))
    phone.until(lambda: bool(phone.extent("seam-across")))
    assert phone.generation() == 0


def test_a_label_is_written_moved_and_taken_back_by_keyboard(tab):
    tab.load(GLIDER)
    tab.keys("t")
    tab.page.keyboard.type("d r <i>\n")
    tab.until(lambda: texts(tab), ["d r <i>"])
    [(x, y)] = notes(tab).marks[0].points
    tab.keys("ArrowRight", "ArrowUp", "Enter")
    tab.page.keyboard.type("!")
    tab.page.keyboard.press("Escape")
    tab.until(lambda: notes(tab).marks[0].points, ((x + 1, y - 1),))
    tab.press("followShip")
    tab.until(lambda: notes(tab).marks[0].speed, (0.25, 0.25))
    tab.keys("Delete")
    tab.until(lambda: texts(tab), [])
    tab.keys("Control+z")
    tab.until(lambda: texts(tab), ["d r <i>"])
    assert (tab.generation(), tab.population()) == (0, 5)


def test_a_label_takes_the_keys_at_once_though_its_move_is_under_way(tab):
    tab.load(GLIDER)
    tab.keys("t")
    tab.page.keyboard.type("One\n")
    expect(tab["#mark-bar"]).to_be_visible()
    focused = press_together(tab, "ArrowRight", "Enter")
    tab.page.keyboard.type(" more\n")
    assert focused == "note-text"
    tab.until(lambda: texts(tab), ["One more"])


def test_a_label_that_is_being_deleted_does_not_come_back_by_enter(tab):
    tab.load(GLIDER)
    tab.keys("t")
    tab.page.keyboard.type("One\n")
    expect(tab["#mark-bar"]).to_be_visible()
    press_together(tab, "ArrowRight", "Delete", "Enter")
    tab.until(lambda: texts(tab), [])
    assert tab["#note-text"].is_hidden()


def test_a_post_sets_the_view_and_the_speed_and_plays_unless_a_program_opens_it(tab):
    post = f"{GLIDER}\n[[ ZOOM 12 GPS 20 STEP 3 AUTOSTART STOP 10 THEME 6 ]]"
    tab.load(post)
    expect(tab["#scale"]).to_have_text(said("scale", size=12))
    expect(tab["#speed-text"]).to_have_text(said("speed.pace", count=20, step=3))
    expect(tab[".toast"]).to_contain_text("THEME")
    assert tab.generation() == 0
    tab.transfer("drop", post, file="post.rle")
    tab.until(tab.generation, 10)
    tab.expect_paused()
    tab.load(GLIDER)
    expect(tab["#speed-text"]).to_have_text(said("speed.rate", count=15))


def test_learn_starts_with_a_tour_on_the_main_board(tab):
    tab.press("learn")
    tab["[data-tour]"].first.click()
    expect(tab["#tour-caption"]).to_have_text(said("tours.rule.cells"))
    tab.keys(*["PageDown"] * 4)
    expect(tab["#tour-caption"]).to_have_text(said("tours.rule.step"))
    assert tab.generation() == 1


def test_a_shared_tour_starts_at_its_beginning_in_first_light_and_in_a_player(tab, new_tab):
    tab.load(TOUR)
    tab.keys("PageDown")
    expect(tab["#tour-caption"]).to_have_text("Two")
    tab.press("share")
    expect(tab["#share-snippet"]).not_to_have_value("")
    player = tab["#share-player"].get_attribute("href")

    other = new_tab()
    with python_withheld(other):
        other.page.goto(player.replace("embed.html", ""))
        for key, caption, generation, size in [
            ("Escape", "<b>One</b>", 0, 16),
            ("PageDown", "Two", 8, 8),
            ("PageDown", "Three", 8, 4),
            ("PageUp", "Two", 8, 8),
            ("PageUp", "<b>One</b>", 0, 16),
        ]:
            other.keys(key)
            expect(other["#tour-caption"]).to_have_text(caption)
            expect(other["#scale"]).to_have_text(said("scale", size=size))
            assert shown(other, "generation") == generation
        extent = other.extent(*ALIVE)
    assert (other.generation(), other.extent(*ALIVE)) == (0, extent)

    fetched = []
    other.page.on("request", lambda request: fetched.append(request.url))
    other.page.goto(player)
    expect(other["#tour-caption"]).to_have_text("<b>One</b>")
    other.until(lambda: bool(other.extent("seam-across")))
    other["#tour-next"].click()
    expect(other["#tour-caption"]).to_have_text("Two")
    other.expect_paused()
    expect(other["#generation"]).to_have_text(said("embed.generation", count=8))
    assert [url for url in fetched if "pyodide" in url] == []


def test_escape_gives_up_what_was_typed_in_a_caption(tab):
    tab.load(GLIDER)
    tab.press("note")
    add_stop(tab, "Kept")
    tab["#stop-caption"].click()
    tab.page.keyboard.type(" and not")
    tab.page.keyboard.press("Escape")
    expect(tab["#stop-caption"]).to_have_value("Kept")
    tab.press("finishNotes")
    assert [stop.caption for stop in notes(tab).stops] == ["Kept"]


def test_the_tools_bars_do_not_cover_the_pattern_on_a_phone(phone):
    phone.load(f'{GLIDER}\n[[ "Hello" ]]')
    expect(phone["#tour-caption"]).to_have_text("Hello")
    phone.press("note")
    expect(phone["#stop-caption"]).to_be_visible()
    phone.until(lambda: sum(phone.extent(*ALIVE)[1::2]) < phone["#tour"].bounding_box()["y"])


def test_a_button_that_is_tapped_in_mid_label_keeps_the_label_and_does_its_own_work(phone):
    phone.load(GUN)
    phone.press("note")
    phone.page.touchscreen.tap(180, 240)
    for written, button in (["Один"], "addLabel"), (["Один", "Два"], "addStop"):
        phone.page.keyboard.type(written[-1])
        phone[f"[data-action={button}]"].tap()
        phone.until(lambda: texts(phone), written)
    phone.page.keyboard.type("Три\n")
    phone.until(lambda: [stop.caption for stop in notes(phone).stops], ["Три"])


def test_a_caption_that_is_typed_at_once_is_not_taken_for_shortcuts(tab):
    tab.load(f'{GLIDER}\n[[ "First" ]]')
    tab.keys("Space", "Space", "Shift+T")
    tab.page.keyboard.type("a nice caption\n")
    stops = [(0, "First"), (2, "a nice caption")]
    tab.until(lambda: [stop[:2] for stop in notes(tab).stops], stops)
    assert (texts(tab), tab.generation(), tab.population()) == ([], 2, 5)


def test_undo_does_not_hand_the_choice_to_another_note(tab):
    tab.load(f'{GLIDER}\n[[ LABEL 1 -2 28 "A" LABEL 5 -2 28 "B" ]]')
    tab.keys("Shift+N", "Delete", "Shift+N", "Control+z", "Delete", "Space")
    tab.until(tab.generation, 1)
    assert texts(tab) == ["A", "B"]


def test_the_keyboard_zooms_to_a_note_that_is_hidden(tab):
    tab.load(f"{GLIDER}\n[[ ARROW 0 -5 9 -5 4 ]]")
    assert tab.extent("seam-across") is None
    tab.keys("Shift+N")
    expect(tab["#scale"]).to_have_text(said("scale", size=4))


def test_the_tool_brings_back_a_hidden_tour(phone):
    phone.load(TOUR)
    phone.press("showTour")
    expect(phone["#tour"]).to_be_hidden()
    phone.press("note")
    expect(phone["#stop-caption"]).to_be_visible()


def test_the_next_post_sets_its_speed_though_the_last_had_the_same(tab):
    for pattern in GLIDER, GUN:
        tab.load(f"{pattern}\n[[ GPS 4 ]]")
        expect(tab["#speed-text"]).to_have_text(said("speed.rate", count=4))
        tab["#speed"].fill("5")
        expect(tab["#speed-text"]).to_have_text(said("speed.rate", count=30))


def test_half_a_label_does_not_land_on_the_next_board(tab):
    tab.load(GLIDER)
    tab.keys("t")
    tab.page.keyboard.type("Half")
    tab.load(f'{GUN}\n[[ LABEL 1 -2 28 "Own" ]]')
    tab.keys("Space")
    tab.until(tab.generation, 1)
    assert texts(tab) == ["Own"]


def test_after_select_all_delete_is_not_for_the_chosen_note_alone(tab):
    tab.load(f'{GLIDER}\n[[ LABEL 1 -2 28 "A" ]]')
    tab.keys("Shift+N", "Control+a")
    expect(tab["#mark-bar"]).to_be_hidden()
    tab.keys("Delete")
    tab.until(tab.population, 0)
