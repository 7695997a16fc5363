"""Remakes the pictures in this folder with the product: `python -m docs.images.remake`."""

from pathlib import Path

from playwright.sync_api import expect

from life import share_link
from life.app.opening import opening_world
from life.cli.main import main
from tests.e2e.conftest import LAPTOP
from tests.e2e.harness import launched_browser, served_site
from tests.e2e.tab import ALIVE, Tab

HERE = Path(__file__).parent


def remake_gif() -> None:
    """The gun's gliders have left this area by now, so it loops in 30 frames."""
    options = ["--area=-2,-2,48,27", "--cell-size", "10", "--theme", "dark", "--fps", "15"]
    if main(["render", share_link(opening_world()), "-o", str(HERE / "gun.gif"), *options]):
        raise SystemExit(1)


def point_at_a_birth(tab: Tab) -> None:
    left, top, width, height = tab.extent(*ALIVE)
    for x in range(0, int(width), 8):
        tab.page.mouse.move(left + x, top + height / 10)
        tab.page.wait_for_timeout(200)
        if tab["#why-fate"].inner_text() == "Will be born":
            return


def remake_screenshot() -> None:
    with served_site() as url, launched_browser() as browser:
        window = {"viewport": {"width": 1280, "height": 760}, "reduced_motion": "reduce"}
        tab = Tab(browser.new_context(**LAPTOP | window), url).visit()
        tab.press("inspect")
        for generation in range(1, 25):  # Single steps leave a trail, and draw the graph.
            tab.keys("f", "Space")
            expect(tab["#generation"]).to_have_text(str(generation))
        point_at_a_birth(tab)
        expect(tab["#identity-summary"]).to_contain_text("30")
        expect(tab["#identity-work"]).to_be_hidden()
        tab.page.screenshot(path=HERE / "page.png")


if __name__ == "__main__":
    remake_gif()
    remake_screenshot()
