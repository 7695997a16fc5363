"""One way to work a window of any browser. Playwright cannot drive WebKitGTK, so WebDriver does."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.e2e.harness import launched_browser
from tests.e2e.tab import PATIENCE_SECONDS

WIDTH, HEIGHT = 1280, 800

_NOTE_FAULTS = """() => {
  window.faults ??= [];
  onerror = (message) => faults.push(message);
  onunhandledrejection = ({ reason }) => faults.push(String(reason));
  document.onsecuritypolicyviolation = (event) => faults.push(event.violatedDirective);
}"""
_CLICKABLE_POINT = """(selector) => {
  for (const element of document.querySelectorAll(selector)) {
    if (element.disabled || !element.checkVisibility()) continue;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if (element.contains(document.elementFromPoint(...point))) return point;
  }
  return null;
}"""
_CODE = """(selector) =>
  document.querySelector(selector).shadowRoot?.querySelector(".cm-content").textContent ?? null"""
_CLOSED_MENU = """(selector) => {
  const found = [...document.querySelectorAll(selector)];
  if (found.some((element) => element.checkVisibility())) return null;
  return found.map((element) => element.closest("[popover]")?.id).find(Boolean) ?? null;
}"""


def wait_for(read, is_wanted=bool):
    """What `read()` gives, once that is as wanted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_wanted(seen := read()):
        assert time.monotonic() < deadline, f"still {seen!r:.300}"
        time.sleep(0.05)
    return seen


class Window(ABC):
    process_group = None
    """That of all the browser's processes, where it is known."""

    @abstractmethod
    def _navigate(self, url): ...

    @abstractmethod
    def _reload(self): ...

    @abstractmethod
    def evaluate(self, function, argument=None):
        """The awaited result of a JavaScript function."""

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def press(self, chord):
        """Keys that are held together, such as "Control+c"."""

    @abstractmethod
    def type(self, text): ...

    @abstractmethod
    def choose_file(self, selector, path): ...

    def go(self, url):
        self._navigate(url)
        self.evaluate(_NOTE_FAULTS)

    def visit(self, url):
        self.go(url)
        self.evaluate("() => life.ready")

    def reload(self):
        assert self.faults() == []
        self._reload()
        self.evaluate(_NOTE_FAULTS)
        self.evaluate("() => life.ready")

    def faults(self):
        return self.evaluate("() => window.faults ?? []")

    def life(self, method, *arguments):
        return self.evaluate("([name, list]) => life[name](...list)", [method, arguments])

    def status(self, name):
        return int(self.life("status")[name])

    def read(self, selector, name="innerText"):
        script = "([selector, name]) => document.querySelector(selector)?.[name] ?? null"
        return self.evaluate(script, [selector, name])

    def until(self, read, expected=True):
        wait_for(read, lambda seen: seen == expected)

    def expect_text(self, selector, text):
        wait_for(lambda: self.read(selector, "textContent"), lambda seen: text in (seen or ""))

    def click(self, selector):
        """Through the menu, if that is where it is."""
        if menu := self.evaluate(_CLOSED_MENU, selector):
            self.click(f"[popovertarget={menu}]")
        self.click_at(*wait_for(lambda: self.evaluate(_CLICKABLE_POINT, selector)))

    def code(self, selector):
        """What a code editor shows, without its line breaks."""
        return self.evaluate(_CODE, selector)

    def write_code(self, selector, text):
        wait_for(lambda: self.code(selector))
        self.click(selector)
        self.press("Control+a")
        self.type(text)
        self.until(lambda: self.code(selector), text.replace("\n", ""))

    def act(self, action):
        self.click(f"[data-action={action}]")

    def close_dialog(self):
        self.click("dialog[open] [data-close]")
        self.until(lambda: self.read("dialog[open]", "id"), None)


class _PlaywrightWindow(Window):
    def __init__(self, page):
        self._page = page
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def _navigate(self, url):
        self._page.goto(url)

    def _reload(self):
        self._page.reload()

    def evaluate(self, function, argument=None):
        return self._page.evaluate(function, argument)

    def click_at(self, x, y):
        self._page.mouse.click(x, y)

    def press(self, chord):
        self._page.keyboard.press(chord)

    def type(self, text):
        self._page.keyboard.type(text)

    def choose_file(self, selector, path):
        self._page.set_input_files(selector, path)


class _WebDriverWindow(Window):
    def __init__(self, port, capabilities):
        self._port, self._session = port, ""
        started = self._ask("", {"capabilities": {"alwaysMatch": capabilities}})
        self._session = f"/{started['sessionId']}"
        patience = PATIENCE_SECONDS * 1000
        self._ask("/timeouts", {"script": patience, "pageLoad": patience})

    def _ask(self, command, body):
        with closing(HTTPConnection("127.0.0.1", self._port, 2 * PATIENCE_SECONDS)) as line:
            line.request("POST", f"/session{self._session}{command}", json.dumps(body))
            response = line.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def _navigate(self, url):
        self._ask("/url", {"url": url})

    def _reload(self):
        self._ask("/refresh", {})

    def evaluate(self, function, argument=None):
        script = f"return ({function})(...arguments)"
        return self._ask("/execute/sync", {"script": script, "args": [argument]})

    def _perform(self, device, actions):
        self._ask("/actions", {"actions": [{"type": device, "id": device, "actions": actions}]})

    def click_at(self, x, y):
        move = {"type": "pointerMove", "x": x, "y": y}
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *click])

    def press(self, chord):
        codes = {"Control": "\ue009", "Escape": "\ue00c"}
        keys = [codes.get(key, key) for key in chord.split("+")]
        down = [{"type": "keyDown", "value": key} for key in keys]
        self._perform("key", down + [{"type": "keyUp", "value": key} for key in keys[::-1]])

    def type(self, text):
        self.evaluate("(text) => document.execCommand('insertText', false, text)", text)

    def choose_file(self, selector, path):
        [element] = self._ask("/element", {"using": "css selector", "value": selector}).values()
        self._ask(f"/element/{element}/value", {"text": str(path)})


@contextmanager
def _running(command, **options):
    """A program in a process group of its own, all of which ends with the block."""
    with subprocess.Popen(
        command, start_new_session=True, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _is_listening(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@contextmanager
def webkit():
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE, text=True))
        stack.callback(display.wait)
        stack.callback(display.terminate)  # So that it removes its socket.
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "LANG": "C.UTF-8",
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        driver = stack.enter_context(_running(command, env=environment, stdout=subprocess.DEVNULL))
        wait_for(lambda: _is_listening(port))
        browser = {
            "binary": str(next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))),
            "args": ["--automation"],
        }
        window = _WebDriverWindow(port, {"webkitgtk:browserOptions": browser})
        window.process_group = driver.pid
        yield window


@contextmanager
def _with_playwright(program):
    with launched_browser(program) as browser:
        viewport = {"width": WIDTH, "height": HEIGHT}
        yield _PlaywrightWindow(browser.new_page(viewport=viewport, locale="en-GB"))


PROGRAMS = {"webkit": "WebKitWebDriver", "firefox": "firefox-esr"}


def open_window(browser):
    """In a profile of its own."""
    if browser == "webkit":
        return webkit()
    if browser == "firefox":
        return _with_playwright(shutil.which(PROGRAMS[browser]) or PROGRAMS[browser])
    if browser == "chromium":
        return _with_playwright(None)
    raise ValueError(f"LIFE_BROWSERS takes webkit, firefox and chromium, not {browser}")
