"""The licences of the third-party work that the site carries."""

import json

from life.site import libraries
from life.site.runtime import CHECKOUT

_INTRODUCTION = """\
Third-party software in this site

Life Lab is served with the packages below, which their authors offer under the licences shown.
PyScript's files bundle its dependencies, so those are listed too.

Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is
at https://github.com/pyodide/pyodide. It contains CPython and its standard library, copyright the
Python Software Foundation, under the PSF License (https://docs.python.org/3/license.html, which
also covers the libraries that CPython includes), and the Emscripten runtime, under the MIT
License. The standard library is divided among the zip files in runtime/, where some modules have
been replaced by their compiled bytecode.
"""


def text() -> str:
    lock = json.loads((CHECKOUT / "package-lock.json").read_text("utf-8"))
    sections = [_INTRODUCTION]
    for folder, package in lock["packages"].items():
        if not folder or package.get("dev") or not (CHECKOUT / folder).is_dir():
            continue
        name = folder.rpartition("node_modules/")[2]
        heading = f"{name} {package['version']} ({package.get('license', 'see its licence')})"
        licences = [
            path.read_text("utf-8").strip()
            for path in sorted((CHECKOUT / folder).iterdir())
            if path.name.upper().startswith(("LICENSE", "LICENCE", "NOTICE")) and path.is_file()
        ]
        sections.append(_section(heading, *licences))
    library = libraries.distribution()
    heading = f"{library.name} {library.version} ({library.metadata['License-Expression']})"
    sections.append(_section(heading, (library.read_text("licenses/LICENSE") or "").strip()))
    return "\n\n".join(sections)


def _section(heading: str, *licences: str) -> str:
    return "\n\n".join([f"{heading}\n{'=' * len(heading)}", *licences]) + "\n"
