"""Frames, Pause and a long run: what a person notices."""

from statistics import median, quantiles

from tests.bench import report
from tests.bench.page import FULL_RATE, fresh_page, play, renderer_megabytes
from tests.bench.workloads import soup, workloads


def _report_frames(name, page, activity):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def script_seconds():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.evaluate("watch.clear()")
    before = script_seconds()
    activity(page)
    busy = script_seconds() - before
    trips = [
        each["ms"]
        for each in page.evaluate("watch.trips")
        if each["op"] == "frame" and each["drawn"]
    ]
    times = median(trips), quantiles(trips, n=20)[-1], 1000 * busy / len(trips)
    long_tasks = page.evaluate("watch.longTasks.length")
    report.row(name, len(trips), *(f"{each:.1f}" for each in times), long_tasks)


def frames(bench):
    report.heading(
        "View", "Frames", "Worker, median ms", "Worker, 95% ms", "Page, mean ms", "Tasks over 50 ms"
    )
    if bench.wants(name := "running 2048² soup"):
        for zoom in (0, 2):
            with fresh_page(
                bench.browser, bench.url, soup(bench.folder, 2048).read_bytes()
            ) as page:
                _zoom_in(page, zoom)
                play(page, FULL_RATE)
                _report_frames(f"{name} at {page.inner_text('#scale')}", page, _look_on)
    if bench.wants(name := "panning metapixel-galaxy"):
        galaxy = (bench.golly / "Patterns/HashLife/metapixel-galaxy.mc.gz").read_bytes()
        for zoom in (0, 2, 5):
            with fresh_page(bench.browser, bench.url, galaxy) as page:
                _zoom_in(page, zoom)
                _report_frames(f"{name} at {page.inner_text('#scale')}", page, _pan)


def _look_on(page):
    page.wait_for_timeout(5000)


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
    report.heading("Work", "Longest of 5 waits for Pause, ms")
    for workload in workloads(bench):
        with fresh_page(bench.browser, bench.url, workload.for_page) as page:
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
        report.row(workload.name, shown)


def soak(bench):
    """Memory, each minute, while a soup plays on the plane at 64 generations a frame."""
    report.heading("Minute", "Tab, MB", "Generation")
    data = soup(bench.folder, 1024).read_bytes()
    with fresh_page(bench.browser, bench.url, data) as page:
        play(page, FULL_RATE + 6)
        for minute in range(1, bench.minutes + 1):
            page.wait_for_timeout(60_000)
            page.evaluate("watch.clear()")  # Or its notes would count as growth.
            size, status = (
                renderer_megabytes(bench.browser, "VmRSS"),
                page.evaluate("life.status()"),
            )
            report.row(minute, f"{size:.0f}", f"{int(status['generation']):,}")
