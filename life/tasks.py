"""Long work as generators, so that its caller can show progress, listen, or give up.

A task yields how far it has come, from 0 to 1, and returns its result.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Task: TypeAlias = Generator[float, None, T]


def finish(task: Task[T]) -> T:
    """Run a task to its end."""
    try:
        while True:
            next(task)
    except StopIteration as stop:
        result: T = stop.value
        return result


def stage(task: Task[T], start: float, end: float) -> Task[T]:
    """Run a task as the part of a larger one that lies between two marks."""
    try:
        while True:
            yield start + next(task) * (end - start)
    except StopIteration as stop:
        result: T = stop.value
        return result
