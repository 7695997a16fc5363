"""The soup search beside a loop over the first release's census, and its memory."""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import life
from life.soups import exports
from life.soups.results import Search
from life.tasks import finish
from tests.bench import report
from tests.bench.page import FULL_HD
from tests.bench.startup import CHECKOUT, RELEASE, release_checkout

_SOUPS, _CENSUSES, _LONG_RUN = 100_000, 100, 1_000_000
_CENSUS_LOOP = """
import sys, time, life
soups = [life.read(text) for text in sys.stdin.read().split("\\0")]
life.census(soups[0])
began = time.perf_counter()
for soup in soups:
    life.census(soup)
print(len(soups) / (time.perf_counter() - began))
"""


def _census_rate(checkout, seed):
    texts = "\0".join(life.write(life.soup(f"{seed}{number}")) for number in range(_CENSUSES))
    command = [sys.executable, "-c", _CENSUS_LOOP]
    return float(subprocess.check_output(command, input=texts, cwd=checkout, text=True))


def _command(soups, seed, workers):
    options = ["-n", soups, "--seed", seed, "--workers", workers, "--json"]
    return [sys.executable, "-m", "life", "search", *map(str, options)]


def _command_rate(seed, workers):
    began = time.perf_counter()
    subprocess.run(_command(_SOUPS, seed, workers), cwd=CHECKOUT, check=True, capture_output=True)
    return _SOUPS / (time.perf_counter() - began)


def _page_rate(bench, seed):
    """With one worker, which a page takes when it is told of two cores."""
    link = finish(exports.to_link(Search("B3/S23", "C1", seed, _SOUPS)))
    with bench.browser.new_context(viewport=FULL_HD, locale="en") as context:
        page = context.new_page()
        page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 2})")
        page.goto(f"{bench.url}#rle=!")
        page.wait_for_selector("html[data-works-offline]", state="attached")
        began = time.perf_counter()
        page.goto(f"{bench.url}#{link}")
        page.get_by_text(f"{_SOUPS:,} of {_SOUPS:,}").wait_for(timeout=0)
        return _SOUPS / (time.perf_counter() - began)


def soups(bench):
    checkout = release_checkout(bench.folder / "census")
    ways = {
        f"`life.census` in a loop, at commit {RELEASE}": lambda seed: _census_rate(checkout, seed),
        "`life.census` in a loop, now": lambda seed: _census_rate(CHECKOUT, seed),
        "`life search`, one worker": lambda seed: _command_rate(seed, 1),
        "`life search`, two workers": lambda seed: _command_rate(seed, 2),
        "The page, one worker": lambda seed: _page_rate(bench, seed),
    }
    # The first is what the others are measured against.
    ways = {way: rate for at, (way, rate) in enumerate(ways.items()) if not at or bench.wants(way)}
    runs = [[rate(f"bench{run}_") for rate in ways.values()] for run in range(bench.repeats)]
    report.heading("", "Soups a second", "Times the loop")
    for at, way in enumerate(ways):
        rate, ratios = median(run[at] for run in runs), [run[at] / run[0] for run in runs]
        report.row(way, f"{rate:,.{int(rate < 100)}f}", report.spread(ratios))


def million(bench):
    """Linux only."""
    sizes = []
    with subprocess.Popen(
        _command(_LONG_RUN, "bench", 1), cwd=CHECKOUT, stdout=subprocess.DEVNULL
    ) as search:
        while search.poll() is None:
            status = Path(f"/proc/{search.pid}/status").read_text()
            sizes += [int(size) // 1024 for size in re.findall(r"VmRSS:\s*(\d+)", status)]
            time.sleep(1)
    if search.returncode:
        bench.failures.append(f"million: the search failed with status {search.returncode}")
        return
    tenths = [max(sizes[len(sizes) * n // 10 : len(sizes) * (n + 1) // 10]) for n in range(10)]
    print(f"{_LONG_RUN:,} soups in {len(sizes)} s. Most MB in each tenth:", *tenths)
