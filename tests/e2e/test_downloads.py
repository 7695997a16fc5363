"""What is downloaded for Python, when, how often, and what happens if it does not come."""

import json
import re
import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from life.site import builder, offline
from tests.app.samples import GUN
from tests.e2e.pages import Line, pages
from tests.e2e.stored import chromium_only
from tests.e2e.tab import said
from tests.e2e.test_restart import KEEP_WORKERS, expect_restart

MOST_BYTES_UNTIL_READY = 5_800_000
RUSSIAN_FILE = list("#N Ружьё Госпера\no!".encode("cp1251"))

_LOAD = """(source) => life.load(typeof source === "string" ? source : new Uint8Array(source))
  .then(() => "", (error) => error.message)"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    builder.build(site := tmp_path_factory.mktemp("site"))
    return site


@pytest.fixture(scope="module")
def boot(built):
    return json.loads((built / "boot.json").read_text("utf-8"))


def part(boot, name):
    return next(path for path in boot["parts"] if path.startswith(f"runtime/{name}-"))


def test_the_start_keeps_to_its_budget_and_a_part_that_fails_loses_nothing(new_tab, built, boot):
    with pages(built) as host:
        tab = new_tab(host.url).visit()
        assert sum(each.size for each in host.downloads) <= MOST_BYTES_UNTIL_READY
        tab.until(lambda: tab.generation() > 3)
        tab.load("x = 0, y = 0, rule = B36/S23\nbo$2bo$3o!")
        tab.drag((400, 300), (500, 300))
        tab.until(lambda: tab.population() > 5)
        assert {each.name for each in host.downloads} & {*boot["parts"]} == {"life.zip"}

        more, chardet = part(boot, "more"), part(boot, "chardet")
        rules = ("R2,C0,M1,S2..3,B3..3,NM", "WireWorld", "LifeHistory")
        in_other_rules = [f"x = 0, y = 0, rule = {rule}\n3o!" for rule in rules]
        for file, sources in (more, in_other_rules), (chardet, [RUSSIAN_FILE]):
            tab.load(GUN)
            before = tab.life("export", "rle")
            (built / file).rename(built / "away")
            try:
                errors = {tab.page.evaluate(_LOAD, source) for source in sources}
            finally:
                (built / "away").rename(built / file)
            assert errors == {said("error.part.download", file=file, cause=404)}
            assert tab.life("export", "rle") == before
            assert tab.life("advance", 30)["population"] == "41"
            for source in sources:
                assert tab.page.evaluate(_LOAD, source) == ""
                assert tab.life("advance", 2)["generation"] == "2"
        expect(tab["#name"]).to_have_text("Ружьё Госпера")
        assert part(boot, "library") not in {each.name for each in host.downloads}
    tab.faults = [fault for fault in tab.faults if "404" not in fault]


def test_first_light_plays_when_its_largest_file_is_the_last_to_come(new_tab, built):
    with pages(built) as host:
        host.line = Line(0.8, 0)  # The page asks for the file while its preload is on the way.
        tab = new_tab(host.url)
        tab.page.goto(f"{host.url}#rle=3o!&play=1", wait_until="commit")
        expect(tab["#generation"]).to_have_text(re.compile("[1-9]"))
        expect(tab["#timeline-slider"]).to_be_disabled()  # It needs the full Python.
        host.line = None
        assert tab.population() == 3


@chromium_only
def test_the_runtime_is_downloaded_once_without_an_http_cache(new_tab, built, boot):
    with pages(built, "no-store") as host:
        tab = new_tab(host.url, service_workers="allow")
        tab.page.add_init_script(KEEP_WORKERS)
        tab.visit("#rle=3o!&rule=WireWorld")  # For which the worker itself fetches a part.
        expect(tab["html"]).to_have_attribute("data-works-offline", "")
        tab.page.evaluate("worker.terminate()")
        expect_restart(tab)
        assert tab.page.evaluate(_LOAD, RUSSIAN_FILE) == ""
        counts = Counter(each.name for each in host.downloads)
    runtime = {*boot["downloads"], *boot["parts"], *boot["sandbox"]["unpacked"]}
    assert {name: counts[name] for name in runtime} == dict.fromkeys(runtime, 1)


@pytest.mark.parametrize(
    ("file", "answer", "cause"),
    [
        ("worker.py", {"status": 404}, "worker.py"),
        ("donkey-*.js", {"status": 404}, "donkey-"),
        ("interpreter.mjs", {"status": 404}, "interpreter.mjs"),
        (
            "pyodide.asm.wasm",
            {"body": "<html>", "content_type": "application/wasm"},
            "CompileError",
        ),
        # A module that wants an import "a"."b", which Pyodide does not give.
        (
            "pyodide.asm.wasm",
            {
                "body": b"\0asm\1\0\0\0\1\4\1\x60\0\0\2\7\1\1a\1b\0\0",
                "content_type": "application/wasm",
            },
            "TypeError",
        ),
        ("python_stdlib.zip", {"body": "damaged"}, "Python has failed"),
    ],
    ids=["worker", "plugin", "interpreter", "not-wasm", "other-wasm", "library"],
)
def test_a_start_that_cannot_succeed_says_why_without_a_timeout(new_tab, file, answer, cause):
    tab = new_tab()
    tab.page.context.route(f"**/{file}", lambda route: route.fulfill(**answer))
    tab.page.goto(tab.url)
    assert cause in tab.page.evaluate("life.ready.catch((error) => error.message)")
    expect(tab["#loading.failed"]).to_contain_text(cause)
    tab.faults.clear()


_SNAPSHOTS = """async (damaged) => {
  const sizes = [];
  for (const cache of await Promise.all((await caches.keys()).map((name) => caches.open(name)))) {
    for (const key of await cache.keys("runtime/snapshot", { ignoreSearch: true })) {
      if (damaged) await cache.put(key, new Response(damaged));
      sizes.push((await (await cache.match(key)).blob()).size);
    }
  }
  return sizes;
}"""
_TELL = "import random; js.self.told = to_js([hash('life'), random.random()])\n"


@chromium_only
def test_later_starts_use_a_snapshot_and_a_damaged_one_is_replaced(new_tab, built, tmp_path):
    def visit():
        tab.page.goto("about:blank")
        tab.visit("#rle=b2o$2o$bo!")
        assert tab.life("advance", 1103)["population"] == "116"
        expect(tab["html"]).to_have_attribute("data-works-offline", "")
        return tab.page.workers[-1].evaluate("told")

    site = shutil.copytree(built, tmp_path / "site")
    with (site / "worker.py").open("a") as worker:
        worker.write(_TELL)
    offline.seal(site)
    with pages(site) as host:
        tab = new_tab(host.url, service_workers="allow")
        # A Python that starts afresh hashes its strings differently.
        first_hash, first_random = visit()
        second_hash, second_random = visit()
        assert second_hash == first_hash
        assert second_random != first_random
        assert tab.page.evaluate(_LOAD, "x = 0, y = 0, rule = LifeHistory\n3A!") == ""

        [size] = tab.page.evaluate(_SNAPSHOTS)
        assert tab.page.evaluate(_SNAPSHOTS, "damaged " * 8) == [64]
        assert visit()[0] != first_hash
        assert tab.page.evaluate(_SNAPSHOTS) == [size]
