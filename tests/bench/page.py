"""A fresh page to measure."""

import base64
import re
from contextlib import contextmanager
from pathlib import Path

FULL_HD = {"width": 1920, "height": 1080}

# Times each request to the worker, from the page's side.
_WATCH = """
window.trips = [];
window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
const post = Worker.prototype.postMessage, open = new Map(), heard = new WeakSet();
Worker.prototype.postMessage = function (message, ...rest) {
  const request = message?.json && JSON.parse(message.json);
  if (request) open.set(request.id, [request.op, performance.now()]);
  if (!heard.has(this)) {
    heard.add(this);
    this.addEventListener("message", (event) => {
      const id = Number(/^\\{"id": (\\d+)/.exec(event.data?.json)?.[1]);
      const [op, start] = open.get(id) ?? [];
      if (op) trips.push({ op, drawn: !!event.data.size, ms: event.timeStamp - start });
      open.delete(id);
    });
  }
  return post.call(this, message, ...rest);
};
"""


@contextmanager
def fresh_page(browser, url, data):
    """A new profile whose first board is empty and paused, so nothing is warm; then the file."""
    context = browser.new_context(viewport=FULL_HD, locale="en")
    try:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.add_init_script(_WATCH)
        page.goto(f"{url}#rle=!")
        page.evaluate(
            "data => life.load(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)))",
            base64.b64encode(data).decode(),
        )
        # The service worker's first copy of the site is no part of what is measured.
        page.wait_for_selector("html[data-works-offline]", state="attached")
        page.wait_for_timeout(500)
        yield page
    finally:
        context.close()


def time_advance(page, generations, *, with_compiling=True):
    """Seconds for `advance` and `status`, plus all the compiling that the page did earlier."""
    milliseconds, status = page.evaluate(
        """async (count) => {
          const started = performance.now();
          await life.advance(count);
          const status = await life.status();
          return [performance.now() - started, status];
        }""",
        str(generations),
    )
    compiling = page.workers[0].evaluate(
        "performance.getEntriesByName('life:compile').reduce((sum, it) => sum + it.duration, 0)"
    )
    return (milliseconds + compiling * with_compiling) / 1000, status


def renderer_megabytes(browser, field="VmHWM"):
    """The largest renderer's peak resident memory, or with VmRSS its present one. Linux only."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"]
    sizes = [re.search(rf"{field}:\s*(\d+)", file.read_text()) for file in files if file.exists()]
    return max((int(size[1]) for size in sizes if size), default=0) / 1024
