"""Opening and writing a large soup with the command, beside `bgolly -a HashLife`."""

import os
import subprocess
import sys
import time
from statistics import median

from life.site.runtime import CHECKOUT
from tests.bench import report
from tests.bench.workloads import FILES_TARGET, soup

_SIDE = 3000
_FORMATS = {"RLE": ".rle", "macrocell": ".mc"}
_LEAST_SECONDS = 0.01
"""Noise can bring a difference to zero or below."""
_WITH_BYTECODE = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
"""An installed package has it."""


def _seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, cwd=CHECKOUT, env=_WITH_BYTECODE, check=True, capture_output=True)
    return time.perf_counter() - started


def _life(file, output=None):
    ending = ("-o", output) if output else ("--json",)
    return _seconds(sys.executable, "-m", "life", "run", file, "-g", "0", *ending)


def _golly(file, output=None):
    ending = ("-o", output) if output else ()
    return _seconds("bgolly", "-a", "HashLife", "-M", "1024", "-m", "0", *ending, file)


def _as_golly_reads(file):
    """Golly's RLE has no comments and no position, so equal cells give equal bytes."""
    output = file.with_name("checked.rle")
    _golly(file, output)
    return output.read_bytes()


def _times(bench, source, suffix):
    """For opening, for opening and writing, and for writing: each repeat's two times."""
    file, ours, theirs = (bench.folder / f"{stem}{suffix}" for stem in ("in", "ours", "theirs"))
    _golly(source, file)
    for output in (None, ours):  # Python compiles each command's modules once.
        _life(file, output)
    opening, copying, writing = [], [], []
    for _ in range(bench.repeats):
        opening.append((_life(file), _golly(file)))
        copying.append((_life(file, ours), _golly(file, theirs)))
        both = zip(copying[-1], opening[-1], strict=True)
        writing.append([max(whole - part, _LEAST_SECONDS) for whole, part in both])
    if _as_golly_reads(ours) != _as_golly_reads(theirs):
        bench.failures.append(f"The soup's {suffix} file has other cells than Golly's")
    return opening, copying, writing


def _row(name, pairs):
    ours, golly = zip(*pairs, strict=True)
    ratios = report.spread([mine / theirs for mine, theirs in pairs])
    report.row(name, f"{median(ours):.2f}", f"{median(golly):.2f}", ratios, FILES_TARGET)


def files(bench):
    report.heading(f"{_SIDE:,}² soup", "Life Lab, s", "Golly, s", "Times Golly's time", "At most")
    source = soup(bench.folder, _SIDE)
    for name, suffix in _FORMATS.items():
        titles = f"open {name}", f"open and write {name}", f"write {name}, the difference"
        if any(map(bench.wants, titles)):
            for title, pairs in zip(titles, _times(bench, source, suffix), strict=True):
                if bench.wants(title):
                    _row(title, pairs)
