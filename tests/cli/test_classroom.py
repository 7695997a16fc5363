import csv
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from functools import partial

import pytest

from life import limits
from life.cli.main import main
from tests.lesson.copies import CLASS, expected_marks, hand_in, marks_in, notebook
from tests.lesson.solutions import COPY, WRONG, variant


@pytest.fixture
def check(tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, content in files.items():
            (path := tmp_path / name).parent.mkdir(exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["check", *arguments]), *capfd.readouterr()

    return run


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table)))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_thirty_mixed_solutions_are_marked(check, tmp_path):
    shutil.make_archive("class", "zip", hand_in(tmp_path / "class"))
    status, table, notes = check({}, "class.zip", "--csv")
    assert len(CLASS) == 30
    assert table.startswith("file,passed,problem,mistake,message\n")
    assert (status, marks_in(rows_of(table))) == (1, expected_marks("class.zip/"))
    assert notes.endswith("not Python files: class.zip/notes.txt, class.zip/task.pdf\n")


def test_a_row_for_each_and_a_tally(check):
    files = {
        "class/10.py": WRONG["counts-itself"][1],
        "class/2.py": WRONG["counts-itself"][0],
        "class/b.py": " " + COPY,
        "class/C\x1b.py": "raise ValueError('\\x1b[2J\\nPASS')",
        "class/__pycache__/x.py": "",
        "last.py": COPY + "sum(itertools.count())",
    }
    status, text, notes = check(files, "class", "last.py", "gone.py", "--time-limit", "1.5")
    assert (status, notes) == (1, "")
    assert text.split("\n") == [
        "FAIL  class/2.py      counts-itself",
        "FAIL  class/10.py     counts-itself",
        "PASS  class/b.py      repaired: indent",
        "FAIL  class/C\\x1b.py  exception  Line 1: ValueError: \\x1b[2J\\nPASS",
        "FAIL  last.py         time-limit",
        "FAIL  gone.py         unreadable  The file could not be opened: No such file or directory",
        "",
        "Passed: 1 of 6",
        "   2  counts-itself  It counts a cell as its own neighbour",
        "   1  exception      The code raised an exception",
        "   1  time-limit     The code ran past the time limit of 1.5 s, so it was stopped",
        "   1  unreadable     The file could not be read",
        "",
    ]


def test_students_text_stays_text_in_a_spreadsheet(check):
    files = {"=1+1.py": "raise ValueError('x;=2+2;\"@a\\r\\n=3')", "@me, too.py": COPY}
    first, second = rows_of(check(files, *files, "--csv")[1])
    assert (first["file"], second["file"]) == ("'=1+1.py", "'@me, too.py")
    assert first["message"].endswith("ValueError: x;'=2+2;'\"@a\\r\\n=3")


def test_zips_in_a_zip_another_name_and_json(check, tmp_path):
    source = variant(COPY, "gameOfLife", "tick") + "open('litter', 'x').close()"
    inner = zipped({"a.ipynb": notebook(source), "__MACOSX/._a.ipynb": b"\0"})
    files = {"all.zip": zipped({"ann.zip": inner, "bob.py": source})}
    status, text, _ = check(files, "all.zip", "--function", "tick", "--json")
    assert [(it["file"], it["passed"]) for it in json.loads(text)] == [
        ("all.zip/ann.zip/a.ipynb", True),
        ("all.zip/bob.py", True),
    ]
    assert (status, os.listdir(tmp_path)) == (0, ["all.zip"])  # noqa: PTH208


def test_a_link_to_a_folder_is_named_and_not_followed(check, tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    status, text, notes = check({"a.py": COPY}, ".")
    assert (status, text.splitlines()[-1]) == (0, "Passed: 1 of 1")
    assert notes.endswith(": again\n")


def test_a_damaged_zip_is_a_row_among_the_others(check):
    rows = rows_of(check({"c/a.zip": b"PK\3\4", "c/b.py": COPY}, "c", "--csv")[1])
    assert [row["problem"] for row in rows] == ["unreadable", ""]


def test_one_notebook_is_reported_as_one_file_is(check):
    status, text, _ = check({"a.ipynb": notebook("x = 1", "def gameOfLife(b): 1 / 0")}, "a.ipynb")
    assert (status, text.split("\n\n")[1]) == (1, "a.ipynb:5: def gameOfLife(b): 1 / 0")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["words"], "no solutions here"),
        (["many"], "At most 2 files"),
        (["many", "--function", "a b"], "cannot be the name"),
    ],
)
def test_what_cannot_be_marked_is_one_line(check, monkeypatch, arguments, cause):
    monkeypatch.setattr(limits, "CLASS_FILES", 2)
    files = {"words/a.txt": "Hello"} | {f"many/{name}.py": "" for name in "abc"}
    status, text, notes = check(files, *arguments)
    assert (status, text) == (1, "")
    assert cause in notes.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_ctrl_c_leaves_no_solution_running(tmp_path):
    for name in "abcdef":
        note = f"open({str(tmp_path)!r} + f'/{{os.getpid()}}.pid', 'w')"
        (tmp_path / f"{name}.py").write_text(f"import os, time\n{note}\ntime.sleep(600)")
    command = [sys.executable, "-m", "life", "check", tmp_path, "--time-limit", "600"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        while process.poll() is None and not any(tmp_path.glob("*.pid")):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, "life: interrupted\n")
    for file in tmp_path.glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)
