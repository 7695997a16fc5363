"""Where `life search` runs its batches: in processes of its own, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from threading import Thread
from typing import TYPE_CHECKING

from life.cli.console import note
from life.errors import LifeError
from life.soups.executors import core_count, run_here, run_on
from life.soups.schedule import Schedule
from life.tasks import Task

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 5


def shared_out(schedule: Schedule, address: str | None) -> AbstractContextManager[Task[None]]:
    """The search as a task. A schedule for 0 workers gets as many as there are."""
    return _on_processes(schedule) if address is None else _on_cluster(schedule, address)


@contextmanager
def _on_processes(schedule: Schedule) -> Iterator[Task[None]]:
    schedule.workers = min(schedule.workers or core_count(), schedule.goal - schedule.found.soups)
    if schedule.workers == 1:
        yield run_here(schedule)
        return
    pool = ProcessPoolExecutor(schedule.workers, initializer=_serve_parent)
    try:
        yield run_on(pool, schedule)
    except BrokenExecutor:
        raise LifeError("search.workerDied") from None
    finally:
        for process in multiprocessing.active_children() if not schedule.is_done else ():
            process.terminate()
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl+C to it, and do not outlive it if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _on_cluster(schedule: Schedule, address: str) -> Iterator[Task[None]]:
    try:
        from distributed import Client
    except ImportError:
        raise LifeError("search.noDask") from None

    logging.disable()  # Dask's many loggers would put tracebacks round our one line.
    try:
        client = Client(address or "-", timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, TypeError) as error:
        raise LifeError("search.scheduler", address=address, cause=error) from None
    with client:
        try:
            if not client.nthreads():
                note("waiting for the cluster's first worker")
                client.wait_for_workers(1)
            schedule.workers = schedule.workers or sum(client.nthreads().values())
        except (OSError, CancelledError):
            raise LifeError("search.schedulerLost", address=address) from None
        yield _reporting_failure(run_on(client.get_executor(pure=False), schedule), client, address)


def _reporting_failure(task: Task[None], client: "Client", address: str) -> Task[None]:
    try:
        yield from task
    except Exception as error:  # noqa: BLE001 - other machines fail in any number of ways
        if client.status != "running":
            raise LifeError("search.schedulerLost", address=address) from None
        raise LifeError("search.cluster", address=address, cause=repr(error)) from None
