"""Time to the first generation, beside a stock PyScript worker that prints one line."""

import gzip
import shutil
import threading
from statistics import median
from time import monotonic
from urllib.request import urlopen

from life.site.runtime import MODULES
from life.site.server import Server

_STOCK_PAGE = """<!doctype html>
<script type="module" src="dist/core.js"></script>
<script type="py" worker config='{"interpreter": "./pyodide/pyodide.mjs", "sync_main_only": true}'>
print("hello")
</script>
"""

_FIRST_GENERATION = """new Promise((resolve) => {
  const check = () =>
    /[1-9]/.test(document.getElementById("generation")?.textContent ?? "")
      ? resolve()
      : setTimeout(check, 10);
  check();
})"""


def _stock(page, url):
    with page.expect_console_message(lambda message: message.text.strip() == "hello"):
        page.goto(url, wait_until="commit")


def _ours(page, url):
    page.goto(url, wait_until="commit")
    page.evaluate(_FIRST_GENERATION)


def _cold_and_warm(browser, visit, url):
    context = browser.new_context()
    fetched, times = set(), []
    context.on("response", lambda response: response.status == 200 and fetched.add(response.url))
    for _ in range(2):
        page = context.new_page()
        started = monotonic()
        visit(page, url)
        times.append(monotonic() - started)
        page.close()
    context.close()
    return *times, fetched


def _gzipped_megabytes(urls):
    total = 0
    for url in urls:
        if url.startswith("http://127.0.0.1:"):
            with urlopen(url) as response:
                total += len(gzip.compress(response.read(), 6))
    return total / 1e6


def startup(bench):
    stock = bench.folder / "stock"
    shutil.copytree(MODULES / "@pyscript/core/dist", stock / "dist")
    shutil.copytree(MODULES / "pyodide", stock / "pyodide")
    (stock / "index.html").write_text(_STOCK_PAGE)
    with Server(stock, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        sites = {"Life Lab": (_ours, bench.url), "Stock PyScript": (_stock, server.url)}
        runs = {name: [] for name in sites}
        for _ in range(bench.repeats):
            for name, (visit, url) in sites.items():
                runs[name].append(_cold_and_warm(bench.browser, visit, url))
        print("| Page | Cold, s | Warm, s | Download, MB gzipped |\n| --- | --- | --- | --- |")
        for name, results in runs.items():
            cold, warm, fetched = zip(*results, strict=True)
            size = _gzipped_megabytes(fetched[0])
            print(f"| {name} | {median(cold):.2f} | {median(warm):.2f} | {size:.1f} |")
        server.shutdown()
