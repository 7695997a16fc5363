"""What the sandbox does for the Python panel."""

from dataclasses import replace

import pytest

import life
from life.scripting import wire
from tests.scripting.boards import GLIDER, lent

ROW = life.World(life.Pattern((x, 20) for x in range(5)))
WITH_ROW = replace(GLIDER, pattern=GLIDER.pattern | ROW.pattern)
PRELUDE = """
import golly as g
from dataclasses import replace
row = life.Pattern((x, 20) for x in range(5))
"""


def test_the_prompt_shows_values_and_goes_on_from_the_last_script(run):
    assert run("size = board.pattern.population").world is None
    assert run(entry="twice = 2 * size\ntwice").out == "10\n"
    assert run(entry="for n in 'ab': n").out == ""
    assert run(entry="g.getpop(), _").out == "('5', 10)\n"
    assert "NameError" in run("size").result["traceback"]


@pytest.mark.parametrize(
    ("code", "line", "ending"),
    [
        ("x = 1\nif x", 2, "SyntaxError: expected ':'"),
        ("import aid\n\naid.fail()", 3, "ZeroDivisionError: division by zero"),
        ("board.patern = 1", 1, "'patern'"),
        ("board.pattern = [(0, 0)]", 1, "board.pattern must be a life.Pattern, not list"),
        ("board.pattern = life.Pattern({(0, 0): 2})", 1, "LifeError"),
        ("board.run(5)\nraise SystemExit('No')", 2, "SystemExit: No"),
        ("def f(): f()\nf()", 1, "RecursionError"),
    ],
)
def test_a_failure_names_its_line_and_returns_no_board(run, tmp_path, code, line, ending):
    failed = run(code, files={"aid.py": "def fail():\n    1 / 0"})
    assert (failed.result["outcome"], failed.result["line"], failed.world) == ("failed", line, None)
    assert ending in failed.result["traceback"].splitlines()[-1]
    assert "scripting" not in failed.result["traceback"]
    assert str(tmp_path) not in failed.result["traceback"]


@pytest.mark.parametrize(
    ("file", "line"), [("aid.py", "import aid"), ("kit/aid.py", "from kit import aid")]
)
def test_edited_and_deleted_modules_are_noticed(run, file, line):
    for value in "12":
        assert run(f"{line}; print(aid.X)", files={file: f"X = {value}"}).out == f"{value}\n"
    assert "ModuleNotFoundError" in run(line).result["traceback"]


@pytest.mark.parametrize(
    ("generation", "code", "start"),
    [
        (0, "board.world = life.World(row)", ROW),
        (0, "board.world = life.World(row); board.run(9)", ROW),
        (8, "board.world = life.World(row); board.run(9)", ROW),
        (0, "board.world = life.World(row); board.run(9); g.reset()", ROW),
        (0, "board.world = life.World()", life.World()),
        (0, "board.world = life.World(board.pattern | row, name='B')", replace(WITH_ROW, name="B")),
        (0, "board.pattern = row", ROW),
        (8, "board.pattern = row; board.run(9)", replace(ROW, generation=8)),
        (0, "board.pattern |= row; board.run(9)", WITH_ROW),
        (8, "g.reset(); board.pattern |= row; board.run(9)", WITH_ROW),
        (0, "g.putcells(g.parse('5o'), 0, 20); g.run(9)", WITH_ROW),
        (8, "g.new(''); g.putcells(g.parse('5o'), 0, 20)", ROW),
        (8, "g.new(''); g.putcells(g.parse('5o'), 0, 20); g.run(9)", ROW),
        (8, "g.setgen('0'); g.run(8)", replace(life.advance(GLIDER, 8), generation=0)),
        (0, "board.run(9)", None),
        (0, "board.pattern |= row", None),
        (0, "board.pattern = board.pattern.crop(life.Rect(0, 0, 2, 3))", None),
        (8, "board.pattern |= row; board.run(9)", None),
        (8, "board.world = replace(board.world, rule=life.Rule('B36/S23'), name='B')", None),
        (8, "g.reset()", None),
        (0, "board.pattern |= row; board.run(9); g.reset()", None),
        (8, "old = board.world; g.new(''); board.world = old; board.run(9)", None),
    ],
)
def test_only_a_new_document_comes_with_its_start(run, generation, code, start):
    done = run(PRELUDE + code, world=life.advance(GLIDER, generation), start=GLIDER)
    assert done.start == start
    if start:
        assert life.advance(start, done.world.generation - start.generation) == done.world
    assert done.world


def test_reset_leads_to_the_world_that_was_set(run):
    code = PRELUDE + "board.world = life.World(row, generation=20); board.run(9); g.reset()"
    done = run(code, world=life.advance(GLIDER, 8), start=GLIDER)
    assert done.world == replace(ROW, generation=20)


def test_files_that_a_script_writes_are_offered_and_stay(run):
    assert run("open('a.txt', 'w').close()").result["files"] == {"a.txt": ""}
    assert run("open('a.txt').close()").result["files"] == {}


def test_without_waiting_a_run_is_made_again_with_the_answers_so_far(run):
    code = "import random\nn = random.random()\nprint(input(f'{n}?') + input('And?'))"
    answers = []
    for answer in "ab":
        attempt = run(code, answers=answers)
        assert (attempt.result, attempt.sent[-1]["answered"]) == (
            {"outcome": "cancelled"},
            len(answers),
        )
        answers.append({"prompt": attempt.sent[-1]["question"]["prompt"], "answer": answer})
    assert run(code, answers=answers).out.endswith("And? b\nab\n")
    assert run("input('Another?')", answers=answers).sent[-1]["answered"] == 0


def test_a_tight_loop_of_updates_sends_few_but_the_last_status(run):
    sent = run("for n in range(5000):\n    board.show(n)").sent
    assert len(sent) < 2500
    assert sent[-1] == {"status": "4999"}


def test_completion(panel):
    def labels(text):
        return {option["label"]: option["detail"] for option in panel.complete(text)}

    assert {"board", "print", "while"} <= labels("b").keys()
    assert labels("g.set")["setcell"] == "(x, y, state)"
    assert labels("board.pattern.")["shift"] == "(dx, dy)"
    assert labels("life.").keys() == set(life.__all__)
    assert labels("nothing.at.all.") == {}


def test_a_script_is_given_every_board_and_tells_what_became_of_each(run):
    code = """
import golly as g
print(g.numlayers(), g.getlayer(), g.getname(0))
g.run(4)
g.duplicate()
g.run(4)
g.setlayer(3)
g.dellayer()
g.clone()
g.setname("Again")
g.movelayer(0, 3)
"""
    ran = run(code, boards=[lent(replace(ROW, name="Row")), lent(GLIDER), lent(ROW)], front=1)
    boards = ran.result["boards"]
    assert (ran.out, ran.result["front"]) == ("3 1 Row\n", 3)
    assert [it["givenAs"] for it in boards] == [1, None, None, 0]
    worlds, starts = (
        [it[key] and wire.read_world(it[key]) for it in boards] for key in ("world", "start")
    )
    later = life.advance(GLIDER, 8)
    assert worlds == [life.advance(GLIDER, 4), later, replace(later, name="Again"), None]
    assert starts == [None, GLIDER, replace(GLIDER, name="Again"), None]
