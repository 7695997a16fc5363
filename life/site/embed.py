"""The embedded player."""

from pathlib import Path

from life.site import page
from life.site.runtime import bundle

_SOURCE = page.STATIC / "embed"


def write(site: Path) -> None:
    """Add the player's page. Its modules become one small file, as a page may have many players."""
    text = (_SOURCE / "player.html").read_text("utf-8")
    text = text.replace("<!-- The build puts the icons here. -->", page.symbols(text))
    (site / "embed.html").write_text(text, "utf-8")
    folder = site / "static" / "embed"
    for module in folder.glob("*.js"):
        module.unlink()
    bundle([_SOURCE / "player.js"], folder)
