"""Long work as generators, so that its caller can show progress, listen, or give up.

A task yields how far it has come, from 0 to 1, and returns its result.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from time import monotonic
from typing import Any, Generic, TypeAlias, TypeVar

T = TypeVar("T")
Task: TypeAlias = Generator[float, None, T]

_FREED_AT_A_TIME = 4096


class Job(Generic[T]):
    """A task that is run a slice at a time."""

    result: T
    """Set once `work` has returned True."""

    def __init__(self, task: Task[T]) -> None:
        self._task = task
        self.is_finished = False
        self.progress = 0.0

    def work(self, deadline: float) -> bool:
        """Take one step, and more until `time.monotonic()` passes the deadline. Returns whether
        the task has finished. A job that raises, or is closed, must not be worked on again."""
        if self.is_finished:
            return True
        try:
            self.progress = next(self._task)
            while monotonic() < deadline:
                self.progress = next(self._task)
        except StopIteration as stop:
            self.result, self.progress, self.is_finished = stop.value, 1.0, True
        return self.is_finished

    def close(self) -> None:
        """Give up, letting the task return what it has borrowed."""
        self._task.close()


class LatestJob(Generic[T]):
    """Work on a subject that may change between slices, and is then started afresh."""

    def __init__(self) -> None:
        self._subject: object = None
        self._job: Job[T] | None = None

    @property
    def is_under_way(self) -> bool:
        return self._job is not None and not self._job.is_finished

    def result(self, subject: object, task: Callable[[], Task[T]], deadline: float) -> T | None:
        """None if the deadline came first."""
        job = self._job if self._job and subject == self._subject else Job(task())
        self._job = None  # One that raises is not taken up again.
        is_finished = job.work(deadline)
        self._subject, self._job = subject, job
        return job.result if is_finished else None


def finish(task: Task[T]) -> T:
    """Run a task to its end."""
    try:
        while True:
            next(task)
    except StopIteration as stop:
        result: T = stop.value
        return result


def at_once(work: Callable[[], T]) -> Task[T]:
    """Short work, where a task is called for."""
    yield from ()
    return work()


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    listed = list(items)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def freed(*collections: list[Any] | set[Any] | dict[Any, Any]) -> Task[None]:
    """Take out all but a few items, as to free a million at once would be a stall."""
    for items in collections:
        take = items.popitem if isinstance(items, dict) else items.pop
        while len(items) > _FREED_AT_A_TIME:
            for _ in range(_FREED_AT_A_TIME):
                take()
            yield 1


def stage(task: Task[T], start: float, end: float) -> Task[T]:
    """Run a task as the part of a larger one that lies between two marks."""
    try:
        while True:
            yield start + next(task) * (end - start)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        task.close()
