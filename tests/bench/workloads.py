"""What is timed."""

import random
import sys
from pathlib import Path
from typing import NamedTuple

from life import Rule, Topology, World, read, write
from life.geometry import centred
from life.pattern import pattern_of
from life.quadtree.sheet import Sheet

CORPUS = Path(__file__).resolve().parents[3] / "shared/corpus"
BENCH_PATTERNS = CORPUS / "patterns/bench"
RULES = CORPUS / "rules"
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"


class Workload(NamedTuple):
    name: str
    file: Path
    generations: int
    algorithms: tuple[str, ...]
    """Those of Golly's that are worth trying."""
    target: float | None = None
    """Times Golly's speed."""
    rule_file: Path | None = None

    def for_page(self):
        """The file, with its rule file inside if it has one."""
        data = self.file.read_bytes()
        return (
            write(read(data, rule_file=self.rule_file), "mc").encode() if self.rule_file else data
        )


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
    quick, hashed, larger = ("QuickLife",), ("HashLife",), ("Larger than Life",)
    isotropic = soup(folder, 1024, "B3/S2-i34q", torus=True)
    listed = [
        Workload("torus soup", soup(folder, 1024, torus=True), 1000, quick, 40),
        Workload("torus soup, B3/S2-i34q", isotropic, 1000, quick, 10),
        Workload("plane soup, 1,000", soup(folder, 1024), 1000, quick, 2),
        Workload("plane soup, 20,000", soup(folder, 1024), 20_000, quick, 1),
        Workload("Bosco soup, torus", soup(folder, 1024, BOSCO, torus=True), 1000, larger, 1.5),
        Workload("Bosco soup, plane", soup(folder, 1024, BOSCO), 500, larger, 1.5),
    ]
    if not BENCH_PATTERNS.is_dir():
        print("The corpus is not at ../shared/corpus, so only soups are timed.", file=sys.stderr)
        return listed
    life_patterns = [
        ("Turing machine", "Turing-Machine-3-state.rle", 20_000, quick + hashed),
        ("Lidka", "lidka-predecessor.rle", 30_000, quick + hashed),
        ("metacatacryst", "metacatacryst.mc", 2**24, hashed),
        ("catacryst", "catacryst.mc", 2**24, hashed),
        ("mosquito5", "mosquito5.mc", 2**24, hashed),
        ("gotts-dots", "gotts-dots.mc", 2**40, hashed),
        ("broken-lines", "broken-lines.mc", 2**20, hashed),
        ("metapixel-galaxy", "metapixel-galaxy.mc.gz", 2**16, hashed),
    ]
    listed += [
        Workload(name, BENCH_PATTERNS / file, *rest, 1) for name, file, *rest in life_patterns
    ]
    for name, file, rule in (
        ("WireWorld primes", "primes.mc", "WireWorld"),
        ("Langton's loops", "Langtons-Loops.rle", "Langtons-Loops"),
    ):
        pattern = CORPUS / "patterns/ruletable" / file
        listed.append(Workload(name, pattern, 2**20, ("RuleLoader",), 1.5, RULES / f"{rule}.rule"))
    return listed
