"""Sharing, and following links."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

import life
from life.pictures.colours import THEMES
from tests.app.samples import GLIDER, GUN, soup
from tests.e2e.conftest import PHONE
from tests.e2e.tab import ALIVE, said


def pasted(tab):
    """Close the dialog, and see what is on the clipboard."""
    tab.page.keyboard.press("Escape")
    tab.press("open")
    field = tab["#open-text"]
    field.clear()
    field.press("ControlOrMeta+v")
    expect(field).not_to_have_value("")
    text = field.input_value()
    tab.page.keyboard.press("Escape")
    return text


def test_a_running_gun_is_shared_and_opens_alike_in_a_new_profile(tab, new_tab):
    tab.load(GUN.replace("B3/S23", "B3/S23:T200,100"))
    tab.press("play")
    tab.until(lambda: tab.generation() > 0)
    tab.press("play")
    assert tab.life("advance", 120 - tab.generation() % 120)["population"] != "36"
    tab.keys("]", "ArrowLeft")
    tab.press("share")
    expect(tab["#share-dialog"]).to_be_visible()
    expect(tab["#share-copied"]).to_have_text(said("share.copied"))
    link = tab["#share-link"].input_value()
    assert link.startswith(tab.url + "#")

    friend = new_tab().visit(link.removeprefix(tab.url))
    friend.dismiss_welcome()
    friend.expect_paused()
    assert friend.life("export", "rle") == tab.life("export", "rle")
    expect(friend["#name"]).to_have_text("Gun")
    tab.until(lambda: tab.extent(*ALIVE) == pytest.approx(friend.extent(*ALIVE), abs=1))


def test_share_puts_a_short_plain_link_on_the_clipboard(tab):
    tab.load(GLIDER)
    tab.press("share")
    expect(tab["#share-dialog"]).to_be_visible()
    expect(tab["#share-copied"]).to_have_text(said("share.copied"))
    expect(tab["#share-local"]).to_have_text(said("share.local"))
    expect(tab["#share-long"]).to_be_hidden()
    link = tab["#share-link"].input_value()
    fragment = link.partition("#")[2]
    assert len(fragment) < 60
    assert fragment.replace("=", "").isalnum()
    assert pasted(tab) == link


def test_a_playing_board_is_shared_by_a_link_that_plays_unless_that_is_turned_off(tab):
    tab.load(GLIDER)
    tab.press("play")
    tab.press("share")
    expect(tab["#share-plays"]).to_be_checked()
    link = tab.life("link")
    expect(tab["#share-link"]).to_have_value(f"{link}&play=1")
    expect(tab["#share-copied"]).to_have_text(said("share.copied"))
    assert pasted(tab) == f"{link}&play=1"

    tab.press("share")
    expect(tab["#share-link"]).to_have_value(link)
    tab["#share-plays"].check()
    expect(tab["#share-copied"]).to_have_text(said("share.copied"))
    assert pasted(tab) == f"{link}&play=1"


def test_share_starts_to_copy_within_the_click(tab):
    tab.load(GLIDER)
    writes = tab["[data-action=share]"].evaluate(
        """(button) => {
          let writes = 0;
          navigator.clipboard.write = async () => writes++;
          button.click();
          delete navigator.clipboard.write;
          return writes;
        }"""
    )
    assert writes == 1, "Safari would refuse"
    expect(tab["#share-copied:visible"]).to_have_text(said("share.copied"))


def test_the_share_sheet_gets_the_link_and_a_picture_within_the_click(phone):
    phone.load("#N Планер\n" + GLIDER)
    phone.page.evaluate(
        """() => Object.assign(navigator, {
          canShare: () => true,
          share: (data) => ((navigator.sent = data), navigator.answer ?? Promise.resolve()),
        }) && null"""
    )
    phone.press("share")
    send = phone["#share-send"]
    expect(send).to_be_visible()
    expect(send).to_be_enabled()
    title, url, picture = send.evaluate(
        """async (button) => {
          button.click();
          const { title, url, files } = navigator.sent;
          return [title, url, [...new Uint8Array(await files[0].arrayBuffer())]];
        }"""
    )
    assert (title, url) == ("Планер", phone["#share-link"].input_value())
    image = Image.open(BytesIO(bytes(picture))).convert("RGB")
    cell = tuple(bytes.fromhex(THEMES["light"].cell))
    cells = Image.new("1", image.size)
    cells.putdata(
        [image.getpixel((x, y)) == cell for y in range(image.height) for x in range(image.width)]
    )
    left, top, right, bottom = cells.getbbox()
    on_screen = [side * PHONE["device_scale_factor"] for side in phone.extent(*ALIVE)[2:]]
    assert [right - left, bottom - top] == pytest.approx(on_screen, abs=3)

    refuse = """(button, name) => {
      navigator.answer = Promise.reject(new DOMException("No", name));
      button.click();
    }"""
    error = phone["#share-dialog .error"]
    send.evaluate(refuse, "NotAllowedError")
    expect(error).to_have_text(said("share.sendFailed", "ru", cause="No"))
    send.evaluate(refuse, "AbortError")
    expect(error).to_be_hidden()
    phone.page.evaluate("for (const name of Object.keys(navigator)) delete navigator[name]")


def test_a_long_link_gets_a_warning_and_a_file(tab):
    tab.load(soup(200))
    tab.press("share")
    length = f"{len(tab.life('link')):,}"
    expect(tab["#share-long"]).to_have_text(said("notice.longLink", length=length))
    with tab.page.expect_download() as download:
        tab["#share-file"].click()
    assert life.read(download.value.path().read_bytes()).pattern.population == tab.population()


def test_links_entered_in_an_open_tab_follow_back_and_forward(tab):
    tab.load(GUN)
    tab.life("advance", 30)
    tab.visit("#rle=3o!")
    tab.until(tab.population, 3)
    tab.visit(life.share_link(life.read(GLIDER)))
    tab.until(tab.population, 5)
    for go, population in (("back", 3), ("back", 41), ("forward", 3), ("back", 41)):
        tab.page.evaluate(f"history.{go}()")
        tab.until(tab.population, population)
    assert tab.generation() == 30


def test_a_bad_link_in_an_open_tab_leaves_the_board(tab):
    tab.load(GLIDER)
    tab.visit("#b7=abc")
    expect(tab[".toast[role=alert]"]).to_have_text(said("error.link.version", version=7))
    assert tab.population() == 5
    tab.page.evaluate("history.back()")
    expect(tab[".toast"]).to_have_count(0)


def test_an_oversized_link_is_refused(tab):
    tab.visit("#rle=999999999999o!")
    expect(tab[".toast[role=alert]"]).to_contain_text("999999999999")
    tab.page.evaluate("history.back()")
    expect(tab[".toast"]).to_have_count(0)


def test_a_cut_off_link_says_so_and_leaves_a_working_page(new_tab):
    tab = new_tab().visit(life.share_link(life.read(GUN))[:-9])
    expect(tab[".toast[role=alert]"]).to_have_text(said("error.link.damaged"))
    assert tab.population() == 0
    tab.page.mouse.click(600, 300)
    expect(tab["#population"]).to_have_text("1")
