"""The Python library that the site carries: chardet, at the version that pyproject.toml pins.

A clone needs nothing installed, so pip fetches it where it is missing, as npm does the rest.
"""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from importlib.metadata import Distribution, PathDistribution, distributions
from pathlib import Path

from life.errors import LifeError

NAME = "chardet"
_CHECKOUT = Path(__file__).resolve().parents[2]


def version() -> str:
    project = tomllib.loads((_CHECKOUT / "pyproject.toml").read_text("utf-8"))
    pins: dict[str, str] = dict(pin.split("==") for pin in project["build-system"]["requires"])
    return pins[NAME]


def distribution() -> Distribution:
    pinned = version()
    for installed in distributions(name=NAME):
        if installed.version == pinned:
            return installed
    folder = _CHECKOUT / "node_modules" / ".cache" / "life-lab" / f"{NAME}-{pinned}"
    if not folder.is_dir():
        _fetch(f"{NAME}=={pinned}", folder)
    return PathDistribution(folder / f"{NAME}-{pinned}.dist-info")


def _fetch(requirement: str, folder: Path) -> None:
    print(f"Fetching {requirement} with pip…", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        target = Path(temporary, "target")
        # The wheel of plain Python, which suits whichever Python runs the clone next.
        options = ("--no-deps", "--only-binary=:all:", "--platform=any", f"--target={target}")
        done = subprocess.run(  # noqa: S603 - a fixed program and our own pin
            [sys.executable, "-m", "pip", "install", *options, requirement],
            stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False,
        )  # fmt: skip
        if done.returncode:
            print(done.stderr[-2000:].strip(), file=sys.stderr)
            raise LifeError("library.notFetched", requirement=requirement)
        try:
            target.rename(folder)
        except OSError:
            if not folder.is_dir():  # Or else another command has fetched it meanwhile.
                raise


def copy_to(folder: Path) -> None:
    """Its sources and models, without what was compiled for this computer."""
    ignored = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.yaml")
    shutil.copytree(str(distribution().locate_file(NAME)), folder / NAME, ignore=ignored)
