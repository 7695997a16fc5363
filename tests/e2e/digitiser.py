import time

import pytest


class Digitiser:
    """Fingers and a pen, which Playwright has only through Chromium's own protocol."""

    def __init__(self, tab):
        if tab.page.context.browser.browser_type.name != "chromium":
            pytest.skip("only Chromium can be sent touch and pen strokes")
        self._send = tab.page.context.new_cdp_session(tab.page).send

    def touch(self, phase, *points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    def pen_stroke(self, start, end):
        pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
        for phase, (x, y) in (("Pressed", start), ("Moved", end), ("Released", end)):
            event = {"type": f"mouse{phase}", "x": x, "y": y, "buttons": int(phase != "Released")}
            self._send("Input.dispatchMouseEvent", pen | event)

    def swipe(self, start, end):
        self.touch("Start", start)
        self.touch("Move", end)
        time.sleep(0.15)  # A finger that leaves at speed is a fling, which swallows the next tap.
        self.touch("End")
