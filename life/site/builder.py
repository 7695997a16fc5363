"""The one site builder. Everything in its output is addressed relatively, so any sub-path works."""

import json
import shutil
import tempfile
from pathlib import Path

from life.app.opening import opening_world
from life.errors import LANGUAGES, LifeError, catalogue
from life.site import collection, golly, icons, light, naming, notices, offline, page, runtime
from life.site.runtime import MODULES, PACKAGE
from life.site.settings import Settings

PREBUILT = PACKAGE / "_site"
"""In an installed package: what this builder wrote when the wheel was made."""

_FILE_LIST = ".life-lab-files"
_FONTS = ("inter-latin-wght-normal.woff2", "inter-cyrillic-wght-normal.woff2")


def build(target: Path, patterns: Path | None = None, settings: Settings | None = None) -> None:
    """Write the site. Files in the target that an earlier build did not write are never touched.

    `patterns` takes the place of the settings' folder.
    """
    settings = settings or Settings()
    opening = settings.opening_world()
    patterns = patterns or (Path(settings.patterns) if settings.patterns else None)
    collections = [collection.of_folder(patterns)] if patterns else []
    collections += [golly.collection()] if settings.golly else []
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder)
        if PREBUILT.is_dir():
            by_pip = shutil.ignore_patterns("__pycache__")
            shutil.copytree(PREBUILT, site, dirs_exist_ok=True, ignore=by_pip)
        else:
            _assemble(site)
        if opening:
            light.write_opening(site, opening)
        icons.write_preview(site, opening or opening_world())
        naming.write(site, settings)
        collection.write(site, collections)
        offline.seal(site)
        _install(site, target)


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
    page.write(site)
    icons.write(site / "static")
    (site / "locales").mkdir()
    for language in LANGUAGES:
        text = json.dumps(catalogue(language), ensure_ascii=False)
        (site / "locales" / f"{language}.json").write_text(text, "utf-8")
    (site / "static" / "fonts").mkdir()
    for font in _FONTS:
        shutil.copy(MODULES / "@fontsource-variable/inter/files" / font, site / "static" / "fonts")

    runtime.write(site)
    light.write(site)
    (site / "THIRD-PARTY-NOTICES.txt").write_text(notices.text(), "utf-8")
    (site / ".nojekyll").touch()
