"""The embedded player."""

from pathlib import Path


def write(site: Path) -> None:
    """Add the player's page."""
