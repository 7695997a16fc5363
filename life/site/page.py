"""index.html, embed.html and static/, put together from the features' folders."""

import base64
import hashlib
import json
import re
import shutil
from pathlib import Path
from string import Template
from typing import Any

from life.errors import LANGUAGES
from life.listings import translated
from life.site.runtime import CHECKOUT, MODULES, run

_INCLUDE = re.compile(r"<!-- include (\S+)((?: \w+=\S+)*) -->")
_NOT_BUILT = re.compile(r'(?s)<div id="not-built">.*?</div>')
_STYLES = (
    "static/css/dock.css",
    "static/css/dialogs.css",
    "static/css/side.css",
    "static/*/style.css",
)
"""These become one sheet, since the start waits for each request."""
_EXAMPLES = "static/script/examples"
_MAIN = "static/main.js"
_FRAME = "static/sandbox/frame.js"
_CLASSIC_SCRIPTS = (
    "static/entry.js",
    _FRAME,
    "static/sandbox/worker.js",
    "static/storage/service-worker.js",
)
"""Not modules, so they are served as they are."""


def write(site: Path) -> None:
    joined = (Path(sheet).name for sheet in _STYLES)
    parts = shutil.ignore_patterns("*.js", "*.ts", "*.html", "*.py", "__pycache__", *joined)
    shutil.copytree(CHECKOUT / "static", site / "static", ignore=parts)
    for script in _CLASSIC_SCRIPTS:
        shutil.copy(CHECKOUT / script, site / script)
    (site / "static/css/features.css").write_text("\n".join(map(_joined, _STYLES)), "utf-8")
    _lower_styles(site)
    _write_examples(site)
    _write_app(site)
    _write_player(site)


def bundle(entries: list[str], site: Path, *, splitting: bool = False) -> dict[str, Any]:
    """Write each module with all that it imports, and return the outputs of esbuild's metafile.

    An entry has the same path in the site as in the checkout. With `splitting`, what only a
    dynamic import needs is left for later, in chunks.
    """
    request = {"entries": entries, "site": str(site.resolve()), "splitting": splitting}
    script = Path(__file__).with_name("bundle.mjs")
    return dict(json.loads(run("node", str(script), json.dumps(request)))["outputs"])


def _lower_styles(site: Path) -> None:
    """Give each style sheet the prefixes and the older syntax that some browsers need."""
    sheets = [str(path.resolve()) for path in sorted(site.rglob("*.css"))]
    run("node", str(Path(__file__).with_name("styles.mjs")), *sheets)


def _write_examples(site: Path) -> None:
    """A folder for each language, so that the page can show them before Python has started."""
    for language in LANGUAGES:
        (folder := site / _EXAMPLES / language).mkdir()
        for path in (CHECKOUT / _EXAMPLES).glob("*.py"):
            (folder / path.name).write_text(translated(path.read_text("utf-8"), language), "utf-8")


def _write_app(site: Path) -> None:
    imports = bundle([_MAIN], site, splitting=True)[_MAIN]["imports"]
    first = [_MAIN, *(each["path"] for each in imports if each["kind"] == "import-statement")]
    preloads = "".join(f'<link rel="modulepreload" href="{path}">' for path in first)
    page = _admit_sandbox(_NOT_BUILT.sub("", _html("index.html")))
    page = page.replace("<!-- The build lists the modules here. -->", preloads)
    (site / "index.html").write_text(_with_icons(page, _joined("static/**/*.js")), "utf-8")


def _write_player(site: Path) -> None:
    """Its modules become one small file, as a page may have many players."""
    bundle(["static/embed/player.js"], site)
    (site / "embed.html").write_text(_with_icons(_html("static/embed/player.html")), "utf-8")


def _html(pattern: str) -> str:
    """The files, with each `<!-- include PATTERN name=value -->` filled in. A part says `$name`."""

    def part(include: re.Match[str]) -> str:
        values = dict(pair.split("=", 1) for pair in include[2].split())
        return Template(_html(include[1])).substitute(values) if values else _html(include[1])

    return _INCLUDE.sub(part, _joined(pattern))


def _admit_sandbox(page: str) -> str:
    """The sandbox's frame inherits the policy. It has one inline script, and loads from blobs."""
    digest = base64.b64encode(hashlib.sha256(_joined(_FRAME).encode()).digest()).decode()
    directive = "script-src 'self'"
    return page.replace(directive, f"{directive} blob: 'sha256-{digest}'", 1)


def _with_icons(page: str, scripts: str = "") -> str:
    """Add the icons that the page or its scripts name as `"#icon-NAME"`."""
    symbols = []
    for name in sorted(set(re.findall(r'"#icon-([a-z0-9-]+)"', page + scripts))):
        icon = (MODULES / "lucide-static/icons" / f"{name}.svg").read_text("utf-8")
        shapes = " ".join(re.sub(r"(?s).*<svg[^>]*>|</svg>", "", icon).split())
        symbols.append(f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>')
    return page.replace("<!-- The build puts the icons here. -->", "".join(symbols))


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(CHECKOUT.glob(pattern)))
