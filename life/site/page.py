"""index.html and static/, put together from the features' folders."""

import re
import shutil
from pathlib import Path

from life.site.runtime import CHECKOUT, MODULES, bundle

STATIC = CHECKOUT / "static"

_INCLUDE = re.compile(r"<!-- include (\S+) -->")
_IMPORT = re.compile(r'^(?:import|}) [^;]*?from "([^"]+)";', re.MULTILINE)


def write_static(site: Path) -> None:
    parts = shutil.ignore_patterns("*.ts", "*.html", "style.css", "vendor")
    shutil.copytree(STATIC, site / "static", ignore=parts)
    (site / "static/css/features.css").write_text(_joined("static/*/style.css"), "utf-8")
    bundle(sorted(STATIC.glob("vendor/*.js")), site / "static/vendor")


def text() -> str:
    """The page with its parts and icons, and its first modules listed so that they load at once."""
    page = _INCLUDE.sub(lambda found: _joined(found[1]), _joined("index.html"))
    preloads = [
        f'<link rel="modulepreload" href="{path.relative_to(CHECKOUT).as_posix()}">'
        for path in sorted(_imported_by(STATIC / "main.js"))
    ]
    page = page.replace("<!-- The build lists the modules here. -->", "".join(preloads))
    icons = symbols(page + _joined("static/**/*.js"))
    return page.replace("<!-- The build puts the icons here. -->", icons)


def symbols(source: str) -> str:
    """The icons that a text names as `"#icon-NAME"`."""
    found = []
    for name in sorted(set(re.findall(r'"#icon-([a-z0-9-]+)"', source))):
        icon = (MODULES / "lucide-static/icons" / f"{name}.svg").read_text("utf-8")
        shapes = " ".join(re.sub(r"(?s).*<svg[^>]*>|</svg>", "", icon).split())
        found.append(f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>')
    return "".join(found)


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(CHECKOUT.glob(pattern)))


def _imported_by(entry: Path) -> set[Path]:
    found, waiting = set(), [entry]
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            names = _IMPORT.findall(module.read_text("utf-8"))
            waiting += [(module.parent / name).resolve() for name in names if name.startswith(".")]
    return found
