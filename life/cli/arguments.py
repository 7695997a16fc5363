"""What each module of commands is handed, to add its own to."""

from argparse import ArgumentParser
from typing import Protocol


class Commands(Protocol):
    def add_parser(self, name: str, *, help: str) -> ArgumentParser: ...  # noqa: A002 - argparse's
