"""`window.life.advance` beside the peers."""

import timeit

import life
from tests.bench import comparing, report
from tests.bench.page import fresh_page, time_advance
from tests.bench.workloads import HASHLIFE_SIX, HASHLIFE_TARGET, Workload, soup, workloads


def speed(bench):
    comparing.heading()
    ratios = {each.name: comparing.compare(bench, each) for each in workloads(bench)}
    if all(six := [ratios.get(name) for name in HASHLIFE_SIX]):
        mean = comparing.mean_of(six)
        print(f"\nSix HashLife patterns, geometric mean: {mean}. The target is {HASHLIFE_TARGET}.")


def area(bench):
    """Ten times the cells."""
    comparing.heading()
    for side in (1024, 3240):
        if bench.wants(name := f"{side}² plane soup"):
            comparing.compare(bench, Workload(name, soup(bench.folder, side), 1000, ("QuickLife",)))


def ranges(bench):
    """Larger than Life on a square, in rules that keep a 2048² torus changing all over."""
    report.heading("Range", "Nanoseconds a cell and generation")
    side, generations = 2048, 60
    for radius in filter(bench.wants, (2, 5, 20, 100, 500)):
        half = (2 * radius + 1) ** 2 // 2
        rule = f"R{radius},C0,M1,S0..{half},B0..{half},NM"
        data = soup(bench.folder, side, rule, torus=True).read_bytes()
        with fresh_page(bench.browser, bench.url, data) as page:
            page.evaluate("life.advance(6)")
            seconds, _ = time_advance(page, generations, with_compiling=False)
        report.row(radius, f"{1e9 * seconds / generations / side**2:.2f}")


def plain(bench):
    """The `python` engine beside the nested loop, under CPython."""
    report.heading("512² soup", "Nested loop, ms a generation", "`python`, ms", "Times as fast")
    for name in filter(bench.wants, ("plane", "torus")):
        world = life.read(soup(bench.folder, 512, torus=name == "torus").read_bytes())
        live = set(world.pattern)
        board = [[int((x, y) in live) for x in range(-256, 256)] for y in range(-256, 256)]
        loop = min(timeit.repeat(lambda board=board: life.next_board(board), number=1, repeat=3))
        fast = min(
            timeit.repeat(
                lambda world=world: life.advance(world, 1000, engine="python"), number=1, repeat=3
            )
        )
        report.row(name, f"{loop * 1000:.0f}", f"{fast:.2f}", f"{loop * 1000 / fast:.0f}")
