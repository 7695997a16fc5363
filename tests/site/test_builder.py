import compileall
import json
import re
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from threading import Event

import pytest
from PIL import Image

from life import LifeError
from life.browser.parts import unwrapped
from life.cli.main import main
from life.site import builder, offline, runtime
from life.site.runtime import CHECKOUT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "new" / "site"
    with chdir(tmp_path_factory.mktemp("no-settings")):
        assert main(["build", str(folder)]) == 0
    return folder


def sources_of(site, maps):
    """The texts in these source maps, by their paths from the site's root."""
    found = {}
    for path in maps:
        record = json.loads(path.read_text("utf-8"))
        for name, text in zip(record["sources"], record.get("sourcesContent", []), strict=True):
            found[(path.parent / name).resolve().relative_to(site.resolve()).as_posix()] = text
    return found


def test_all_that_the_page_names_is_there_under_a_relative_address(site):
    page = (site / "index.html").read_text("utf-8")
    addresses = set(re.findall(r'(?:href|src)="([^"]+)"', page))
    icons = {address for address in addresses if address.startswith("#")}
    assert icons == {f"#{name}" for name in re.findall(r'<symbol id="([^"]+)"', page)}
    assert addresses - icons <= {path.relative_to(site).as_posix() for path in site.rglob("*")}


def test_no_fixed_text_of_the_page_has_a_blank_to_fill(site):
    keys = re.findall(r'data-(?:text|label)="([^"]+)"', (site / "index.html").read_text("utf-8"))
    texts = json.loads((site / "locales/en.json").read_text("utf-8"))
    assert len(keys) > 100
    assert [key for key in keys if "{" in texts[key]] == []


def test_every_include_is_filled_in_and_every_dialog_has_its_title(site):
    page = (site / "index.html").read_text("utf-8")
    assert not re.search(r"<!-- (include|The build)", page)
    titles = re.findall(r'<dialog [^>]*aria-labelledby="([^"]+)"', page)
    assert len(titles) == page.count("<dialog ") > 10
    assert [title for title in titles if page.count(f'<h2 id="{title}"') != 1] == []


def test_the_first_modules_are_readable_in_a_debugger_and_hold_no_panel(site):
    preloads = re.findall(
        r'modulepreload" href="([^"]+)"', (site / "index.html").read_text("utf-8")
    )
    assert len(preloads) <= 3, "the start waits for each request"
    sources = sources_of(site, [site / f"{name}.map" for name in preloads])
    assert sources["static/app.js"] == (CHECKOUT / "static/app.js").read_text("utf-8")
    assert [name for name in sources if re.search(r"/panel\.js|codemirror|gifenc|uqr", name)] == []


def test_the_runtime_is_configured_by_the_toml_and_its_sizes_are_true(site):
    boot = json.loads((site / "boot.json").read_text("utf-8"))
    assert boot["config"] == tomllib.loads((CHECKOUT / "pyscript.toml").read_text("utf-8"))
    assert "life.zip" in boot["downloads"]
    assert boot["downloads"] == {name: (site / name).stat().st_size for name in boot["downloads"]}


def names_in(site, *archives):
    names = []
    for path in archives:
        with unwrapped((site / path).read_bytes()) as archive:
            names += archive.namelist()
    return names


def test_the_browser_gets_the_package_once_and_without_its_tools(site):
    boot = json.loads((site / "boot.json").read_text("utf-8"))
    names = names_in(site, *boot["sandbox"]["unpacked"])
    assert {"life/step.py", "life/step.pyc", "life/locales/ru/page.json"} <= set(names)
    assert len(names) == len(set(names))
    tools = ("life/cli", "life/site", "life/app/light")
    assert not [name for name in names if name.startswith(tools)]


def test_the_start_has_only_bytecode_and_every_other_module_can_be_found(site):
    boot = json.loads((site / "boot.json").read_text("utf-8"))
    at_start = names_in(site, "runtime/pyodide/python_stdlib.zip", "life.zip")
    assert [name for name in at_start if not name.endswith(".pyc")] == [
        "life/engines/kernels/precompiled.bin"
    ]
    assert not [name for name in at_start if name.startswith(("chardet", "life/lesson"))]

    listed = [name for names in boot["parts"].values() for name in names]
    found = {name.removesuffix("c") for name in at_start + listed}
    standard = names_in(CHECKOUT, "node_modules/pyodide/python_stdlib.zip")
    assert {name for name in standard if name.endswith(".py")} <= found


def test_the_notices_name_every_package_that_is_served(site):
    notices = (site / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
    package = json.loads((CHECKOUT / "package.json").read_text("utf-8"))
    for name, version in package["dependencies"].items():
        assert f"{name} {version} (" in notices
    assert "SIL OPEN FONT LICENSE" in notices.upper()
    assert "@biomejs" not in notices


def test_no_path_of_this_machine_is_published(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert not [path for path in files if bytes(CHECKOUT / "life") in path.read_bytes()]
    for name in sources_of(site, site.rglob("*.js.map")):
        assert name.startswith(("static/", "node_modules/"))


def test_an_installed_package_gives_the_same_site_without_node(site, tmp_path, monkeypatch):
    prebuilt = shutil.copytree(site, tmp_path / "_site")
    compileall.compile_dir(prebuilt, quiet=1)  # As pip does, with this machine's paths.
    monkeypatch.setattr(builder, "PREBUILT", prebuilt)
    monkeypatch.setenv("PATH", "")
    builder.build(tmp_path / "site")
    assert (tmp_path / "site/version.json").read_text() == (site / "version.json").read_text()


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    site = tmp_path / "site"
    builder.build(site)
    for path in (site / "old.js", site / "CNAME", tmp_path / "outside"):
        path.touch()
    with (site / ".life-lab-files").open("a") as record:
        record.write("old.js\n../outside\n")
    builder.build(site)
    assert not (site / "old.js").exists()
    assert (site / "CNAME").exists()
    assert (tmp_path / "outside").exists()


def test_a_build_never_overwrites_a_file_of_yours(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", str(tmp_path)]) == 1
    assert "index.html" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_CACHE", tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(LifeError, match=r"Node\.js"):
        runtime.install_packages()


def test_two_first_runs_at_once_install_once(tmp_path, monkeypatch):
    commands, overlap = [], Event()

    def slow_npm(*command):
        commands.append(command[:2])
        if len(commands) > 1:
            overlap.set()
        overlap.wait(0.5)

    (tmp_path / "package-lock.json").write_text("{}")
    monkeypatch.setattr(runtime, "CHECKOUT", tmp_path)
    monkeypatch.setattr(runtime, "_CACHE", tmp_path / "cache")
    monkeypatch.setattr(runtime, "run", slow_npm)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: runtime.install_packages(), range(2)))
    assert commands == [("npm", "ci")]


def test_the_version_follows_the_content_and_lists_every_file(site, tmp_path):
    def listing(folder):
        return json.loads((folder / "version.json").read_text("utf-8"))

    first, copy = listing(site), shutil.copytree(site, tmp_path / "copy")
    assert f'content="{first["version"]}"' in (site / "index.html").read_text("utf-8")
    files = {path.relative_to(site).as_posix() for path in site.rglob("[!.]*") if path.is_file()}
    maps = {name for name in files if name.endswith(".js.map")}
    assert set(first["files"]) == files - maps - {"version.json", "service-worker.js"}
    offline.seal(copy)  # As a build from an installed package does.
    assert listing(copy) == first
    (copy / "collections.json").write_text("{}")
    offline.seal(copy)
    assert listing(copy)["version"] != first["version"]


def test_the_manifest_has_icons_of_the_sizes_that_it_names(site):
    manifest = json.loads((site / "static/manifest.json").read_text("utf-8"))
    bitmaps = [icon for icon in manifest["icons"] if icon["type"] == "image/png"]
    assert {icon["sizes"] for icon in bitmaps} == {"192x192", "512x512"}
    for icon in bitmaps:
        with Image.open(site / "static" / icon["src"]) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]
            assert len(image.getcolors()) > 2
