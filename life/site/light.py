"""First light's files: MicroPython, what it runs of this package, and the opening board."""

import ast
import json
import shutil
from functools import cache
from pathlib import Path

from life.app.opening import opening_world
from life.formats import link
from life.rules import notation
from life.site import page
from life.site.lowering import lowered
from life.site.runtime import CHECKOUT, MODULES
from life.site.shaking import leave_out, shaken
from life.tasks import finish
from life.world import World

MICROPYTHON = MODULES / "@micropython/micropython-webassembly-pyscript"

_ROOTS = (
    "life.app.light.worker.start",
    *(f"life.rules.{family}.parse" for family in notation.FAMILIES),
)
_LEFT_OUT = {
    "errors": {"catalogue"},
    "formats.text": {"characters", "_unpacked"},
    "formats.reading": {
        "_search",
        "_is_bare_matrix",
        "_with_script",
        "_scripts_in",
        "_has_more_than_link",
    },
    "formats.prose": {"is_talk_of_header", "without_buttons"},
    "formats.rle": {"_words_start"},
    **{f"formats.{name}": {"read"} for name in ("apgcode", "lif", "matrix", "mcell", "plaintext")},
    "engines.counting": {"verdicts"},
    "engines.packed": {"packed_size"},
    "engines.tables": {"TableStepper"},
    "rules.notation": {"_last_resort"},
    "rules.rulefile": {"_lookup", "_circuits", "_check_empty_space"},
}
"""What a link or a stored board never comes to, while only two-state rules are stepped."""


def write(site: Path) -> None:
    folder = site / "static" / "light"
    page.bundle(["static/light/worker.js"], site)
    for name in ("micropython.mjs", "micropython.wasm"):
        shutil.copy(MICROPYTHON / name, folder)
    (folder / "modules.json").write_text(json.dumps(modules()), "utf-8")
    write_opening(site, opening_world())


def write_opening(site: Path, world: World) -> None:
    """The board of a first visit. The page names one that has no name."""
    (site / "opening.txt").write_text("#" + finish(link.write(world)), "utf-8")


@cache
def modules() -> dict[str, str]:
    """The source of each, by its path."""

    @cache
    def read(module: str) -> ast.Module | None:
        path = CHECKOUT / (module.replace(".", "/") + ".py")
        if not (module.startswith("life.") and path.is_file()):
            return None
        tree = lowered(path.read_text("utf-8"))
        leave_out(tree, _LEFT_OUT.get(module.removeprefix("life."), set()))
        return tree

    return {
        name.replace(".", "/") + ".py": ast.unparse(tree)
        for name, tree in shaken(_ROOTS, read).items()
    }
