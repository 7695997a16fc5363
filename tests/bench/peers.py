"""Golly and lifelib, each timed without reading the file."""

import importlib.util
import os
import re
import subprocess
import sys
from typing import NamedTuple

import life

_MEGABYTES = 1024
_ANY_STATES = "/2/256:"
_HASHING = {"HashLife", "RuleLoader"}

_LIFELIB = """
import sys, time, lifelib
tree = lifelib.load_rules("b3s23").lifetree(memory=int(sys.argv[3]), n_layers=1)
pattern = tree.load(sys.argv[1])
started = time.perf_counter()
population = pattern[int(sys.argv[2])].population
print(time.perf_counter() - started, population)
"""


class GollyRun(NamedTuple):
    seconds: float
    peak_megabytes: float
    options: tuple[str, ...]


def _bgolly(workload, *options):
    command = ["bgolly", "-M", str(_MEGABYTES), "-m", str(workload.generations), *options]
    if workload.rule_file:
        command += ["-s", f"{workload.rule_file.parent}/"]
    with subprocess.Popen(
        [*command, workload.file], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return output, usage.ru_maxrss / 1024


def time_golly(workload, options):
    output, peak = _bgolly(workload, "-b", *options)
    stamps = [float(stamp) for stamp in re.findall(r"^([0-9.]+) [0-9,]+(?::|$)", output, re.M)]
    return GollyRun(stamps[-1] - stamps[0], peak, options)


def best_golly_options(workload):
    """The quickest algorithm and step size: all at once, or in 16 steps."""
    count = workload.generations
    steps = [count // parts for parts in (1, 16) if count % parts == 0]
    candidates = [
        ("-a", algorithm, "-i", str(step))
        for algorithm in workload.algorithms
        for step in (steps if algorithm in _HASHING else steps[:1])
    ]
    return min(time_golly(workload, options) for options in candidates).options


def golly_result(workload, options, folder):
    """The final pattern. Only hashing writes macrocell, and only macrocell holds the largest."""
    file = folder / ("result.mc" if _HASHING & set(options) else "result.rle")
    _bgolly(workload, "-q", "-q", "-o", str(file), *options)
    return life.read(file.read_bytes(), rule=_ANY_STATES).pattern


def time_lifelib(workload, folder):
    """Seconds and population, or None where lifelib is absent, fails or does not apply."""
    world = life.read(workload.for_page())
    if not importlib.util.find_spec("lifelib") or world.notation != "B3/S23":
        return None
    file = folder / "lifelib.mc"
    file.write_text(life.write(world, "mc"))
    arguments = [str(file), str(workload.generations), str(_MEGABYTES)]
    done = subprocess.run(
        [sys.executable, "-c", _LIFELIB, *arguments], capture_output=True, text=True
    )
    if done.returncode:
        print(f"lifelib failed: {done.stderr.strip()[-200:]}", file=sys.stderr)
        return None
    seconds, population = done.stdout.split()[-2:]
    return float(seconds), int(population)
