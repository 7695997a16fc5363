"""Opening and writing a large soup with the command, beside `bgolly -a HashLife`."""

import subprocess
import sys
import time
from statistics import median

from life.site.runtime import CHECKOUT
from tests.bench import report
from tests.bench.workloads import FILES_TARGET, soup

_SIDE = 3000
_FORMATS = {"RLE": ".rle", "macrocell": ".mc"}


def _seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True)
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


def _row(name, pairs):
    ours, golly = zip(*pairs, strict=True)
    ratios = report.spread([mine / theirs for mine, theirs in pairs])
    report.row(name, f"{median(ours):.2f}", f"{median(golly):.2f}", ratios, FILES_TARGET)


def files(bench):
    report.heading(f"{_SIDE:,}² soup", "Life Lab, s", "Golly, s", "Times Golly's time", "At most")
    source = soup(bench.folder, _SIDE)
    for name, suffix in _FORMATS.items():
        opening, copying = f"open {name}", f"open and write {name}"
        if not (bench.wants(opening) or bench.wants(copying)):
            continue
        file, ours, theirs = (bench.folder / f"{stem}{suffix}" for stem in ("in", "ours", "theirs"))
        _golly(source, file)
        if bench.wants(opening):
            _row(opening, [(_life(file), _golly(file)) for _ in range(bench.repeats)])
        if bench.wants(copying):
            _row(copying, [(_life(file, ours), _golly(file, theirs)) for _ in range(bench.repeats)])
            if _as_golly_reads(ours) != _as_golly_reads(theirs):
                bench.failures.append(f"{copying}: the cells differ from Golly's")
