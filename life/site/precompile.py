"""Runs under Pyodide, since bytecode belongs to the Python that will load it.

Reads the package from /build/source and its libraries from /build/libraries, and writes two
archives to /build/output.
"""

import importlib
import importlib.util
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCE, LIBRARIES, OUTPUT = Path("/build/source"), Path("/build/libraries"), Path("/build/output")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)

# The worker's imports, and those that PyScript makes around it.
AT_START = (
    "life.app.session",
    "life.app.ops.board",
    "life.app.ops.storage",
    "life.app.ops.files",
    "shutil",
    "zipfile",
    "encodings.cp437",
    "pyodide.code",
    "base64",
)


def bytecode(source: bytes, name: str) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def write_archive(name: str, files: dict[str, bytes]) -> None:
    with ZipFile(OUTPUT / name, "w") as archive:
        for path, data in files.items():
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SOURCE))
    for module in AT_START:
        importlib.import_module(module)
    library = next(path for path in sys.path if path.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

    OUTPUT.mkdir()
    with ZipFile(library) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    # This archive is never unpacked, so a library in it costs nothing until it is imported.
    added = files_in(LIBRARIES)
    compiled = [name for name in files if f"{library}/{name}" in imported]
    compiled += [name for name in added if name.endswith(".py")]
    files |= added
    for name in compiled:
        files[name + "c"] = bytecode(files.pop(name), f"{library}/{name}")
    files["sitecustomize.py"] = (SOURCE / "life/browser/sitecustomize.py").read_bytes()
    write_archive("python_stdlib.zip", files)

    importlib.import_module("life.engines.compiled.module").precompile()
    files = files_in(SOURCE)
    for name in [name for name in files if name.endswith(".py")]:
        files[importlib.util.cache_from_source(name)] = bytecode(files[name], name)
    write_archive("life.zip", files)


if __name__ == "__main__":
    main()
