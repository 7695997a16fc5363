"""Golly and lifelib, each timed without reading the file."""

import importlib.util
import os
import re
import signal
import subprocess
import sys
import threading
import time
from typing import NamedTuple

import life

HAS_LIFELIB = importlib.util.find_spec("lifelib") is not None

_MEGABYTES = 1024
_ANY_STATES = "/2/256:"
_UNHASHED = {"QuickLife", "Larger than Life"}
_LONGEST_SECONDS = 120
_PATIENCE = 2
"""Times the quickest way's whole command, since the ways differ in reading and writing too."""
_QUIET = ("-q", "-q")
"""Only the time of each step is printed. Golly would otherwise count the cells after each."""

_LIFELIB = """
import sys, time, lifelib
tree = lifelib.load_rules("b3s23").lifetree(memory=int(sys.argv[3]), n_layers=1)
pattern = tree.load(sys.argv[1])
started = time.perf_counter()
population = pattern[int(sys.argv[2])].population
print(time.perf_counter() - started, population)
"""


class GollyError(Exception):
    pass


class GollyRun(NamedTuple):
    seconds: float
    peak_megabytes: float
    options: tuple[str, ...]


class _Output(NamedTuple):
    text: str
    has_ended: bool
    """It neither failed nor was stopped."""
    seconds: float
    peak_megabytes: float


def _bgolly(workload, generations, options, most_seconds=_LONGEST_SECONDS):
    last = workload.world.generation + generations
    command = ["bgolly", "-M", str(_MEGABYTES), "-b", "-m", str(last), *options]
    if workload.rules:
        command += ["-s", f"{workload.rules}/"]
    started = time.perf_counter()
    with subprocess.Popen(
        [*command, workload.file], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        # `process.kill` may collect the status, which `wait4` needs.
        seconds = min(most_seconds, _LONGEST_SECONDS)
        timer = threading.Timer(seconds, os.kill, (process.pid, signal.SIGKILL))
        timer.start()
        text = process.stdout.read()
        timer.cancel()
        timer.join()
        _, status, usage = os.wait4(process.pid, 0)
    return _Output(text, status == 0, time.perf_counter() - started, usage.ru_maxrss / 1024)


def _timed(output, options):
    stamps = re.findall(r"(?<!\S)(\d[\d.e-]*) ", output.text.splitlines()[-1])
    return GollyRun(float(stamps[-1]) - float(stamps[0]), output.peak_megabytes, options)


def time_golly(workload, options):
    output = _bgolly(workload, workload.generations, (*_QUIET, *options))
    if not output.has_ended:
        raise GollyError("Golly did not finish a repeat")
    return _timed(output, options)


def best_golly_run(workload, folder):
    """The quickest algorithm and step size, all at once or in 16 steps, and the final pattern.
    A way is stopped once it has lost. None if Golly cannot run the file."""
    count = workload.generations
    steps = [count // parts for parts in (1, 16) if count % parts == 0]
    finished = []
    for algorithm in workload.algorithms:
        # Only hashing writes macrocell, and only macrocell holds the largest.
        is_hashing = algorithm not in _UNHASHED
        for step in steps if is_hashing else steps[:1]:
            options = ("-a", algorithm, "-i", str(step))
            file = folder / f"result-{len(finished)}.{'mc' if is_hashing else 'rle'}"
            patience = _PATIENCE * min((each[-1] for each in finished), default=_LONGEST_SECONDS)
            output = _bgolly(workload, count, (*_QUIET, *options, "-o", file), patience)
            if output.has_ended:
                finished.append((_timed(output, options), file, output.seconds))
    if not finished:
        return None
    run, file, _ = min(finished)
    return run, cells_of(file.read_bytes())


def cells_of(text):
    """Whatever the rule and the board are."""
    return life.read(text, rule=_ANY_STATES).pattern


def golly_reach(workload, algorithm, seconds):
    """The generations that Golly makes in this time by doubling its step, up to the workload's."""
    output = _bgolly(workload, workload.generations, ("-q", "-2", "-a", algorithm), seconds + 0.2)
    lines = re.findall(r"^(\d[\d.e-]*) ([\d,]+)\n", output.text, re.M)
    in_time = [count for stamp, count in lines if float(stamp) - float(lines[0][0]) <= seconds]
    return int(in_time[-1].replace(",", "")) - workload.world.generation if in_time else 0


def time_lifelib(workload, folder):
    """Seconds and population, or None where lifelib fails or does not apply."""
    world = workload.world
    if world.notation != "B3/S23":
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
