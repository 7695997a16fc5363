import json
import subprocess
import sys

import pytest

from life import step
from life.cli.main import main
from life.lesson import child
from tests.lesson.copies import AS_PRINTED
from tests.lesson.solutions import COPY, SECOND, UNFAMILIAR, WRONG, variant


@pytest.fixture
def check(tmp_path, capfd):
    def run(source, *options):
        path = tmp_path / "life.py"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        status = main(["check", str(path), *options])
        printed, complaints = capfd.readouterr()
        assert complaints == ""
        return status, json.loads(printed) if "--json" in options else printed

    return run


def test_the_reference_passes_from_standard_input():
    with open(step.__file__, "rb") as source:  # noqa: PTH123
        command = [sys.executable, "-m", "life", "check", "-"]
        done = subprocess.run(command, stdin=source, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("PASS")


def test_nothing_that_a_solution_prints_gets_into_the_json(check, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    noise = "import os\nprint('{')\nos.write(1, b'{')\nos.write(2, b'{')\n"
    status, report = check("\ufeff" + noise + SECOND.replace("\n", "\r\n"), "--json")
    assert (status, report["passed"], report["mistake"], report["output"]) == (0, True, None, "{\n")


def test_the_json_of_a_failure(check):
    status, report = check(WRONG["not-in-place"][0], "--json")
    assert "(not-in-place)" in report.pop("message")
    assert (status, report) == (
        1,
        {
            "passed": False,
            "boards": 2,
            "problem": "wrong-answer",
            "mistake": "not-in-place",
            "also": [],
            "line": None,
            "error": None,
            "board": [[1]],
            "expected": [[0]],
            "actual": [[1]],
            "cell": {"row": 0, "column": 0, "count": 0, "fate": "lonely", "value": 0, "actual": 1},
            "output": "",
        },
    )


def test_a_failure_shows_the_boards_side_by_side(check):
    status, text = check(WRONG["counts-itself"][0])
    assert status == 1
    assert "  board    expected    actual\n  1 1      0 0         1 1\n" in text
    assert "has 1 live neighbour," in text
    assert "(counts-itself)" in text


def test_an_exception_shows_its_line_and_cannot_steer_the_terminal(check):
    _, text = check("print('\\x1b[2J')\n" + UNFAMILIAR["checks no bounds"])
    assert "life.py:13: live += old[i + di][j + dj]\n\nIndexError" in text
    assert "\\x1b[2J" in text


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (COPY + "import os\nos._exit(0)", "crash"),
        ("import os\ndef gameOfLife(board): os.abort()", "crash"),
        ("def gameOfLife(board): exit()", "exit"),
        ("def gameOfLife(board): input()", "input"),
        ("def gameOfLife(board): raise KeyboardInterrupt", "exception"),
        (bytes(range(256)), "syntax-error"),
        ("x = 1\0", "syntax-error"),
        ("", "no-function"),
    ],
)
def test_whatever_the_code_does_there_is_a_report(check, source, problem):
    status, report = check(source, "--json")
    assert (status, report["passed"], report["problem"]) == (1, False, problem)


@pytest.mark.parametrize("wait", ["sum(itertools.count())", "__import__('time').sleep(600)"])
def test_the_time_limit_ends_the_process(check, wait, monkeypatch):
    if "sleep" in wait:
        monkeypatch.setattr(child, "_PATIENCE", 0.5)
    status, report = check(f"def gameOfLife(board): {wait}", "--json", "--time-limit", "0.3")
    assert (status, report["problem"]) == (1, "time-limit")
    assert "0.3 s" in report["message"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time")
def test_time_without_the_processor_is_not_charged(check, monkeypatch):
    monkeypatch.setattr(child, "_PATIENCE", 100)
    assert check(COPY + "__import__('time').sleep(2.5)", "--time-limit", "2")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_passes_however_it_was_saved(check, encoding):
    source = "# Игра «Жизнь», моё решение\n" + variant(COPY, "live", "соседи")
    assert check(source.replace("\n", "\r\n").encode(encoding)) == check(source)
    assert check(source)[0] == 0


def test_a_no_break_space_before_a_body_of_eight_spaces_passes_with_a_note(check):
    status, text = check(AS_PRINTED)
    assert (status, text.split("\n\n")[1:]) == (
        0,
        [
            "Line 1: a stray indent was put right.",
            "Line 1: no-break or other odd spaces were read as ordinary ones.\n",
        ],
    )


def test_another_name_is_hinted_at_or_asked_for(check):
    source = variant(COPY, "gameOfLife", "game_of_life")
    status, report = check(source, "--json")
    assert (status, report["problem"], report["line"]) == (1, "no-function", 1)
    assert "defines game_of_life" in report["message"]
    assert check(source, "--function", "game_of_life")[0] == 0
    assert "no function step," in check(source, "--function", "step")[1]


def test_a_missing_file_is_one_line(capsys):
    assert main(["check", "nowhere.py"]) == 1
    assert capsys.readouterr().err.startswith("life: nowhere.py: ")
