"""`window.life.advance` beside the peers."""

import timeit
from statistics import geometric_mean, median

import life
from tests.bench import peers
from tests.bench.page import fresh_page, renderer_megabytes, time_advance
from tests.bench.workloads import Workload, soup, workloads


def _at_origin(pattern):
    """Golly's RLE does not keep the position."""
    return pattern.shift(-pattern.bounds.x, -pattern.bounds.y)


def compare(bench, workload):
    """Print one row, and return Life Lab's speed as a multiple of Golly's."""
    options = peers.best_golly_options(workload)
    ours, golly = [], []
    for repeat in range(bench.repeats):
        golly.append(peers.time_golly(workload, options))
        with fresh_page(bench.browser, bench.url, workload.for_page()) as page:
            seconds, status = time_advance(page, workload.generations)
            ours.append((seconds, renderer_megabytes(bench.browser)))
            if repeat == 0:
                result = life.read(page.evaluate("life.export('mc')")).pattern
    expected = peers.golly_result(workload, options, bench.folder)
    if result != expected and _at_origin(result) != _at_origin(expected):
        raise SystemExit(f"{workload.name}: the cells differ from Golly's")
    lifelib = peers.time_lifelib(workload, bench.folder) if workload.generations > 30_000 else None
    if lifelib and lifelib[1] % 1_000_000_007 != result.population % 1_000_000_007:
        raise SystemExit(f"{workload.name}: the population differs from lifelib's")

    seconds, golly_seconds = median(run[0] for run in ours), median(run.seconds for run in golly)
    lifelib_seconds = f"{lifelib[0]:.3f}" if lifelib else ""
    print(
        f"| {workload.name} | {seconds:.3f} | {status['engine']} | {golly_seconds:.3f} "
        f"| {options[1]} | {golly_seconds / seconds:.1f} | {workload.target or ''} "
        f"| {lifelib_seconds} | {max(run[1] for run in ours):.0f} "
        f"| {max(run.peak_megabytes for run in golly):.0f} |",
        flush=True,
    )
    return golly_seconds / seconds


def _heading():
    print("| Work | Life Lab, s | Last engine | Golly, s | Algorithm | Times Golly's speed", end="")
    print(" | Target | lifelib, s | Tab, MB | Golly, MB |\n" + "| --- " * 10 + "|")


def speed(bench):
    _heading()
    chosen = [each for each in workloads(bench.folder) if bench.only in each.name]
    ratios = {workload: compare(bench, workload) for workload in chosen}
    if hashed := [ratio for each, ratio in ratios.items() if each.algorithms == ("HashLife",)]:
        print(f"\nHashLife patterns, geometric mean: {geometric_mean(hashed):.1f}")


def area(bench):
    """Ten times the cells."""
    _heading()
    for side in (1024, 3240):
        compare(
            bench, Workload(f"{side}² plane soup", soup(bench.folder, side), 1000, ("QuickLife",))
        )


def ranges(bench):
    """Larger than Life on a square, in rules that keep a 2048² torus changing all over."""
    print("| Range | Nanoseconds a cell and generation |\n| --- | --- |")
    side, generations = 2048, 60
    for radius in (2, 5, 20, 100, 500):
        half = (2 * radius + 1) ** 2 // 2
        rule = f"R{radius},C0,M1,S0..{half},B0..{half},NM"
        data = soup(bench.folder, side, rule, torus=True).read_bytes()
        with fresh_page(bench.browser, bench.url, data) as page:
            page.evaluate("life.advance(6)")
            seconds, _ = time_advance(page, generations, with_compiling=False)
        print(f"| {radius} | {1e9 * seconds / generations / side**2:.2f} |", flush=True)


def plain(bench):
    """The `python` engine beside the nested loop, under CPython."""
    print("| 512² soup | Nested loop, ms a generation | `python`, ms | Times as fast |")
    print("| --- " * 4 + "|")
    for name, torus in (("plane", False), ("torus", True)):
        world = life.read(soup(bench.folder, 512, torus=torus).read_bytes())
        live = set(world.pattern)
        board = [[int((x, y) in live) for x in range(-256, 256)] for y in range(-256, 256)]
        loop = min(timeit.repeat(lambda board=board: life.next_board(board), number=1, repeat=3))
        fast = min(
            timeit.repeat(
                lambda world=world: life.advance(world, 1000, engine="python"), number=1, repeat=3
            )
        )
        print(f"| {name} | {loop * 1000:.0f} | {fast:.2f} | {loop * 1000 / fast:.0f} |")
