"""The surroundings in which a script's file runs."""

import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from types import ModuleType

import life
from life.scripting.board import Board


def new_main(board: Board) -> ModuleType:
    main = ModuleType("__main__")
    vars(main).update(life=life, board=board)
    return main


def execute(script: Path, main: ModuleType) -> None:
    main.__file__ = str(script)
    exec(compile(script.read_bytes(), script, "exec"), vars(main))  # noqa: S102


@contextmanager
def within(folder: Path, modules: dict[str, ModuleType]) -> Iterator[None]:
    """As in Golly, the script's folder is the working one, and comes first on the import path.

    Golly's own folder of scripts is on that path too. Here it is known by the `glife` in it.
    """
    path = sys.path[:]
    hidden = {name: sys.modules[name] for name in modules if name in sys.modules}
    sys.path.insert(0, str(folder))
    sys.path += [str(above) for above in folder.resolve().parents if (above / "glife").is_dir()][:1]
    sys.modules.update(modules)
    try:
        with chdir(folder):
            yield
    finally:
        sys.path[:] = path
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)
