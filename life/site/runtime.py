"""PyScript, Pyodide and this package, gathered from npm and the checkout for the site."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from life.errors import LifeError
from life.site import libraries

PACKAGE = Path(__file__).resolve().parents[1]
CHECKOUT = PACKAGE.parent
MODULES = CHECKOUT / "node_modules"

_CACHE = MODULES / ".cache" / "life-lab"
_PYSCRIPT_CHUNKS = re.compile(
    r"(core|deprecations-manager|donkey|error|py-editor|py-game|py-terminal|toml)(-[\w-]+)?\.js"
)
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_NOT_FOR_THE_BROWSER = {"cli", "site", "__pycache__", "__main__.py"}


def run(program: str, *arguments: str) -> str:
    """Run a tool in the checkout, and return what it printed."""
    if not (path := shutil.which(program)):
        raise LifeError("site.noNode", program=program)
    done = subprocess.run(  # noqa: S603 - fixed programs and our own paths
        [path, *arguments], cwd=CHECKOUT, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        print(done.stderr[-2000:].strip(), file=sys.stderr)
        raise LifeError("site.toolFailed", command=f"{program} {arguments[0]}")
    return done.stdout


def install_packages() -> None:
    """Run `npm ci`, unless it has been run for this lock file."""
    lock, installed = CHECKOUT / "package-lock.json", _CACHE / "package-lock.json"

    def is_installed() -> bool:
        return installed.is_file() and installed.read_bytes() == lock.read_bytes()

    if is_installed():
        return
    with _one_process_at_a_time():  # `npm ci` begins by emptying node_modules.
        if not is_installed():
            print("Installing the browser's Python with npm…", file=sys.stderr)
            run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
            _CACHE.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(lock, installed)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """SQLite has the standard library's only portable file lock, which ends with its process."""
    import sqlite3  # Some Pythons lack it, and an installed package never comes here.

    with closing(sqlite3.connect(CHECKOUT / ".npm-ci.lock", timeout=3600)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def write(site: Path) -> None:
    """Add the runtime to a site, and boot.json, which lists the files that make up the wait."""
    shutil.copy(CHECKOUT / "pyscript.toml", site)
    shutil.copy(PACKAGE / "browser" / "worker.py", site)
    config = tomllib.loads((CHECKOUT / "pyscript.toml").read_text("utf-8"))
    pyscript = site / "runtime" / "pyscript"
    pyscript.mkdir(parents=True)
    for chunk in (MODULES / "@pyscript/core/dist").iterdir():
        if _PYSCRIPT_CHUNKS.fullmatch(chunk.name):
            shutil.copy(chunk, pyscript)

    pyodide = (site / config["interpreter"]).parent
    pyodide.mkdir(parents=True)
    for name in _PYODIDE_FILES:
        shutil.copy(MODULES / "pyodide" / name, pyodide)
    shutil.copy(Path(__file__).with_name("interpreter.mjs"), pyodide)
    compiled = _compiled_archives()
    shutil.copy(compiled / "python_stdlib.zip", pyodide)
    shutil.copy(compiled / "life.zip", site)
    downloads = [*sorted(pyodide.iterdir()), *(site / name for name in config["files"])]
    sizes = {path.relative_to(site).as_posix(): path.stat().st_size for path in downloads}
    (site / "boot.json").write_text(json.dumps({"config": config, "downloads": sizes}), "utf-8")


def _compiled_archives() -> Path:
    """The standard library and this package with bytecode, which halves the time to start."""
    sources = [
        path
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and not _NOT_FOR_THE_BROWSER.intersection(path.relative_to(PACKAGE).parts)
    ]
    script = Path(__file__).with_name("precompile.py")
    digest = hashlib.sha256(libraries.version().encode())
    for path in (script, *sources):
        digest.update(path.name.encode() + path.read_bytes())
    result = _CACHE / f"compiled-{digest.hexdigest()[:16]}"
    if not result.is_dir():
        for outdated in {*_CACHE.glob("compiled-*")} - {result}:
            shutil.rmtree(outdated, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=_CACHE) as folder:
            for path in sources:
                copy = Path(folder, "source", path.relative_to(CHECKOUT))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            libraries.copy_to(Path(folder, "libraries"))
            run("node", str(script.with_suffix(".mjs")), str(script), folder)
            if not result.is_dir():  # Another build may have finished meanwhile.
                Path(folder, "output").rename(result)
    return result
