"""A browser, and the built site under a sub-path as GitHub Pages serves it."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from life.site import builder, page
from life.site.server import Server

SUB_PATH = "someone/life-lab/"

_IMPORTED_BY_TESTS = [
    "static/actions.js",
    "static/sandbox/sandbox.js",
    "static/storage/store.js",
    "node_modules/uqr/dist/index.mjs",
]
"""The site has these only inside its bundle. A test gets a copy, which shares no state with it."""

_PROGRAMS = ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser")
_QUIET_CHROMIUM = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_browser() -> str | None:
    """The program that LIFE_BROWSER names, or else one on PATH, or else Playwright's download."""
    if setting := os.environ.get("LIFE_BROWSER"):
        if not (program := shutil.which(setting)):
            raise FileNotFoundError(f"LIFE_BROWSER is {setting}, which is not a program")
        return program
    if program := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return program
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


@contextmanager
def launched_browser(program: str | None = None, flags: Sequence[str] = ()) -> Iterator[Browser]:
    if not (program := program or find_browser()):
        raise FileNotFoundError("No browser was found: tests/run gets one, or set LIFE_BROWSER")
    with sync_playwright() as playwright:
        if "firefox" in Path(program).name:
            browser = playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            browser = playwright.chromium.launch(
                executable_path=program, args=[*_QUIET_CHROMIUM, *flags]
            )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def served_site() -> Iterator[str]:
    """Build the site, serve it on loopback, and give the page's address."""
    with tempfile.TemporaryDirectory(prefix="life-lab-") as folder:
        builder.build(Path(folder, SUB_PATH))
        page.bundle(_IMPORTED_BY_TESTS, Path(folder, SUB_PATH))
        with Server(Path(folder), 0) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield server.url + SUB_PATH
            finally:
                server.shutdown()
