"""Open every pattern that comes with Golly, and compare it with bgolly's after 8 generations.

This takes minutes, so it is no part of the usual tests:

    python -m tests.formats.golly_collection GOLLY_FOLDER [--engine E] [WORD ...]

GOLLY_FOLDER holds Patterns and Rules. With words, only the paths that have one are tried. Patterns
in zip archives count too, with the rule files beside them.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import life
from life.formats import reading, rule_files
from life.rules.rule import definition_of
from life.tasks import finish

GENERATIONS = 8
PATTERN = re.compile(r"\.(rle|mc|lif|mcl)(\.gz)?$")
VON_NEUMANN = re.compile("JvN29|Nobili32|Hutton32")


def algorithm_for(world, is_macrocell):
    # Golly 3.3 has no Super, and QuickLife reads no macrocell.
    unfit = ("Super", "QuickLife") if is_macrocell else ("Super",)
    return next(name for name in definition_of(world.rule).golly_algorithms if name not in unfit)


def golly_advances(path, world, rules, scratch):
    """Macrocell is written where Golly can, since some patterns have too many cells for RLE."""
    algorithm = algorithm_for(world, ".mc" in path.suffixes)
    output = scratch / ("out.rle" if algorithm in ("QuickLife", "Larger than Life") else "out.mc")
    output.unlink(missing_ok=True)
    step = GENERATIONS if world.topology.is_infinite_plane and output.suffix == ".mc" else 1
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-o", output]
    command += ["-m", str(world.generation + GENERATIONS), "-i", str(step), path]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    text = output.read_text("utf-8", "replace")
    notation = re.search(r"(?:rule = |#R )(\S+)", text)[1]
    # Golly's RLE does not say where it lies, so it must not be cropped to the board.
    unbounded = f"{world.rule}:" if output.suffix == ".mc" else "12/34/256:"
    if world.rule.states == 2 and output.suffix == ".rle":
        unbounded = "Life:"
    return notation, finish(reading.read(text, unbounded, rule_files.at(rules))).world.pattern


def at_origin(pattern):
    return pattern.shift(-pattern.bounds.x, -pattern.bounds.y) if pattern else pattern


def verdict(path, rules, scratch, engine):
    try:
        world = finish(reading.read(path.read_bytes(), rules=rule_files.at(rules))).world
    except life.LifeError as error:
        return "skipped" if VON_NEUMANN.search(str(error)) else f"refused: {error}"
    notation, theirs = golly_advances(path, world, rules, scratch)
    ours = life.advance(world, GENERATIONS, engine=engine).pattern
    if at_origin(ours) != at_origin(theirs):
        return f"differs: {ours.population} cells, and Golly has {theirs.population}"
    if notation.partition(":")[2] != str(world.topology):
        return f"differs: the board is {world.topology}, and Golly has {notation}"
    return "agrees"


def patterns(golly, scratch):
    """Each pattern's label, its path, and the folder of its rules."""
    for path in sorted((golly / "Patterns").rglob("*")):
        label = str(path.relative_to(golly / "Patterns"))
        if PATTERN.search(path.name):
            yield label, path, golly / "Rules"
        elif path.suffix == ".zip":
            folder = shutil.copytree(golly / "Rules", scratch / path.stem)
            with zipfile.ZipFile(path) as archive:
                members = {Path(name).name: name for name in archive.namelist()}
                names = [name for name in members if not name.startswith(".")]
                for name in names:
                    if PATTERN.search(name) or name.endswith(".rule"):
                        (folder / name).write_bytes(archive.read(members[name]))
            yield from (
                (f"{label}/{name}", folder / name, folder) for name in names if PATTERN.search(name)
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("golly", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--engine", default="auto")
    options = parser.parse_intermixed_args()
    counts = {"agrees": 0, "skipped": 0, "differs": 0, "refused": 0}
    with tempfile.TemporaryDirectory() as scratch:
        for label, path, rules in patterns(options.golly, Path(scratch)):
            if options.words and not any(word in label for word in options.words):
                continue
            start = time.process_time()
            said = verdict(path, rules, Path(scratch), options.engine)
            counts[said.partition(":")[0]] += 1
            print(f"{label}: {said} ({time.process_time() - start:.1f} s)", flush=True)
    print(counts)
    return 1 if counts["differs"] or counts["refused"] or not counts["agrees"] else 0


if __name__ == "__main__":
    sys.exit(main())
