"""What is timed."""

import random
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from life import LifeError, LifeWarning, Pattern, Rule, Topology, World, read, write
from life.geometry import centred
from life.pattern import pattern_of
from life.quadtree.sheet import Sheet

DEBIAN_GOLLY = Path("/usr/share/golly")
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"

HASHLIFE_SIX = (
    "metacatacryst",
    "catacryst",
    "mosquito5",
    "gotts-dots",
    "broken-lines",
    "metapixel-galaxy",
)
HASHLIFE_TARGET = 2
"""Times Golly's speed, as the geometric mean of those six."""
FILES_TARGET = 4
"""Times Golly's time, at most."""
SLICE_TARGET = 100
"""Milliseconds, at most."""


@dataclass(frozen=True)
class Workload:
    name: str
    file: Path
    generations: int
    algorithms: tuple[str, ...]
    """Those of Golly's that are worth trying, the likeliest first."""
    target: float | None = None
    """Times Golly's speed."""
    rules: Path | None = None
    """A folder that has its rule file, if it needs one."""

    @cached_property
    def world(self):
        return read_quietly(self.file, self.rules)

    @cached_property
    def for_page(self):
        """The file, with its rule file inside if it needs one."""
        try:
            if self.rules:
                read_quietly(self.file)
        except LifeError:
            return write(self.world, "mc").encode()
        return self.file.read_bytes()


def read_quietly(file, rules=None):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", LifeWarning)
        return read(file, rule_file=rules)


def soup(folder, side, rule="B3/S23", torus=False):
    """A file of a seeded, half-alive square."""
    board = Topology(f"T{side}" if torus else "")
    file = folder / f"soup-{side}-{rule.replace('/', '')}-{board}.rle"
    if not file.exists():
        area = centred(side, side)
        sheet = Sheet(area)
        cells = random.Random(side).getrandbits(sheet.rect.area) & sheet.mask(area)
        file.write_text(write(World(pattern_of(sheet.tree([cells])), Rule(rule), board)))
    return file


def explosive(folder):
    """A file of 20 x 20 small soups, far apart, each of which grows at the speed of light."""
    chance, apart = random.Random(0), 4001
    corners = [(apart * column, apart * row) for row in range(20) for column in range(20)]
    square = [(x, y) for y in range(8) for x in range(8)]
    cells = [
        (left + x, top + y) for left, top in corners for x, y in square if chance.random() < 0.5
    ]
    file = folder / "explosive.rle"
    file.write_text(write(World(Pattern(cells), Rule("B2/S"))))
    return file


def _soups(folder):
    quick, larger = ("QuickLife",), ("Larger than Life",)
    isotropic = soup(folder, 1024, "B3/S2-i34q", torus=True)
    return [
        Workload("torus soup", soup(folder, 1024, torus=True), 1000, quick, 40),
        Workload("torus soup, B3/S2-i34q", isotropic, 1000, quick, 10),
        Workload("plane soup, 1,000", soup(folder, 1024), 1000, quick, 2),
        Workload("plane soup, 20,000", soup(folder, 1024), 20_000, quick, 1),
        Workload("Bosco soup, torus", soup(folder, 1024, BOSCO, torus=True), 1000, larger, 1.5),
        Workload("Bosco soup, plane", soup(folder, 1024, BOSCO), 500, larger, 1.5),
    ]


def _named(golly):
    quick, hashed, loader = ("QuickLife",), ("HashLife",), ("RuleLoader",)
    turing = "Life/Signal-Circuitry/Turing-Machine-3-state.rle"
    listed = [
        ("Turing machine", turing, 20_000, hashed + quick, 1),
        ("Lidka", "Life/Methuselahs/lidka-predecessor.rle", 30_000, quick + hashed, 1),
        ("metacatacryst", "HashLife/metacatacryst.mc", 2**24, hashed, 1),
        ("catacryst", "HashLife/catacryst.mc", 2**24, hashed, 1),
        ("mosquito5", "HashLife/mosquito5.mc", 2**24, hashed, 1),
        ("gotts-dots", "HashLife/gotts-dots.mc", 2**40, hashed, 1),
        ("broken-lines", "HashLife/broken-lines.mc", 2**20, hashed, 1),
        ("metapixel-galaxy", "HashLife/metapixel-galaxy.mc.gz", 2**16, hashed, 1),
        ("jagged", "HashLife/jagged.mc", 2**22, hashed, 1),
        ("WireWorld primes", "WireWorld/primes.mc", 2**20, loader, 1.5),
        ("Langton's loops", "Loops/Langtons-Loops.rle", 2**20, loader, 1.5),
    ]
    return [
        Workload(name, golly / "Patterns" / file, *rest, rules=golly / "Rules")
        for name, file, *rest in listed
    ]


def workloads(bench):
    return [each for each in _soups(bench.folder) + _named(bench.golly) if bench.wants(each.name)]
