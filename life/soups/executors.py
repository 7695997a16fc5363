"""Running a schedule's batches: here, or on any `concurrent.futures` executor."""

import os
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from life.soups import batches
from life.soups.batches import Finds
from life.soups.schedule import Schedule
from life.tasks import Task, stage

_POLL_SECONDS = 0.1


def core_count() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1


def run_here(schedule: Schedule) -> Task[None]:
    while batch := schedule.next_batch():
        done = batch.first / schedule.goal
        schedule.add((yield from stage(batches.run(batch), done, done)))


def run_on(executor: Executor, schedule: Schedule) -> Task[None]:
    """Each worker has a batch in hand and one waiting."""
    pending: set[Future[Finds]] = set()
    try:
        while not schedule.is_done:
            while len(pending) < 2 * schedule.workers and (batch := schedule.next_batch()):
                pending.add(executor.submit(batches.run_whole, batch))
            ended, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
            for future in ended:
                schedule.add(future.result())
            yield schedule.found.soups / schedule.goal
    finally:
        for future in pending:
            future.cancel()
