"""Pattern collections that the site carries."""

from pathlib import Path


def write(site: Path, patterns: Path | None) -> None:
    """Add the patterns of a folder."""
