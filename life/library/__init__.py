"""Classic patterns, and collections of the user's own. docs/library.md describes both."""

from life.library.classics import KINDS, Entry, entries

__all__ = ["KINDS", "Entry", "entries"]
