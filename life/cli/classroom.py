"""`life check` for a whole class: a process for each solution, and a row for each."""

import json
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from life.cli import console
from life.cli.verdicts import Verdict, say
from life.errors import LifeError, printable
from life.lesson import checker, marks
from life.lesson.child import Child
from life.lesson.submissions import Submission, found_in, gathered, is_clutter
from life.soups.executors import core_count
from life.tasks import Task, finish

_POLL_SECONDS = 0.05
_WIDEST_COLUMN = 48
_MOST_NAMED = 5


def mark(options: Namespace) -> int:
    solutions = _solutions(options.files)
    marking = _Marking(options.function, options.time_limit)
    verdicts = console.finish_showing(f"Checking {len(solutions)}", marking.run(solutions))
    if options.json:
        print(json.dumps([{"file": verdict.file} | verdict.to_json() for verdict in verdicts]))
    elif options.csv:
        # In UTF-8 whatever the terminal's encoding, since it is on its way to a file.
        sys.stdout.flush()
        sys.stdout.buffer.write(marks.to_csv(map(_as_marked, verdicts)).encode())
    else:
        print(*_rows(verdicts), "", *_tally(verdicts), sep="\n")
    return 0 if all(verdict.report.passed for verdict in verdicts) else 1


def _solutions(files: list[str]) -> list[Submission]:
    found: list[Submission] = []
    for file in dict.fromkeys(files):
        found += finish(gathered(_submissions(file)))
    if others := [it.file for it in found if not it.is_solution]:
        more = f", and {len(others) - _MOST_NAMED} more" if others[_MOST_NAMED:] else ""
        console.note(say("class.skipped", files=", ".join(others[:_MOST_NAMED]) + more))
    if len(others) == len(found):
        raise LifeError("learn.noSolutions")
    return [it for it in found if it.is_solution]


def _submissions(file: str) -> Iterator[Submission]:
    if file == "-":
        yield from found_in(file, sys.stdin.buffer.read, is_chosen=True)
    elif not Path(file).is_dir():
        yield from found_in(file, Path(file).read_bytes, is_chosen=True)
    else:
        closed: list[OSError] = []
        for folder, inner, names in os.walk(file, onerror=closed.append):
            inner[:] = [name for name in inner if not is_clutter(name)]
            links = (Path(folder, name) for name in inner if Path(folder, name).is_symlink())
            yield from (Submission(link.as_posix()) for link in links)  # They may lead in circles.
            for path in (Path(folder, name) for name in names if not is_clutter(name)):
                # Reading a pipe would never end.
                if path.is_file() or not path.exists():
                    yield from found_in(path.as_posix(), path.read_bytes)
        yield from (Submission.unreadable(str(error.filename), error) for error in closed)


class _Marking:
    def __init__(self, name: str, seconds: float) -> None:
        self._name, self._seconds = name, seconds
        self._running: set[Child] = set()
        self._is_over = Event()

    def run(self, solutions: list[Submission]) -> Task[list[Verdict]]:
        with ThreadPoolExecutor(core_count()) as pool:
            futures = [pool.submit(self._verdict, solution) for solution in solutions]
            try:
                while waiting := wait(futures, _POLL_SECONDS).not_done:
                    yield 1 - len(waiting) / len(futures)
            finally:  # The children are in sessions of their own, which Ctrl+C does not reach.
                self._is_over.set()
                pool.shutdown(wait=False, cancel_futures=True)
                for child in self._running.copy():
                    child.kill()
        return [future.result() for future in futures]

    def _verdict(self, solution: Submission) -> Verdict:
        if solution.source is None:
            report = checker.Report(problem="unreadable", error=str(solution.fault))
        else:
            report = self._check(solution.source, Path(solution.file))
        return Verdict(solution.file, solution.source or "", report, self._name, self._seconds)

    def _check(self, source: str, path: Path) -> checker.Report:
        """In a folder of its own, so that the files that it writes meet nobody else's."""
        beside = path if path.is_file() else None
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            Child(source, self._name, self._seconds, beside, folder) as child,
        ):
            self._running.add(child)
            if self._is_over.is_set():
                child.kill()
            try:
                return checker.check(child)
            finally:
                self._running.discard(child)


def _as_marked(verdict: Verdict) -> marks.MarkedFile:
    report = verdict.report
    message = " ".join(filter(None, [*verdict.sentences(), verdict.fault()]))
    return marks.MarkedFile(
        verdict.file, report.passed, report.problem or "", report.mistake or "", message
    )


def _rows(verdicts: list[Verdict]) -> Iterator[str]:
    width = min(_WIDEST_COLUMN, max(len(printable(verdict.file)) for verdict in verdicts))
    for verdict in verdicts:
        status = "PASS" if verdict.report.passed else "FAIL"
        yield f"{status}  {printable(verdict.file):{width}}  {printable(_brief(verdict))}".rstrip()


def _brief(verdict: Verdict) -> str:
    report = verdict.report
    if report.passed:
        return f"repaired: {', '.join(report.repairs)}" if report.repairs else ""
    if report.mistake:
        return ", ".join([report.mistake, *report.also])
    detail = verdict.sentences()[1] if report.hint else verdict.fault()
    return f"{report.problem}  {detail}"


def _tally(verdicts: list[Verdict]) -> Iterator[str]:
    reports = [verdict.report for verdict in verdicts]
    yield say("class.summary", passed=sum(it.passed for it in reports), count=len(reports))
    counts: Counter[tuple[str, str]] = Counter()
    for verdict in verdicts:
        report = verdict.report
        if report.mistake:
            counts.update((name, say(f"mistake.{name}")) for name in (report.mistake, *report.also))
        elif report.problem:
            counts[report.problem, verdict.sentences()[0].removesuffix(".")] += 1
    width = max((len(name) for name, _ in counts), default=0)
    for (name, words), count in counts.most_common():
        yield f"{count:4}  {name:{width}}  {words}"
