import json
import zlib
from base64 import urlsafe_b64decode

import pytest

import life
from life.app.wire import camel_case
from tests.app.samples import GLIDER, soup

SEEN = {"x": "-20", "y": "-10", "width": "40", "height": "20"}
VIEW = {"x": "0", "y": "0", "zoom": 1024, "whole": True}


def request(form="png", scope="whole", **options):
    sent = {camel_case(name): value for name, value in options.items()}
    return {"format": form, "scope": scope, "seen": SEEN, "options": sent}


def cells_in(page, plan, index=0):
    page.call("pictures.shot", index=index)
    return {divmod(at, plan["width"])[::-1] for at, dot in enumerate(page.pixels) if dot == 1}


def poster(page, seen=SEEN, speed=(15, 0)):
    fragment = page.call("pictures.embed", view=VIEW, seen=seen, speed=speed)["fragment"]
    letters = fragment.partition("&e1=")[2]
    record = zlib.decompress(urlsafe_b64decode(letters + "=="), -zlib.MAX_WBITS)
    header, _, dots = record.partition(b"\n")
    return fragment, json.loads(header), dots


def test_the_view_is_what_the_screen_shows(page):
    page.load("#CXRLE Pos=18,-10\nx = 4, y = 1\n4o!")
    plan = page.call("pictures.plan", **request(scope="view", cell_size=1))
    assert (plan["width"], plan["height"], cells_in(page, plan)) == (40, 20, {(38, 0), (39, 0)})


def test_a_selection_is_animated_as_if_it_were_alone(page):
    page.load("#CXRLE Pos=0,0\nx = 5, y = 1\n5o!")
    assert page.refusal("pictures.plan", **request(scope="selection")).endswith("noSelection")
    page.call("selection.set", box={"x": "0", "y": "0", "width": "3", "height": "1"})
    plan = page.call("pictures.plan", **request("gif", "selection", cell_size=1))
    frames = [cells_in(page, plan, index) for index in range(plan["frames"])]
    assert frames == [{(0, 1), (1, 1), (2, 1)}, {(1, 0), (1, 1), (1, 2)}]
    assert page.counts() == (0, 5)


def test_planning_lets_the_board_be_used_and_can_be_cancelled(page):
    page.load(soup(60))
    planning = page.send("pictures.plan", **request("gif", frames=1000, step=100))
    assert "pictures.plan" in page.frame()["background"]
    page.call("cancel", only="pictures.plan")
    assert page.wait(planning)["error"]["key"] == "error.cancelled"
    assert not page.is_busy


def test_a_players_address_opens_as_a_link_and_carries_the_cells(page):
    page.load("#N Я\n#CXRLE Pos=3,4 Gen=9\nx = 3, y = 3\nbo$2bo$3o!")
    fragment, header, dots = poster(page, speed=(60, 20))
    assert life.read(f"https://example.org/embed.html#{fragment}").generation == 9
    assert (header["name"], header["generation"], header["speed"]) == ("Я", "9", [60, 4])
    assert (header["view"], header["drift"]) == (["3", "4", 3, 3, 0], [1, 1, 4])
    assert dots == bytes([0, 1, 0, 0, 0, 1, 1, 1, 1])


def test_a_spaceship_on_a_torus_is_not_followed(page):
    page.load(f"#rle={GLIDER.splitlines()[-1]}&rule=B3/S23:T8,8")
    _, header, _ = poster(page)
    assert (header["drift"], header["area"]) == (None, ["-4", "-4", "8", "8"])


@pytest.mark.parametrize("side", [300, 2**70])
def test_a_poster_stays_short_whatever_it_shows(page, side):
    page.load(soup(300))
    seen = {"x": str(-side), "y": str(-side), "width": str(2 * side), "height": str(2 * side)}
    fragment, _, dots = poster(page, seen)
    assert len(fragment.partition("&e1=")[2]) < 4400
    assert any(dots)


@pytest.mark.parametrize("rule", ["B2/S/C3", "B2/S/C256", "LifeHistory", "WireWorld"])
def test_the_page_is_given_the_colours_that_a_picture_has(page, rule):
    page.load(f"x = 1, y = 1, rule = {rule}\nA!")
    facts = page.frame()["status"]["rule"]
    for theme, digits in zip(("light", "dark"), facts["colours"], strict=True):
        palette = page.call("pictures.plan", **request(theme=theme))["palette"]
        assert bytes.fromhex(digits) == b"".join(map(bytes, palette[1 : facts["states"]]))
