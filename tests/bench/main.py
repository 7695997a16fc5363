"""Times Life Lab in Chromium beside its peers, and prints Markdown tables."""

import argparse
import shutil
import tempfile
from pathlib import Path

from tests.bench import feel, soups, speed, startup
from tests.e2e.harness import launched_browser, served_site

PARTS = {
    "speed": speed.speed,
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


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    parser.add_argument(
        "--only", default="", help="speed, pause: only work whose name has this text"
    )
    parser.add_argument("--minutes", type=int, default=10, help="soak: how long")
    parser.add_argument(
        "--release",
        type=Path,
        help=f"startup: the built site of commit {startup.RELEASE}; default: build it",
    )
    bench = parser.parse_args()
    parts = bench.parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"unknown part {min(unknown)}")
    if {"speed", "area"} & set(parts) and not shutil.which("bgolly"):
        parser.error("bgolly was not found: install Debian's package golly")

    with (
        tempfile.TemporaryDirectory() as folder,
        served_site() as bench.url,
        launched_browser() as bench.browser,
    ):
        bench.folder = Path(folder)
        for part in parts:
            print(f"\n## {part}\n", flush=True)
            PARTS[part](bench)


if __name__ == "__main__":
    main()
