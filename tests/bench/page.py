"""A fresh page to measure."""

import base64
import json
import re
from contextlib import contextmanager
from pathlib import Path

FULL_HD = {"width": 1920, "height": 1080}
FULL_RATE = 2
"""Presses of + from the usual speed to a generation each frame."""

_HERE = Path(__file__).parent
_WATCH = f"""{{
const SLICES = {json.dumps((_HERE / "slices.js").read_text())};
{(_HERE / "watch.js").read_text()}
}}"""


@contextmanager
def empty_page(browser, url):
    """A new profile whose first board is empty and paused, so nothing is warm."""
    with browser.new_context(viewport=FULL_HD, locale="en") as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.add_init_script(_WATCH)
        page.goto(f"{url}#rle=!")
        # The service worker's first copy of the site is no part of what is measured.
        page.wait_for_selector("html[data-works-offline]", state="attached")
        if not take_longest_slice(page):
            raise SystemExit("The worker reports no slices: watch.js has not found PyScript's blob")
        yield page


@contextmanager
def fresh_page(browser, url, data):
    """An empty page that has opened the file, and saved it."""
    with empty_page(browser, url) as page:
        page.evaluate(
            "data => life.load(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)))",
            base64.b64encode(data).decode(),
        )
        page.wait_for_function("() => watch.isSaved")
        page.wait_for_timeout(200)  # The page stores what it was sent, and comes to rest.
        yield page


def take_longest_slice(page):
    """In milliseconds, since the last call."""
    # A slice is reported after the reply that it sends, so ask for one more reply.
    return page.evaluate(
        """async () => {
          await life.status();
          const longest = watch.longestSlice;
          watch.clear();
          return longest;
        }"""
    )


def play(page, presses):
    page.focus("#board")
    for _ in range(presses):
        page.keyboard.press("+")
    page.keyboard.press("Enter")


def time_advance(page, generations, *, with_compiling=True, most_seconds=60):
    """Seconds for `advance` and `status`, plus all the compiling that the page did earlier.
    After `most_seconds` it presses Pause, so the status shows fewer generations."""
    # Asked first, since what is compiled during the run is in the run's own time.
    compiling = page.workers[0].evaluate(
        "performance.getEntriesByName('life:compile').reduce((sum, it) => sum + it.duration, 0)"
    )
    if not compiling:
        raise SystemExit("The worker has no measure life:compile, so compiling would not count")
    milliseconds, status = page.evaluate(
        """async ([count, seconds]) => {
          const timer = setTimeout(() => document.getElementById("play").click(), 1000 * seconds);
          const started = performance.now();
          await life.advance(count);
          const status = await life.status();
          clearTimeout(timer);
          return [performance.now() - started, status];
        }""",
        [str(generations), most_seconds],
    )
    return (milliseconds + compiling * with_compiling) / 1000, status


def renderer_megabytes(browser, field="VmHWM"):
    """The largest renderer's peak resident memory, or with VmRSS its present one. Linux only."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"]
    sizes = [re.search(rf"{field}:\s*(\d+)", file.read_text()) for file in files if file.exists()]
    return max((int(size[1]) for size in sizes if size), default=0) / 1024
