"""What makes a built site installable, and whole without a network. See docs/internals.md."""

import hashlib
import json
import re
from pathlib import Path

from life.site.collection import ON_DEMAND

_WORKER, _LIST = "service-worker.js", "version.json"
_STAMP = re.compile(rb'(?<=<meta name="life-version" content=")\w*')


def seal(site: Path) -> None:
    """Name the site after its content, and list its files. Runs last, and may run again."""
    _stamp(site, "")
    version = hashlib.sha256(json.dumps(_digests(site)).encode()).hexdigest()[:16]
    _stamp(site, version)
    (site / _LIST).write_text(json.dumps({"version": version, "files": _digests(site)}), "utf-8")
    # A service worker serves only what lies beside and below it. Browsers watch it for a change.
    worker = (site / "static/storage" / _WORKER).read_bytes()
    (site / _WORKER).write_bytes(worker + f"// {version}\n".encode())


def _stamp(site: Path, version: str) -> None:
    page = site / "index.html"
    page.write_bytes(_STAMP.sub(version.encode(), page.read_bytes()))


def _digests(site: Path) -> dict[str, str]:
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    return {
        name: hashlib.sha256((site / name).read_bytes()).hexdigest()
        for name in names
        # Hosts do not serve hidden files, and only a debugger asks for a source map.
        if name not in (_WORKER, _LIST)
        and "/." not in f"/{name}"
        and not name.endswith(".map")
        and not name.startswith(ON_DEMAND)
    }
