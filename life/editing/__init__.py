"""Edits as pure functions on patterns and worlds, for the page and for scripts alike."""
