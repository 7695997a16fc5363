import io
import sys

import pytest

import life
from life.cli.main import main

GLIDER = "#rle=bo$2bo$3o!"


@pytest.fixture
def script(tmp_path, monkeypatch, capsys):
    """Runs code as `tools/job.py`, from the folder above."""
    (tmp_path / "tools").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))

    def run(code, *arguments, typed=""):
        (tmp_path / "tools/job.py").write_text(code, "utf-8")
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(["script", "tools/job.py", *arguments]), *capsys.readouterr()

    return run


def test_a_script_changes_the_pattern_and_the_result_is_written(script, tmp_path):
    code = "import golly as g\ng.run(4)\nboard.run(4)\ng.show(g.getgen())\nprint(__name__)"
    assert script(code, GLIDER, "-o", "out.mc") == (0, "8\n__main__\n", "")
    assert life.read((tmp_path / "out.mc").read_text()) == life.advance(life.read(GLIDER), 8)


def test_answers_come_from_standard_input(script):
    code = "import golly as g\ng.note('Hello')\nprint([g.getstring('Q?', '7') for _ in 'ab'])"
    assert script(code, typed="да\n\n") == (0, "Hello\n['да', '7']\n", "Q? [7]\nQ? [7]\n")


def test_running_out_of_answers_fails_even_if_the_script_catches_it(script, tmp_path):
    code = "import golly as g\ntry: g.getstring('Q?')\nexcept: pass"
    status, _, error = script(code, "-o", "out.rle")
    assert (status, "no answer left" in error, (tmp_path / "out.rle").exists()) == (1, True, False)


def test_modules_files_and_scripts_are_found_beside_the_script(script, tmp_path):
    (tmp_path / "tools/shapes_kit").mkdir()
    (tmp_path / "tools/shapes_kit/__init__.py").write_text("import golly\nROW = golly.parse('3o')")
    (tmp_path / "tools/dot.rle").write_text("o!")
    (tmp_path / "tools/other.py").write_text("import golly\ngolly.setcell(0, 2, 1)")
    code = (
        "import golly as g, shapes_kit\n"
        "g.putcells(shapes_kit.ROW)\ng.putcells(g.load('dot.rle'), 1, 1)\ng.open('other.py')"
    )
    assert script(code, "-o", "-") == (0, "x = 3, y = 3, rule = B3/S23\n3o$bo$o!\n", "")


@pytest.mark.parametrize(("area", "seen"), [("all", "0, 0, 3, 3"), ("-1,-2,3,4", "-1, -2, 3, 4")])
def test_a_selection_can_be_given(script, area, seen):
    assert script("print(*board.selection, sep=', ')", GLIDER, f"--select={area}")[1] == seen + "\n"


def test_a_failure_shows_only_the_scripts_own_lines_and_writes_nothing(script, tmp_path):
    status, _, error = script("import golly as g\n\ng.getevent()", "-o", "out.rle")
    assert (status, error.count("File "), (tmp_path / "out.rle").exists()) == (1, 1, False)
    assert 'job.py", line 3' in error
    assert error.endswith(
        "RuntimeError: golly.getevent: Event polling is not supported in Life Lab.\n"
    )


@pytest.mark.parametrize(
    ("ending", "status", "error"),
    [("g.exit('Bye')", 0, "Bye\n"), ("sys.exit()", 0, ""), ("sys.exit(3)", 3, "")],
)
def test_early_ends(script, tmp_path, ending, status, error):
    code = f"import sys, golly as g\n{ending}\nprint('not reached')"
    assert script(code, "-o", "out.rle") == (status, "", error)
    assert (tmp_path / "out.rle").exists() == (status == 0)


def test_a_bad_output_name_is_refused_before_the_script_runs(script):
    status, output, error = script("print('ran')", "-o", "out.xyz")
    assert (status, output, "out.xyz" in error) == (1, "", True)


def test_the_data_folder_lasts(script, tmp_path):
    script("import golly, pathlib\npathlib.Path(golly.getdir('data') + 'a.ini').write_text('1')")
    assert (tmp_path / "share/life-lab/a.ini").read_text() == "1"


def test_glife_is_found_above_the_scripts_folder(script, tmp_path, monkeypatch):
    (tmp_path / "glife").mkdir()
    (tmp_path / "glife/__init__.py").write_text("answer = 42")
    monkeypatch.setitem(sys.modules, "glife", None)  # So that it is forgotten afterwards.
    del sys.modules["glife"]
    assert script("import glife\nprint(glife.answer)") == (0, "42\n", "")
