"""The one site builder. Everything in its output is addressed relatively, so any sub-path works."""

import json
import re
import shutil
import tempfile
import tomllib
from pathlib import Path

from life.app import describe
from life.app.opening import opening_world
from life.app.workspace import Workspace
from life.errors import LOCALES, LifeError
from life.render.raster import viewport_over
from life.site import notices, runtime
from life.site.runtime import CHECKOUT, MODULES, PACKAGE

PREBUILT = PACKAGE / "_site"
"""In an installed package: what this builder wrote when the wheel was made."""

_FILE_LIST = ".life-lab-files"
_FONTS = ("inter-latin-wght-normal.woff2", "inter-cyrillic-wght-normal.woff2")


def build(target: Path) -> None:
    """Write the site. Files in the target that an earlier build did not write are never touched."""
    if PREBUILT.is_dir():
        _install(PREBUILT, target)
        return
    with tempfile.TemporaryDirectory() as folder:
        _assemble(Path(folder))
        _install(Path(folder), target)


def _install(site: Path, target: Path) -> None:
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    files.discard(_FILE_LIST)
    record = target / _FILE_LIST
    ours = set(record.read_text("utf-8").splitlines()) if record.is_file() else set()
    if in_the_way := [name for name in sorted(files - ours) if (target / name).exists()]:
        raise LifeError("site.occupied", file=target / in_the_way[0])
    for stale in ours - files:
        if (target / stale).resolve().is_relative_to(target.resolve()):
            (target / stale).unlink(missing_ok=True)
    target.mkdir(parents=True, exist_ok=True)
    record.write_text("\n".join(sorted(files)) + "\n", "utf-8")
    for name in files:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, target / name)


def _assemble(site: Path) -> None:
    runtime.install_packages()
    shutil.copytree(CHECKOUT / "static", site / "static", ignore=shutil.ignore_patterns("*.ts"))
    shutil.copytree(LOCALES, site / "locales")
    shutil.copy(CHECKOUT / "pyscript.toml", site)
    shutil.copy(PACKAGE / "browser" / "worker.py", site)
    (site / "static" / "fonts").mkdir()
    for font in _FONTS:
        shutil.copy(MODULES / "@fontsource-variable/inter/files" / font, site / "static" / "fonts")

    config = tomllib.loads((CHECKOUT / "pyscript.toml").read_text("utf-8"))
    downloads = runtime.write(site, site / config["interpreter"])
    downloads += [site / name for name in config["files"]]
    boot = {
        "config": config,
        "downloads": {path.relative_to(site).as_posix(): path.stat().st_size for path in downloads},
        "opening": _opening_picture(),
    }
    (site / "boot.json").write_text(json.dumps(boot), "utf-8")
    (site / "index.html").write_text(_page(), "utf-8")
    (site / "THIRD-PARTY-NOTICES.txt").write_text(notices.text(), "utf-8")
    (site / ".nojekyll").touch()


def _page() -> str:
    """index.html with the icons that it names, and its modules listed so that they load at once."""
    page = (CHECKOUT / "index.html").read_text("utf-8")
    symbols = []
    for name in sorted(set(re.findall(r'href="#icon-([a-z0-9-]+)"', page))):
        icon = (MODULES / "lucide-static/icons" / f"{name}.svg").read_text("utf-8")
        shapes = " ".join(re.sub(r"(?s).*<svg[^>]*>|</svg>", "", icon).split())
        symbols.append(f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>')
    preloads = [
        f'<link rel="modulepreload" href="{path.relative_to(CHECKOUT).as_posix()}">'
        for path in sorted((CHECKOUT / "static").rglob("*.js"))
        if path.name != "entry.js"
    ]
    page = page.replace("<!-- The build lists the modules here. -->", "".join(preloads))
    return page.replace("<!-- The build puts the icons here. -->", "".join(symbols))


def _opening_picture() -> describe.Json:
    """The first frame, which the page can draw while Python is still on its way."""
    workspace = Workspace("python")
    workspace.begin(opening_world())
    cells = workspace.engine.bounds() or workspace.loaded.topology.rect
    view = viewport_over(cells, 0)
    return {
        "cells": describe.rect(cells),
        "view": describe.viewport(view),
        "status": describe.status(workspace),
        "pixels": "".join(map(str, workspace.engine.raster(view))),
    }
