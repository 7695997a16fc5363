"""What is timed."""

import random
import sys
from pathlib import Path
from typing import NamedTuple

from life import Rule, Topology, World, write
from life.geometry import centred
from life.pattern import pattern_of
from life.quadtree.sheet import Sheet

BENCH_PATTERNS = Path(__file__).resolve().parents[3] / "shared/corpus/patterns/bench"


class Workload(NamedTuple):
    name: str
    file: Path
    generations: int
    algorithms: tuple[str, ...]
    """Those of Golly's that are worth trying."""


def soup(folder, side, rule="B3/S23", torus=False):
    """A file of a seeded, half-alive square."""
    area = centred(side, side)
    sheet = Sheet(area)
    cells = random.Random(side).getrandbits(sheet.rect.area) & sheet.mask(area)
    board = Topology(f"T{side}" if torus else "")
    file = folder / f"soup-{side}-{rule.replace('/', '')}-{board}.rle"
    if not file.exists():
        file.write_text(write(World(pattern_of(sheet.tree([cells])), Rule(rule), board)))
    return file


def workloads(folder):
    quick, hashed = ("QuickLife",), ("HashLife",)
    listed = [
        Workload("torus soup", soup(folder, 1024, torus=True), 1000, quick),
        Workload("torus soup, B3/S2-i34q", soup(folder, 1024, "B3/S2-i34q", True), 1000, quick),
        Workload("plane soup, 1,000", soup(folder, 1024), 1000, quick),
        Workload("plane soup, 20,000", soup(folder, 1024), 20_000, quick),
    ]
    if not BENCH_PATTERNS.is_dir():
        print("The corpus is not at ../shared/corpus, so only soups are timed.", file=sys.stderr)
        return listed
    from_corpus = [
        ("Turing machine", "Turing-Machine-3-state.rle", 20_000, quick + hashed),
        ("Lidka", "lidka-predecessor.rle", 30_000, quick + hashed),
        ("metacatacryst", "metacatacryst.mc", 2**24, hashed),
        ("catacryst", "catacryst.mc", 2**24, hashed),
        ("mosquito5", "mosquito5.mc", 2**24, hashed),
        ("gotts-dots", "gotts-dots.mc", 2**40, hashed),
        ("broken-lines", "broken-lines.mc", 2**20, hashed),
        ("metapixel-galaxy", "metapixel-galaxy.mc.gz", 2**16, hashed),
    ]
    return listed + [
        Workload(name, BENCH_PATTERNS / file, *rest) for name, file, *rest in from_corpus
    ]
