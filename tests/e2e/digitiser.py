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

    def click(self, point, moment, count=1):
        """The page is told that it happened at this moment, however slow the machine is."""
        mouse = {"x": point[0], "y": point[1], "button": "left", "clickCount": count}
        for phase in "Pressed", "Released":
            event = {"type": f"mouse{phase}", "timestamp": moment}
            self._send("Input.dispatchMouseEvent", mouse | event)

    def notch(self, **insets):
        """The CSS pixels on each side that the screen's shape takes away."""
        self._send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def swipe(self, start, end):
        self.touch("Start", start)
        self.touch("Move", end)
        time.sleep(0.15)  # A finger that leaves at speed is a fling, which swallows the next tap.
        self.touch("End")
