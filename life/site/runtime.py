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
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LOCK = "pyodide-lock.json"
_NOT_FOR_THE_BROWSER = {"cli", "light", "site", "__pycache__", "__main__.py", "pillow_notes.py"}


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
    """Add the runtime to a site, and boot.json, which static/types.d.ts describes."""
    shutil.copy(CHECKOUT / "pyscript.toml", site)
    shutil.copy(PACKAGE / "browser" / "worker.py", site)
    config = tomllib.loads((CHECKOUT / "pyscript.toml").read_text("utf-8"))
    pyscript = site / "runtime" / "pyscript"
    pyscript.mkdir(parents=True)
    for chunk in (MODULES / "@pyscript/core/dist").iterdir():
        if _PYSCRIPT_CHUNKS.fullmatch(chunk.name):
            shutil.copy(chunk, pyscript)

    def add(source: Path, target: Path) -> str:
        return shutil.copyfile(source, target).relative_to(site).as_posix()

    def add_part(name: str) -> str:
        """Named by its content, so that no page can get a part of another version."""
        source = compiled / f"{name}.zip"
        digest = hashlib.sha256(source.read_bytes()).hexdigest()[:8]
        return add(source, site / "runtime" / f"{name}-{digest}.zip")

    pyodide = (site / config["interpreter"]).parent
    pyodide.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("interpreter.mjs"), pyodide)
    compiled = _compiled_archives()
    core = [add(MODULES / "pyodide" / name, pyodide / name) for name in _PYODIDE_FILES]
    lock = add(MODULES / "pyodide" / _LOCK, pyodide / _LOCK)
    standard = add(compiled / "python_stdlib.zip", pyodide / "python_stdlib.zip")
    package = add(compiled / "life.zip", site / "life.zip")
    more, chardet, library, sources = map(add_part, ("more", "chardet", "library", "sources"))
    boot = {
        "config": config,
        "pyscript": [
            path.relative_to(site).as_posix()
            for path in sorted(pyscript.iterdir())
            if not path.name.startswith("toml")
        ],
        "lock": {"info": json.loads((site / lock).read_bytes())["info"], "packages": {}},
        "downloads": {name: (site / name).stat().st_size for name in (*core, standard, package)},
        "parts": _index(
            compiled, {"life": package, "more": more, "chardet": chardet, "library": library}
        ),
        "sandbox": {
            "pyodide": {Path(name).name: name for name in (*core, lock)}
            | {"python_stdlib.zip": library},
            "unpacked": [package, more, sources],
            "onUse": [chardet],
        },
    }
    (site / "boot.json").write_text(json.dumps(boot, separators=(",", ":")), "utf-8")


def _index(compiled: Path, parts: dict[str, str]) -> dict[str, list[str]]:
    """Each part's modules by its path, less those that the start or an earlier part has."""
    contents = json.loads((compiled / "contents.json").read_bytes())
    index: dict[str, list[str]] = {path: [] for path in parts.values()}
    seen = {name.removesuffix("c") for name in contents["python_stdlib.zip"]}
    for part, path in parts.items():
        for name in contents[f"{part}.zip"]:  # Bytecode comes before a source of the same name.
            if (source := name.removesuffix("c")).endswith(".py") and source not in seen:
                seen.add(source)
                index[path].append(name)
    return index


def _compiled_archives() -> Path:
    """The standard library and this package, in the archives that precompile.py lists."""
    sources = [
        path
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and not _NOT_FOR_THE_BROWSER.intersection(path.relative_to(PACKAGE).parts)
    ]
    script = Path(__file__).with_name("precompile.py")
    digest = hashlib.sha256(libraries.version().encode())
    for path in (script, script.with_suffix(".mjs"), *sources):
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
