"""Runs under Pyodide, since bytecode belongs to the Python that will load it.

Reads the package from /build/source and its libraries from /build/libraries, and writes the
archives to /build/output. A module goes with the first of these that imports it:

| python_stdlib.zip | What the start needs of the standard library, without docstrings |
| life.zip          | What the start needs of the package, compressed whole            |
| more.zip          | The rest of the package, its data, and the modules that it uses  |
| chardet.zip       | chardet and the modules that it uses                             |
| library.zip       | The whole standard library, which the sandbox starts from        |
| sources.zip       | The package's sources, for the sandbox's scripts to look into    |
"""

import importlib
import importlib.util
import io
import json
import lzma
import marshal
import sys
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

SOURCE, LIBRARIES, OUTPUT = Path("/build/source"), Path("/build/libraries"), Path("/build/output")
STANDARD = next((path for path in sys.path if path.endswith(".zip")), "")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)

# Enough to open, draw on, play and save a board of a rule such as B3/S23 or B36/S23.
AT_START = (
    "life.app.session",
    "life.app.ops.board",
    "life.app.ops.edit",
    "life.app.ops.files",
    "life.app.ops.graph",
    "life.app.ops.storage",
    "life.app.ops.time",
    "life.browser.collector",
    "life.browser.device",
    "life.browser.leaving",
    "life.rules.wiring",
    "encodings.cp437",
    "encodings.cp1252",
)
READ_AS_TEXT = ("life/step.py", "life/lesson/", "life/engines/kernels/")
"""The sources that the lessons show and the compiler reads."""
PRIVATE = tuple(
    f"life/{folder}/" for folder in ("app", "editing", "engines", "notes", "quadtree", "wasm")
)
"""No script asks for `help` on these, so the start goes without their docstrings."""
RUN_BY_PATH = ("life/browser/worker.py", "life/browser/parts.py", "life/browser/sitecustomize.py")

Files = dict[str, bytes]


def compiled(files: Files, names: Iterable[str], folder: str, *, brief: bool = False) -> Files:
    """If `brief`, without docstrings and assertions. Pyodide's C code looks up its docstrings."""
    result = {}
    for name in sorted(names):
        level = 2 if brief and not name.startswith("_pyodide/") else 0
        code = compile(files[name], f"{folder}/{name}", "exec", dont_inherit=True, optimize=level)
        result[name + "c"] = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
    return result


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def imported_from(folder: str | Path) -> set[str]:
    paths = [str(getattr(module, "__file__", "")) for module in [*sys.modules.values()]]
    return {path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")}


def sources(files: Files) -> set[str]:
    return {name for name in files if name.endswith(".py")}


def without(files: Files, names: set[str]) -> Files:
    return {name: data for name, data in files.items() if name not in names}


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, method, compresslevel=9)
    return data.getvalue()


def use_the_rest(package: Files) -> None:
    for name in sorted(sources(package) - {*RUN_BY_PATH}):
        importlib.import_module(
            name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        )
    importlib.import_module("life.engines.compiled.module").precompile()


def use_chardet() -> None:
    characters = importlib.import_module("life.formats.text").characters
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251", "cp866"):
        characters("Ружьё Госпера".encode(encoding), ("cp1252", "cp1251", "cp437", "cp866"))


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(SOURCE), str(LIBRARIES)]
    for module in AT_START:
        importlib.import_module(module)
    ours_at_start, at_start = imported_from(SOURCE), imported_from(STANDARD)
    use_the_rest(files_in(SOURCE))
    for_the_rest = imported_from(STANDARD) - at_start
    use_chardet()
    for_chardet = imported_from(STANDARD) - at_start - for_the_rest

    package, libraries = files_in(SOURCE), files_in(LIBRARIES)
    package["life/locales/__init__.py"] = b""  # For `catalogue` to import.
    with ZipFile(STANDARD) as archive:
        standard = {name: archive.read(name) for name in archive.namelist()}
    added = {
        "sitecustomize.py": package["life/browser/sitecustomize.py"],
        "life_parts.py": package["life/browser/parts.py"],
    }
    standard |= added
    at_start |= {*added}
    parts = importlib.import_module("life.browser.parts")
    installed = parts.FOLDER
    kernels = str(sys.modules["life.engines.compiled.module"].PRECOMPILED.relative_to(SOURCE))
    unread = {name for name in sources(package) if not name.startswith(READ_AS_TEXT)}
    private = {name for name in ours_at_start if name.startswith(PRIVATE)}
    archives = {
        "python_stdlib.zip": compiled(standard, at_start, STANDARD, brief=True),
        "life.zip": compiled(package, ours_at_start - private, installed)
        | compiled(package, private, installed, brief=True)
        | {kernels: package[kernels]},
        "more.zip": compiled(package, sources(package) - ours_at_start, installed)
        | compiled(standard, for_the_rest, STANDARD, brief=True)
        | without(package, {*unread, kernels}),
        "chardet.zip": compiled(libraries, sources(libraries), installed)
        | compiled(standard, for_chardet, STANDARD, brief=True)
        | without(libraries, sources(libraries)),
        "library.zip": without(standard, at_start) | compiled(standard, at_start, STANDARD),
        "sources.zip": {name: package[name] for name in sorted(unread)},
    }
    OUTPUT.mkdir()
    (OUTPUT / "contents.json").write_text(json.dumps({it: [*archives[it]] for it in archives}))
    # With the usual dictionary, unpacking would outgrow the memory that a snapshot can hold.
    filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 2**19}]
    whole = lzma.compress(zipped(archives["life.zip"], ZIP_STORED), filters=filters)
    archives["life.zip"] = {parts.WHOLE: whole}
    for name, files in archives.items():
        (OUTPUT / name).write_bytes(zipped(files))


if __name__ == "__main__":
    main()
