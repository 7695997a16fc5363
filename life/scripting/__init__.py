"""Runs a user's scripts on a board. docs/scripting.md describes what they can do."""
