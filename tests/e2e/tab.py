"""The page as a user meets it: controls, pointers, and the pixels of the canvas."""

import json
import os
import time

from playwright.sync_api import expect

from life.errors import catalogue

PATIENCE_SECONDS = int(os.environ.get("LIFE_PATIENCE", "60"))
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

_PIXELS = """
const canvas = document.getElementById("board");
const { width, height } = canvas;
const copy = new OffscreenCanvas(width, height).getContext("2d");
copy.drawImage(canvas, 0, 0);
const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
const top = canvas.getBoundingClientRect().top;
const themed = (name) => {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const [red, green, blue] = getComputedStyle(probe).color.match(/[0-9]+/g).map(Number);
  probe.remove();
  return ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;
};
"""
_EXTENT = """
const wanted = input.map(themed);
let [count, left, high, right, low] = [0, width, height, 0, 0];
pixels.forEach((pixel, at) => {
  if (!wanted.includes(pixel)) return;
  const [x, y] = [at % width, Math.floor(at / width)];
  count++;
  [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
  [high, low] = [Math.min(high, y), Math.max(low, y + 1)];
});
const r = devicePixelRatio;
return count ? [left / r, top + high / r, (right - left) / r, (low - high) / r] : null;
"""
_COLOURS_AT = """
const at = ([x, y]) => Math.floor((y - top) * devicePixelRatio) * width
  + Math.floor(x * devicePixelRatio);
const names = ["cell", "newborn", "dying", "faded", "board"];
const values = names.map(themed);
return input.map((point) => names[values.indexOf(pixels[at(point)])] ?? null);
"""
_COVERED = """
const empty = ["board", "grid"].map(themed);
return pixels.filter((pixel) => !empty.includes(pixel)).length;
"""
_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Content Security Policy: ${event.violatedDirective} ${event.blockedURI}`));
"""
_TRANSFER = """(target, [type, text, name]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name));
  else data.setData("text/plain", text);
  const event = new Event(type, { bubbles: true, cancelable: true });
  target.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
}"""
ALIVE = ("cell", "newborn")


def said(key, language="en", **details):
    return catalogue(language)[key].format(**details)


class Tab:
    def __init__(self, context, url):
        self.url = url
        self.faults = []
        """Uncaught errors, breaches of the security policy, and requests that leave the site."""
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.add_init_script(_REPORT_VIOLATIONS)
        self.page.on("pageerror", self._check_error)
        self.page.on("console", self._check_message)
        context.on("request", self._check_request)

    def _check_error(self, error):
        # Playwright's own script for blocking service workers throws this in the sandbox's frame.
        if "Failed to read the 'serviceWorker' property" not in str(error):
            self.faults.append(str(error))

    def _check_message(self, message):
        if message.type == "error" or "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _check_request(self, request):
        if not request.url.startswith((self.url, "blob:")):
            self.faults.append(f"A request left the site: {request.url}")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def visit(self, fragment=""):
        self.page.goto(self.url + fragment)
        self.page.evaluate("life.ready")
        return self

    def until(self, read, expected=True):
        """Wait until `read()` gives what is expected."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (seen := read()) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(30)
        assert seen == expected

    # window.life

    def life(self, method, *arguments):
        return self.page.evaluate("([name, list]) => life[name](...list)", [method, arguments])

    def load(self, pattern):
        return self.life("load", str(pattern))

    def generation(self):
        return int(self.life("status")["generation"])

    def population(self):
        return int(self.life("status")["population"])

    def matrix(self):
        return json.loads(self.life("export", "matrix"))

    # Controls

    def press(self, action):
        """Click an action's button, through the menu if that is where it is."""
        button = self[f"[data-action={action}]:visible"]
        menus = self[f"[popover]:has([data-action={action}])"]
        if not button.count() and menus.count():
            self[f"[popovertarget={menus.first.get_attribute('id')}]"].click()
        button.first.click()

    def dismiss_welcome(self):
        self["#welcome-close"].click()

    def keys(self, *keys):
        self["#board"].focus()
        for key in keys:
            self.page.keyboard.press(key)

    def choose_in_menu(self, selector, value):
        menu = self[f"[popover]:has({selector})"].get_attribute("id")
        self[f"[popovertarget={menu}]"].click()
        self[selector].select_option(value)
        self.page.keyboard.press("Escape")

    def submit(self):
        self["dialog[open] [type=submit]"].click()

    def apply(self):
        self.submit()
        expect(self["dialog[open]"]).to_have_count(0)

    def expect_paused(self):
        expect(self["#play"]).not_to_contain_class("playing")

    def drag(self, start, *points, button="left"):
        """Each point is a single event, as in a very fast stroke."""
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        for point in points:
            self.page.mouse.move(*point)
        self.page.mouse.up(button=button)

    def start_endless_step(self, how):
        """`how` is "play" or "step"."""
        self.choose_in_menu("#engine", "reference")
        self["#speed"].press("End")
        self.press(how)
        expect(self["#generation"]).not_to_have_text("0")

    def pick_file(self, file):
        self.press("open")
        with self.page.expect_file_chooser() as picker:
            self["#open-choose"].click()
        picker.value.set_files(file)

    def transfer(self, event, text, file=None, target="#board"):
        """Paste or drop the text, as a file if that is given a name."""
        self[target].evaluate(_TRANSFER, [event, text, file])

    def drop_paths(self, paths, target):
        """Real files and folders, as a file manager drags them."""
        box = self[target].bounding_box()
        drag = {
            "x": box["x"] + box["width"] / 2,
            "y": box["y"] + box["height"] / 2,
            "data": {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1},
        }
        browser = self.page.context.new_cdp_session(self.page)
        for kind in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": kind, **drag})
        browser.detach()

    # Pixels

    def _look(self, script, argument=None):
        return self.page.evaluate(f"(input) => {{ {_PIXELS} {script} }}", argument)

    def extent(self, *colours):
        """The left, top, width and height of all pixels in these theme colours, or None."""
        return self._look(_EXTENT, colours)

    def colours_at(self, *points):
        return self._look(_COLOURS_AT, points)

    def covered_pixels(self):
        return self._look(_COVERED)

    def grid(self, columns, rows):
        """The bounded board that is on the screen, found by its painted edge."""
        return Grid(self, columns, rows)


class Grid:
    def __init__(self, tab, columns, rows):
        self._tab, self._columns, self._rows = tab, columns, rows
        self._box = tab.extent("edge")

    def centre(self, column, row):
        left, top, width, height = self._box
        return (
            left + (column + 0.5) * width / self._columns,
            top + (row + 0.5) * height / self._rows,
        )

    def colours(self):
        points = [self.centre(x, y) for y in range(self._rows) for x in range(self._columns)]
        seen = self._tab.colours_at(*points)
        return [seen[at : at + self._columns] for at in range(0, len(seen), self._columns)]

    def painted(self):
        return [[int(colour in ALIVE) for colour in row] for row in self.colours()]

    def expect(self, matrix):
        """Both the pixels and Python's board are this matrix."""
        self._tab.until(self.painted, matrix)
        assert self._tab.matrix() == matrix
