"""The contract of `life search` and `life soup`, with real processes where they matter."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest

import life
from life.cli import console, workers
from life.cli.main import main
from life.soups.executors import run_here
from life.soups.results import to_json

PATIENCE_SECONDS = 120
SEARCH = ("-m", "life", "search")
needs_signals = pytest.mark.skipif(os.name != "posix", reason="it signals groups of processes")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        status = main([*map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@contextmanager
def started(*arguments):
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE if arguments[:3] == SEARCH else subprocess.DEVNULL,
        text=True,
        start_new_session=True,
        # A test run in a shell's background would hand down its deafness to Ctrl+C.
        preexec_fn=None
        if os.name == "nt"
        else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def saved(file, enough):
    """The JSON in a file, once it is there and has come far enough."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError, ValueError):
            if enough(content := json.loads(file.read_text())):
                return content
        time.sleep(0.05)
    raise TimeoutError(file)


def expected(soups):
    return json.loads(to_json(life.search(soups, seed="a")))


def test_json_and_text(command):
    options = ("search", "-n", "1e2", "--seed", "a", "--workers", 1)
    status, out, err = command(*options, "--json")
    assert (status, json.loads(out), err) == (0, expected(100), "")
    lines = [" ".join(line.split()) for line in command(*options)[1].splitlines()]
    assert lines[0] == "100 soups of B3/S23, symmetry C1, seed a"
    assert "1 Lightweight spaceship c/2 orthogonal spaceship a47 xq4_6frc" in lines


def test_a_sample_is_written_out(command):
    out = command("soup", "a47", "--symmetry", "D8_4", "--rule", "HighLife", "-o", "-")[1]
    assert life.read(out) == life.soup("a47", symmetry="D8_4", rule="B36/S23")


def test_a_larger_number_extends_the_files_search_with_its_own_options(command, tmp_path):
    file = tmp_path / "found.json"
    file.touch()
    options = ("search", "--workers", 1, "-o", file, "--json")
    command(*options, "-n", 5, "--rule", "HighLife", "--symmetry", "C2_1")
    # As an editor on Windows would save it.
    file.write_text(json.dumps(first := json.loads(file.read_text()), indent=2), "utf-8-sig")
    whole = life.search(9, rule="B36/S23", symmetry="C2_1", seed=first["seed"])
    assert command(*options, "-n", 9)[1] == file.read_text() == to_json(whole) + "\n"
    assert command(*options, "-n", 2)[1:] == (
        file.read_text(),
        f"life: note: {file} has 9 soups already\n",
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rule", "B9/S2"], "9"),
        (["--rule", "Nonesuch"], "--rule-file"),
        (["--rule", "B36/S23"], "whose rule is B3/S23"),
        (["--symmetry", "C3"], "not a symmetry"),
        (["--symmetry", "D8_1"], "whose symmetry is C1"),
        (["--seed", "b"], "whose seed is a"),
        (["--workers", 0], "at least one worker"),
        (["-n", "many"], "number of soups"),
        (["-n", 0], "number of soups"),
    ],
    ids=str,
)
def test_a_bad_option_gets_one_line_and_the_file_stays(command, tmp_path, options, words):
    file = tmp_path / "found.json"
    file.write_text(before := to_json(life.search(2, seed="a")))
    status, out, err = command("search", "-n", 5, "-o", file, *options)
    assert (status, out, err.count("\n"), file.read_text()) == (1, "", 1, before)
    assert words in err


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"bo$2bo$3o!", "does not hold the results"),
        (b'{"soups": 3, "objects": {}, "samples": {}}', "does not hold the results"),
        (b'{"format": "life-search", "version": 1, "ru', "does not hold the results"),
        (b"\x89PNG\r\n\x1a\n\0\0", "does not hold the results"),
        (b'{"format": "life-search", "version": 2}', "newer version"),
    ],
)
def test_another_file_is_never_overwritten(command, tmp_path, content, words):
    file = tmp_path / "found.json"
    file.write_bytes(content)
    status, _, err = command("search", "-n", 5, "-o", file)
    assert (status, err.count("\n"), file.read_bytes()) == (1, 1, content)
    assert words in err


def test_a_rule_that_explodes_or_a_missing_folder_leaves_nothing(command, tmp_path):
    assert "explodes" in command("search", "-n", "1e9", "--rule", "B2/S", "-o", tmp_path / "a")[2]
    assert "No such file" in command("search", "-n", "1e9", "-o", tmp_path / "no" / "a")[2]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("words", [("search", "-n", 1), ("soup", "a0")], ids=str)
def test_a_rule_file_is_not_passed_over_for_conways_rule(command, tmp_path, words):
    status, out, err = command(*words, "--rule-file", tmp_path)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "with --rule" in err


def test_a_search_that_fails_with_no_file_prints_what_it_has_found(command, monkeypatch):
    def break_after_five(_, schedule):
        schedule.goal = 5
        yield from run_here(schedule)
        raise BrokenExecutor

    monkeypatch.setattr(workers, "run_on", break_after_five)
    status, out, err = command("search", "-n", 99, "--seed", "a", "--workers", 2, "--json")
    assert (status, json.loads(out)) == (1, expected(5))
    assert "A worker was killed" in err


@pytest.mark.parametrize("columns", [30, 80])
def test_the_progress_bar_fits_on_one_line(capfd, monkeypatch, columns):
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((columns, 24)))
    console.finish_showing("1,000,000 soups, 12,000 a second, 1,000 kinds", (0.5 for _ in "ab"))
    lines = capfd.readouterr().err.split("\r")
    assert lines[1].startswith("1,000,000 soups")
    assert max(map(len, lines)) < columns


@needs_signals
@pytest.mark.parametrize("how", ["Ctrl+C", "kill"])
def test_a_search_that_was_stopped_goes_on_to_the_same_results(tmp_path, how):
    file = tmp_path / "found.json"
    options = ("--seed", "a", "--workers", 2, "-o", file, "--json")
    with started(*SEARCH, "-n", "1e9", *options) as search:
        saved(file, lambda found: found["soups"])
        if how == "kill":
            search.kill()
        else:
            os.killpg(search.pid, signal.SIGINT)
        # The pipes close only when the workers have ended too.
        out, err = search.communicate(timeout=PATIENCE_SECONDS)
    soups = json.loads(file.read_text())["soups"]
    if how == "Ctrl+C":
        assert (search.returncode, out) == (130, "")
        assert err.startswith(f"life: note: {soups:,} soups are saved")
        assert err.endswith("\nlife: interrupted\n")
    with started(*SEARCH, "-n", soups + 200, *options) as search:
        out, err = search.communicate(timeout=PATIENCE_SECONDS)
    assert (json.loads(out), err) == (expected(soups + 200), "")


@needs_signals
def test_a_cluster_may_lose_a_worker_and_says_if_it_loses_its_scheduler(tmp_path):
    file, contact = tmp_path / "found.json", tmp_path / "scheduler.json"
    dask = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:
        scheduling = ("-m", "dask", "scheduler", *dask, "--port", 0, "--scheduler-file", contact)
        scheduler = stack.enter_context(started(*scheduling))
        address = saved(contact, bool)["address"]
        working = ("-m", "dask", "worker", address, *dask, "--no-nanny", "--nthreads", 1)
        first = stack.enter_context(started(*working, "--local-directory", tmp_path))
        options = ("-n", 8_000, "--seed", "a", "--scheduler", address, "-o", file, "--json")
        search = stack.enter_context(started(*SEARCH, *options))
        # It is the only worker so far, so it dies with batches in hand.
        saved(file, lambda found: found["soups"])
        first.kill()
        assert json.loads(file.read_text())["soups"] < 8_000
        stack.enter_context(started(*working, "--local-directory", tmp_path))
        out, _ = search.communicate(timeout=PATIENCE_SECONDS)
        assert (search.returncode, json.loads(out)) == (0, expected(8_000))

        search = stack.enter_context(started(*SEARCH, *options, "-n", "1e9"))
        saved(file, lambda found: found["soups"] > 8_000)
        scheduler.kill()
        _, err = search.communicate(timeout=PATIENCE_SECONDS)
    assert err == f"life: The Dask scheduler at {address} has stopped answering.\n"


@needs_signals
@pytest.mark.parametrize(
    "form", ["tcp://127.0.0.1:{}", "nonesuch://127.0.0.1:{}", "127.0.0.1:x", ""]
)
def test_a_bad_address_gets_one_line(tmp_path, form):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        options = ("--scheduler", form.format(deaf.getsockname()[1]), "-o", tmp_path / "found.json")
        with started(*SEARCH, "-n", 5, *options) as search:
            out, err = search.communicate(timeout=PATIENCE_SECONDS)
    assert (search.returncode, out, err.count("\n"), list(tmp_path.iterdir())) == (1, "", 1, [])
    assert "No Dask scheduler answers" in err


def test_without_dask_the_command_says_how_to_get_it(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in command("search", "-n", 5, "--scheduler", "127.0.0.1:1")[2]
