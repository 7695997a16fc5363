"""The contract of `life run` and `life link`."""

import contextlib
import gzip
import io
import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import life
from life.cli import console
from life.cli.main import main
from tests.rules.tables import SPARK, SPARKS

BLINKER = "x = 3, y = 1\n3o!"


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder. Gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line, given=BLINKER):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        arguments = line.split()
        if arguments[:1] == ["run"] and "--engine" not in arguments:
            arguments += ["--engine", "python"]
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("given", "printed"),
    [
        (BLINKER, "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"),
        ("OOO", "O\nO\nO\n"),
        ("0,1,0\n0,0,1\n1,1,1\n0,0,0", "[[0,0,0],\n [1,0,1],\n [0,1,1],\n [0,1,0]]\n"),
        ("[M2]\n*$", "[M2] (Life Lab)\n#R B3/S23\n#G 1\n"),
        ("#Life 1.06\n0 0", "#CXRLE Pos=0,0 Gen=1\nx = 0, y = 0, rule = B3/S23\n!\n"),
    ],
)
def test_one_generation_is_printed_in_the_inputs_format(command, given, printed):
    assert command("run -", given) == (0, printed, "")


def test_a_file_is_recognised_by_content(command):
    Path("odd.json").write_bytes(gzip.compress(BLINKER.encode()))
    assert command("run odd.json -g 2^40 --to csv") == (0, "1,1,1\n", "")


@pytest.mark.parametrize("engine", ["python", "reference"])
def test_json_replaces_the_pattern_but_not_the_file(command, engine):
    status, printed, _ = command(
        f"run - --generations 3 --rule b36s23 --engine {engine} --json -o a.rle"
    )
    assert status == 0
    assert json.loads(printed) == {
        "generation": 3,
        "population": 3,
        "width": 1,
        "height": 3,
        "rule": "B36/S23",
        "engine": engine,
    }
    assert life.read(Path("a.rle").read_bytes()).generation == 3


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.RLE", b"x = 3"), ("a.cells", b"OOO"), ("a.mc", b"[M2]"), ("a.json", b"[[1"),
     ("a.csv", b"1,1"), ("a.mc.gz", b"\x1f\x8b")],
)  # fmt: skip
def test_the_extension_chooses_the_format(command, name, start):
    assert command(f"run - -g 0 --output {name}") == (0, "", "")
    assert Path(name).read_bytes().startswith(start)
    assert life.read(Path(name).read_bytes()).pattern.population == 3


def test_run_accepts_what_link_prints(command):
    status, url, errors = command("link - --base-url https://example.org/life/")
    assert (status, errors) == (0, "")
    assert url.startswith("https://example.org/life/#b1=")
    assert command(f"run {url} -g 0")[1] == "x = 3, y = 1, rule = B3/S23\n3o!\n"


def test_notes_go_to_standard_error(command):
    chance = random.Random(1)
    soup = "\n".join("".join(chance.choices(".O", k=150)) for _ in range(150))
    assert "note: This link has" in command("link -", soup)[2]
    assert command("run - -g 0 --to csv --rule Life:P2,1") == (
        0, "1,1\n", "life: note: Cells that fell outside the board: 1.\n"
    )  # fmt: skip


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("run", "FILE"),
        ("run missing.rle", "missing.rle"),
        ("run .", ".: "),
        ("run - -g ten", "“ten”"),
        ("run - -g -1", "“-1”"),
        ("run - -g 2^999", "limit"),
        ("run - --rule Nowhere", "Nowhere"),
        ("run - --engine steam", "steam"),
        ("run - --to gif", "gif"),
        ("run - -o a.gif", "a.gif"),
        ("run - -o missing/a.rle", "a.rle"),
        ("run - --rule /2/3 --to cells -o a.cells", "other states"),
        ("run https://example.org/#b1=abc", "cut off"),
        ("link https://example.org/a.rle", "download"),
    ],
)
def test_bad_input_is_one_line_and_exit_1(command, line, cause):
    status, printed, errors = command(line)
    assert (status, printed, errors.count("\n")) == (1, "", 1)
    assert cause in errors
    assert not list(Path().iterdir())


def test_as_a_program():
    done = subprocess.run(
        [sys.executable, "-m", "life", "run", "-"],
        input="[[0,1],[1]]", capture_output=True, text=True, cwd=Path(life.__file__).parents[1],
    )  # fmt: skip
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert done.stderr.startswith("life: Ragged matrix")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(capsys, monkeypatch, is_terminal):
    def task():
        yield 0.5
        return "done"

    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert console.finish_showing("Reading", task()) == "done"
    assert ("50%" in capsys.readouterr().err) == is_terminal


def test_ctrl_c_during_a_long_compiled_run_is_clean(tmp_path):
    pty = pytest.importorskip("pty", reason="needs a Unix terminal")
    screen, terminal = pty.openpty()
    endless = [
        "run",
        "#rle=bo$2bo$3o!&rule=B3/S23:T99,99",
        "-g",
        "2^80",
        "-o",
        tmp_path / "out.rle",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "life", *endless],
        stderr=terminal,
        cwd=Path(life.__file__).parents[1],
        # A test runner started in the background would pass on its deafness to Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):
            while more := os.read(screen, 1000):
                shown += more
    os.close(screen)
    assert b"Running [" in shown
    assert shown.rstrip().endswith(b"life: interrupted")
    assert b"Traceback" not in shown
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("given", ["rules", "rules/Sparks.rule", "download.txt"])
def test_a_rule_file_or_its_folder_is_given(command, given):
    Path("rules").mkdir()
    Path("rules/Broken.rule").write_text("@RULE Broken\n@TABLE")
    for path in ("rules/Sparks.rule", "download.txt"):
        Path(path).write_text(SPARKS)
    status, printed, _ = command(f"run - --rule-file {given}", SPARK)
    assert (status, life.read(printed).pattern.population) == (0, 3)
    assert life.read(command(f"link - --rule-file {given}", SPARK)[1]).rule.name == "Sparks"


def test_a_missing_or_dropped_rule_is_mentioned(command):
    status, _, said = command("run -", SPARK)
    assert status == 1
    assert "Sparks.rule" in said
    assert "--rule-file" in said
    assert "left out" in command("run - -g 0 --to csv", f"{SPARK}\n{SPARKS}")[2]


def test_the_version(command):
    assert command("--version") == (0, f"life {life.__version__}\n", "")


@pytest.mark.parametrize("output", ["--to csv", "-o a.json"])
def test_a_matrix_says_what_it_leaves_out(command, output):
    status, _, said = command(f"run - --rule HighLife:T5,5 {output}")
    assert (status, said.count("life: note: ")) == (0, 2)
    assert "B36/S23" in said
    assert "T5,5" in said


def test_a_link_in_another_rule(command):
    Path("HighLife").mkdir()
    status, url, _ = command("link - --rule HighLife")
    assert (status, life.read(url).notation) == (0, "B36/S23")


@pytest.mark.parametrize("option", ["--r", "--ru", "--rul", "--rule", "--rule-", "--rule-file"])
@pytest.mark.parametrize("path", ["Sparks.rule", "."])
def test_every_short_form_of_rule_file_serves_for_a_link(command, option, path):
    Path("Sparks.rule").write_text(SPARKS)
    status, url, _ = command(f"link - {option} {path}", SPARK)
    assert (status, life.read(url).rule.name) == (0, "Sparks")


def test_a_rule_file_for_a_link_that_is_not_there(command):
    assert command("link - --rule Sparks.rule", SPARK)[2].startswith("life: Sparks.rule: ")
