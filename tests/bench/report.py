"""Markdown tables, and the machine that they are from."""

import os
import platform
import re
from pathlib import Path
from statistics import median


def heading(*titles):
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def ratio(value):
    return f"{value:.{1 if value >= 1 else 2}f}"


def spread(ratios):
    """The median and the range, as in "2.0 (0.50 to 12.0)"."""
    return f"{ratio(median(ratios))} ({ratio(min(ratios))} to {ratio(max(ratios))})"


def processor():
    facts = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", facts.read_text()) if facts.exists() else None
    return f"{name[1] if name else platform.processor()}, {os.cpu_count()} cores"
