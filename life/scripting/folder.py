"""The panel's files, laid out in the sandbox's own file system."""

import importlib
import linecache
import sys
from base64 import b64encode
from pathlib import Path

from life import limits
from life.errors import Message


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._laid: dict[str, str] = {}
        self._before: dict[Path, int] = {}

    def lay_out(self, files: dict[str, str], *, afresh: bool) -> None:
        """Modules are imported anew for each script, and at the prompt when any file changes."""
        self.root.mkdir(parents=True, exist_ok=True)
        if afresh or files != self._laid:
            for name in self._laid.keys() - files.keys():
                (self.root / name).unlink(missing_ok=True)
            for path in sorted(self.root.rglob("*"), reverse=True):
                if path.is_dir() and not any(path.iterdir()):
                    path.rmdir()
            for name, text in files.items():
                (self.root / name).parent.mkdir(parents=True, exist_ok=True)
                (self.root / name).write_bytes(text.encode("utf-8", "replace"))
            self._laid = files
            self._forget_modules()
        self._before = self._fingerprints()

    def _forget_modules(self) -> None:
        for name, module in list(sys.modules.items()):
            # A package without __init__.py has only a path, which `_path` gives without a search.
            names = getattr(module, "__dict__", {})
            places = [names.get("__file__"), *getattr(names.get("__path__"), "_path", ())]
            if any(place and Path(place).is_relative_to(self.root) for place in places):
                del sys.modules[name]
        for name in self._laid:
            linecache.cache.pop(str(self.root / name), None)
        importlib.invalidate_caches()

    def _fingerprints(self) -> dict[Path, int]:
        files = (path for path in self.root.rglob("*") if path.is_file())
        return {path: hash(path.read_bytes()) for path in files}

    def written(self) -> dict[str, str]:
        """The files that the run has made or changed, in base 64."""
        changed = [path for path, _ in sorted(self._fingerprints().items() - self._before.items())]
        offered, room = {}, limits.OFFERED_BYTES
        for path in changed[: limits.OFFERED_FILES]:
            if (size := path.stat().st_size) <= room:
                offered[self.name_of(path)] = b64encode(path.read_bytes()).decode()
                room -= size
        if len(offered) < len(changed):
            print(Message("script.notOffered", count=len(changed) - len(offered)), file=sys.stderr)
        return offered

    def name_of(self, path: Path | str) -> str:
        return str(path).removeprefix(f"{self.root}/")
