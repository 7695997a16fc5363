"""Times Life Lab in Chromium beside its peers, and prints Markdown tables."""

import argparse
import os
import random
import shutil
import tempfile
import time
from pathlib import Path

from tests.bench import drawn, feel, files, report, soups, speed, stalls, startup
from tests.bench.workloads import DEBIAN_GOLLY
from tests.e2e.harness import find_browser, launched_browser, served_site

PARTS = {
    "speed": speed.speed,
    "files": files.files,
    "drawn": drawn.drawn,
    "stalls": stalls.stalls,
    "area": speed.area,
    "ranges": speed.ranges,
    "plain": speed.plain,
    "frames": feel.frames,
    "pause": feel.pause,
    "startup": startup.startup,
    "soak": feel.soak,
    "soups": soups.soups,
    "million": soups.million,
}
_RUN_GOLLY = {"speed", "files", "drawn", "area"}
_READ_GOLLY = {"speed", "drawn", "frames", "pause"}


class Bench(argparse.Namespace):
    """The options, and what all parts share: `browser`, `url` and a scratch `folder`."""

    def __init__(self):
        self.failures = []
        self.has_matched = False

    def wants(self, name):
        is_wanted = self.only.lower() in str(name).lower()
        self.has_matched |= is_wanted
        return is_wanted


def _folder(text):
    """`run` has left the folder that the user was in."""
    return Path(os.environ.get("STARTED_IN", ""), text).resolve()


def _options():
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument("--only", default="", help="only the rows whose name has this text")
    parser.add_argument(
        "--golly",
        type=_folder,
        default=DEBIAN_GOLLY,
        help="the folder with Golly's Patterns and Rules; default: %(default)s",
    )
    parser.add_argument("--draws", type=int, default=5, help="drawn: how many patterns")
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**6), help="drawn: default: a fresh one"
    )
    parser.add_argument("--minutes", type=int, default=10, help="soak: how long")
    parser.add_argument(
        "--release",
        type=_folder,
        help=f"startup: the built site of commit {startup.RELEASE}; default: build it",
    )
    bench = parser.parse_args(namespace=Bench())
    bench.parts = bench.parts or list(PARTS)
    if unknown := set(bench.parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    if _RUN_GOLLY & set(bench.parts) and not shutil.which("bgolly"):
        parser.error("bgolly was not found: install Debian's package golly")
    for name in ("Patterns", "Rules"):
        if _READ_GOLLY & set(bench.parts) and not (bench.golly / name).is_dir():
            parser.error(f"{bench.golly} has no {name}: install Debian's golly, or give --golly")
    if bench.release and not (bench.release / "index.html").is_file():
        parser.error(f"{bench.release} is not a built site")
    for name in ("repeats", "draws", "minutes"):
        if getattr(bench, name) < 1:
            parser.error(f"--{name} must be at least 1")
    try:
        if not find_browser():
            parser.error("No browser was found: install Debian's chromium, or set LIFE_BROWSER")
    except FileNotFoundError as error:
        parser.error(str(error))
    return bench


def main():
    bench = _options()
    with (
        tempfile.TemporaryDirectory() as folder,
        served_site() as bench.url,
        launched_browser() as bench.browser,
    ):
        bench.folder = Path(folder)
        print(f"{report.processor()}; Chromium {bench.browser.version}; repeats: {bench.repeats}")
        for part in bench.parts:
            print(f"\n## {part}\n", flush=True)
            started = time.monotonic()
            PARTS[part](bench)
            print(f"\nThis part took {time.monotonic() - started:.0f} s.")
    if bench.only and not bench.has_matched:
        bench.failures.append(f"--only: no row has {bench.only!r} in its name")
    if bench.failures:
        raise SystemExit("\n".join(["", *bench.failures]))


if __name__ == "__main__":
    main()
