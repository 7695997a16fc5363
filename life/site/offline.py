"""Working offline."""

from pathlib import Path


def seal(site: Path) -> None:
    """Runs last, when every file of the site is there."""
