"""Frames, Pause and a long run: what a person notices."""

from statistics import median, quantiles

from tests.bench.page import fresh_page, renderer_megabytes
from tests.bench.workloads import BENCH_PATTERNS, soup, workloads

_FULL_RATE = 2
"""Presses of + from the usual speed to a generation each frame."""


def _play(page, presses):
    page.focus("#board")
    for _ in range(presses):
        page.keyboard.press("+")
    page.keyboard.press("Enter")


def _report_frames(name, page, activity):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def script_seconds():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.evaluate("trips.length = longTasks.length = 0")
    before = script_seconds()
    activity()
    busy = script_seconds() - before
    trips = page.evaluate("trips.filter((it) => it.op === 'frame' && it.drawn).map((it) => it.ms)")
    long_tasks = page.evaluate("longTasks")
    print(
        f"| {name} | {len(trips)} | {median(trips):.1f} | {quantiles(trips, n=20)[-1]:.1f} "
        f"| {1000 * busy / len(trips):.1f} | {len(long_tasks)} |",
        flush=True,
    )


def frames(bench):
    print(
        "| View | Frames | Worker, median ms | Worker, 95% ms | Page, mean ms | Tasks over 50 ms |"
    )
    print("| --- " * 6 + "|")
    for zoom in (0, 2):
        with fresh_page(bench.browser, bench.url, soup(bench.folder, 2048).read_bytes()) as page:
            _zoom_in(page, zoom)
            _play(page, _FULL_RATE)
            name = f"running 2048² soup at {page.inner_text('#scale')}"
            _report_frames(name, page, lambda page=page: page.wait_for_timeout(5000))
    if not BENCH_PATTERNS.is_dir():
        return
    galaxy = (BENCH_PATTERNS / "metapixel-galaxy.mc.gz").read_bytes()
    for zoom in (0, 2, 5):
        with fresh_page(bench.browser, bench.url, galaxy) as page:
            _zoom_in(page, zoom)
            name = f"panning metapixel-galaxy at {page.inner_text('#scale')}"
            _report_frames(name, page, lambda page=page: _pan(page))


def _zoom_in(page, steps):
    page.focus("#board")
    for _ in range(steps):
        page.keyboard.press("]")
    page.wait_for_timeout(300)


def _pan(page):
    page.mouse.move(1400, 500)
    page.mouse.down(button="middle")
    page.mouse.move(500, 600, steps=150)
    page.mouse.up(button="middle")


def pause(bench):
    print("| Work | Longest of 5 waits for Pause, ms |\n| --- | --- |")
    for workload in (each for each in workloads(bench.folder) if bench.only in each.name):
        with fresh_page(bench.browser, bench.url, workload.for_page()) as page:
            waits = page.evaluate(
                """async () => {
                  const waits = [];
                  for (const delay of [50, 200, 400, 800, 1600]) {
                    let over = false;
                    const running = life.advance("2^60").then(() => { over = true; });
                    await new Promise((resolve) => setTimeout(resolve, delay));
                    if (over) break;
                    const pressed = performance.now();
                    document.getElementById("play").click();
                    await running;
                    waits.push(performance.now() - pressed);
                  }
                  return waits;
                }"""
            )
        shown = f"{max(waits):.0f}" if waits else "2^60 generations ended first"
        print(f"| {workload.name} | {shown} |", flush=True)


def soak(bench):
    """Memory, each minute, while a soup plays on the plane at 64 generations a frame."""
    print("| Minute | Tab, MB | Generation |\n| --- | --- | --- |")
    with fresh_page(bench.browser, bench.url, soup(bench.folder, 1024).read_bytes()) as page:
        _play(page, _FULL_RATE + 6)
        for minute in range(1, bench.minutes + 1):
            page.wait_for_timeout(60_000)
            size, status = (
                renderer_megabytes(bench.browser, "VmRSS"),
                page.evaluate("life.status()"),
            )
            print(f"| {minute} | {size:.0f} | {int(status['generation']):,} |", flush=True)
