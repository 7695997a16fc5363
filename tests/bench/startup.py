"""A shared link's first visit on two networks and a return visit, beside the first release."""

import shutil
import subprocess
import sys
from collections import defaultdict
from statistics import median

import life
from life.site import builder
from life.site.runtime import CHECKOUT
from tests.app.samples import GUN
from tests.bench import report
from tests.e2e.pages import Line, pages

RELEASE = "6ec7554"
FAST, SLOW = Line(10, 0.04), Line(1.6, 0.15)
_PYTHON_FILES = ("runtime/pyodide/", "runtime/pyscript/", "life.zip", "worker.py")
_PATIENCE_MILLISECONDS = 300_000

_WATCH = """
window.moments = {};
const note = (moment) => { moments[moment] ??= performance.now() / 1000; };
const counts = (id) => /[1-9]/.test(document.getElementById(id)?.textContent ?? "");
new MutationObserver(() => {
  if (counts("population")) note("shown");
  if (counts("generation")) note("playing");
}).observe(document, { subtree: true, childList: true, characterData: true });
addEventListener("DOMContentLoaded", () => life.ready.then(() => {
  note("ready");
  moments.readyAt = Date.now() / 1000;
  if (!location.hash.includes("play=1")) document.getElementById("play").click();
}));
"""


def _visit(context, url):
    """The seconds from the navigation's start to each moment. The page stays open, paused."""
    page = context.new_page()
    page.set_default_timeout(_PATIENCE_MILLISECONDS)
    page.add_init_script(_WATCH)
    page.goto(url, wait_until="commit")
    page.wait_for_function("() => window.moments?.ready && moments.playing", polling=200)
    page.click("#play")
    return page, page.evaluate("moments")


def _figures(browser, host, fragment):
    url = f"{host.url}#{fragment}"
    host.line = SLOW
    with browser.new_context() as context:
        _, slow = _visit(context, url)

    host.line = FAST
    with browser.new_context() as context:
        page, fast = _visit(context, url)
        host.line = None
        # The visit before may have begun its offline copy as it was closed.
        began = fast["readyAt"] - fast["ready"]
        fetched = [each for each in host.downloads if began <= each.asked_at < fast["readyAt"]]
        page.wait_for_selector("html[data-works-offline]")
        page.close()
        host.line = FAST
        page, again = _visit(context, url)

    beside = [each for each in fetched if not each.name.startswith(_PYTHON_FILES)]
    return {
        "A link's pattern on screen, 10 Mbit/s, s": fast["shown"],
        "The same, playing, 1.6 Mbit/s, s": slow["playing"],
        "Python ready, 10 Mbit/s, s": fast["ready"],
        "Python ready, 1.6 Mbit/s, s": slow["ready"],
        "Bytes beside Pyodide and the package, MB": sum(each.size for each in beside) / 1e6,
        "Bytes until Python is ready, MB": sum(each.size for each in fetched) / 1e6,
        "Return visit, to the first generation, s": again["playing"],
        "Return visit, Python ready, s": again["ready"],
    }


def release_checkout(place):
    archive = place.with_suffix(".tar")
    if subprocess.call(["git", "archive", "--output", archive, RELEASE], cwd=CHECKOUT):
        raise SystemExit(f"Commit {RELEASE} was not found: this part needs a clone with history")
    shutil.unpack_archive(archive, place)
    return place


def _built_release(folder):
    checkout, site = release_checkout(folder / "checkout"), folder / "release"
    subprocess.run(
        [sys.executable, "-m", "life", "build", site], cwd=checkout, check=True, stdout=sys.stderr
    )
    return site


def startup(bench):
    builder.build(bench.folder / "site")
    fragment = life.share_link(life.read(GUN)).partition("#")[2]
    then, now = defaultdict(list), defaultdict(list)
    with (
        pages(bench.release or _built_release(bench.folder)) as release,
        pages(bench.folder / "site") as site,
    ):
        for _ in range(bench.repeats):
            for runs, host, link in (then, release, fragment), (now, site, f"{fragment}&play=1"):
                for row, figure in _figures(bench.browser, host, link).items():
                    runs[row].append(figure)
    report.heading("", f"Commit {RELEASE}", "Now", "Ratio")
    for row in filter(bench.wants, now):
        ratios = [new / old for old, new in zip(then[row], now[row], strict=True)]
        report.row(
            row, f"{median(then[row]):.2f}", f"{median(now[row]):.2f}", report.spread(ratios)
        )
