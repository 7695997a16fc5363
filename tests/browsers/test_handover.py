"""First light on a slow line, and Pyodide taking over from it."""

import life
from tests.app.samples import GUN
from tests.browsers.windows import wait_for
from tests.e2e.pages import Line, pages


def test_a_link_plays_before_python_has_come_and_goes_on(window, built):
    gun = life.read(GUN)
    with pages(built) as host:
        host.line = Line(1.6, 0)
        window.go(life.share_link(gun, host.url) + "&play=1")
        wait_for(lambda: window.read("#generation"), lambda seen: seen.isdigit() and int(seen) > 9)
        window.act("play")
        assert window.read("#timeline-slider", "disabled"), "it needs the full Python"
        host.line = None
        generation = window.status("generation")
        assert generation > 9
        assert life.read(window.life("export", "rle")) == life.advance(gun, generation)
