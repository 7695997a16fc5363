"""First light: what the page needs to show and play a small board before Pyodide has come."""

import json
from pathlib import Path

from life.app import describe, wire


def write(site: Path) -> None:
    picture = wire.encode(describe.FirstPicture, describe.first_picture())
    (site / "opening.json").write_text(json.dumps(picture), "utf-8")
