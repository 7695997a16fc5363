"""Patterns drawn at random from Golly's collection, so that nothing can be tuned to a list."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from life import LifeError
from life.rules.rule import definition_of
from tests.bench import comparing, peers
from tests.bench.workloads import Workload

_PATTERN = re.compile(r"\.(rle|mc|lif|mcl)(\.gz)?$")
_MOST_GENERATIONS = 2**40
_GOLLY_SECONDS = 0.7
"""Rounding the generations down to a power of two leaves about half a second."""
_LEAST_GOLLY_SECONDS = 0.1
"""Below this, as for a gun under HashLife, only the programs' overheads would be compared."""


def _algorithms(workload):
    # Golly 3.3 has no Super, and QuickLife reads no macrocell.
    unfit = ("Super", "QuickLife") if ".mc" in workload.file.suffixes else ("Super",)
    names = definition_of(workload.world.rule).golly_algorithms
    return [name for name in names if name not in unfit]


def _sized(workload):
    """With the highest power of two that Golly reaches in time, or None if it makes no step."""
    reach = {
        name: peers.golly_reach(workload, name, _GOLLY_SECONDS) for name in _algorithms(workload)
    }
    if not any(reach.values()):
        return None
    power = max(reach.values()).bit_length() - 1
    return replace(
        workload,
        name=f"{workload.name}, 2^{power}",
        generations=2**power,
        algorithms=tuple(sorted(filter(reach.get, reach), key=reach.get, reverse=True)),
    )


def _candidates(bench, skipped):
    """Workloads, each with Golly's best run. The others are counted in `skipped`."""
    folder = bench.golly / "Patterns"
    files = sorted(file for file in folder.rglob("*") if _PATTERN.search(file.name))
    random.Random(bench.seed).shuffle(files)
    for file in files:
        if not bench.wants(name := str(file.relative_to(folder))):
            continue
        try:
            workload = _sized(
                Workload(name, file, _MOST_GENERATIONS, (), rules=bench.golly / "Rules")
            )
        except LifeError:
            skipped["refused by Life Lab"] += 1
            continue
        if not (best := workload and peers.best_golly_run(workload, bench.folder)):
            skipped["not run by Golly"] += 1
        elif best[0].seconds < _LEAST_GOLLY_SECONDS:
            skipped[f"done by Golly in under {_LEAST_GOLLY_SECONDS} s"] += 1
        else:
            yield workload, best


def drawn(bench):
    print(f"Seed {bench.seed}.\n")
    comparing.heading()
    skipped = Counter({"refused by Life Lab": 0})
    chosen = islice(_candidates(bench, skipped), bench.draws)
    rows = [comparing.compare(bench, workload, best) for workload, best in chosen]
    print(f"\nSkipped: {', '.join(f'{count} {why}' for why, count in skipped.items())}.")
    if rows := list(filter(None, rows)):
        print(f"Geometric mean of {len(rows)}: {comparing.mean_of(rows)}.")
