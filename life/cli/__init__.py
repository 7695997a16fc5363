"""The `life` command."""

from argparse import ArgumentParser
from typing import Protocol


class Commands(Protocol):
    """What each module of commands is handed, to add its own to."""

    def add_parser(self, name: str, *, help: str) -> ArgumentParser: ...  # noqa: A002 - argparse's
