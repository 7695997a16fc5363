import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life import next_board
from life.errors import LifeError, catalogue
from life.lesson import jobs, notebooks
from life.lesson.matrices import EXAMPLE
from life.lesson.repairs import repaired
from tests.lesson.copies import AS_PRINTED, DAMAGED, FROM_A_CHAT, notebook
from tests.lesson.solutions import COPY, RIGHT, SECOND, UNFAMILIAR, WRONG, variant


def check(source, **more):
    return jobs.check({"source": source, **more}, None)["report"]


def step(source):
    return jobs.step({"source": source, "board": EXAMPLE}, None)


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_with_one_reading_is_repaired_in_the_checker_and_the_stepper(name):
    source, repairs = DAMAGED[name]
    for report in (check(source), step(source)["report"]):
        assert (report["passed"], report["repairs"]) == (True, repairs)
    assert {f"learn.repair.{kind}" for kind in repairs} <= set(catalogue("en"))


@pytest.mark.parametrize("name", RIGHT)
def test_sound_code_is_left_alone(name):
    assert repaired(RIGHT[name]) == (RIGHT[name], [])


def test_strings_and_comments_are_left_alone():
    texts = 'print("a\xa0b", \'\u200b\\\'\xa0\', """\n   \xa0\n```\n""")  # it\'s\xa0\n'
    report = check(" " + texts + COPY)
    assert report["output"] == "a\xa0b \u200b'\xa0 \n   \xa0\n```\n\n"
    assert report["repairs"] == {"indent": [1]}


def test_lines_keep_their_numbers():
    assert check(f"Look:\n```\n\xa0{UNFAMILIAR['checks no bounds']}```")["line"] == 14
    lines = [moment.line for moment in step(COPY)["trace"]["moments"]]
    assert [moment.line for moment in step(AS_PRINTED)["trace"]["moments"]] == lines
    assert [moment.line - 3 for moment in step(FROM_A_CHAT)["trace"]["moments"]] == lines


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (
            variant(COPY, "            board[i]", "              board[i]"),
            13,
        ),  # Between two blocks.
        (variant(COPY, "    old =", "        old ="), 3),  # A block that has lost its heading.
        (variant(COPY, "    old =", "    if m: pass\n     old ="), 4),
        (variant(COPY, "live = 0", "live = 0\n              + 1"), 7),
        (variant(COPY, "live = 0", "live = 0\n                % len(board)"), 7),
        (variant(COPY, "    old =", "old ="), 4),  # The rest of the body is not the stray part.
        (COPY + ">>> for row in []:\n...     pass", 14),
        ("\n".join(line.strip() for line in COPY.split("\n")), 2),
    ],
)
def test_an_indent_with_other_readings_is_not_guessed_at(source, line):
    report = check(source)
    assert (report["problem"], report["line"], report["repairs"]) == ("syntax-error", line, {})


def test_a_repair_uncovers_the_real_fault():
    report = check(variant(AS_PRINTED, "range(n):", "range(n)"))
    assert (report["problem"], report["line"]) == ("syntax-error", 5)


@given(
    st.lists(st.sampled_from([*" \t\n\xa0\u200b#'\"\\():x%", "```", '"""', "if x:\n", "def f(x)"]))
)
def test_any_text_keeps_its_lines_and_any_code_its_meaning(pieces):
    source = "".join(pieces)
    code, _ = repaired(source)
    assert code.count("\n") == source.count("\n")
    if source.isascii() and "\\" not in source:
        try:
            ast.parse(source)
        except SyntaxError:
            return
        assert code == source


HINTS = [
    (variant(COPY, "in range(m)", "in xrange(m)"), "python-2", 4, "xrange"),
    (COPY + "for k in {}.iteritems(): pass", "python-2", 14, "iteritems"),
    (variant(COPY, "if di == 0 and dj == 0", "if not (di or dj) <> 0"), "python-2", 9, "<>"),
    (COPY + "print(“done“)", "typography", 14, "“"),
    ("\xa0" + variant(COPY, "(-1, 0, 1):\n  ", "(−1, 0, 1):\n  "), "typography", 7, "−"),
    (variant(COPY, "0 <= i", "0 ≤ i"), "typography", 11, "≤"),
    (variant(COPY, "gameOfLife", "GameOfLife"), "name", 1, "GameOfLife"),
    (variant(COPY, "gameOfLife", "solve"), "name", 1, "solve"),
    (variant(SECOND, "gameOfLife", "gameofLive"), "name", 2, "gameofLive"),
    (variant(COPY, "gameOfLife", "gameОfLife"), "alphabet", 1, "gameОfLife"),
    (variant(SECOND, "class Solution", "class Game"), "class-name", 1, "Game"),
]


@pytest.mark.parametrize(("source", "kind", "line", "found"), HINTS)
def test_a_hint_marks_the_place_and_following_it_mends_the_code(source, kind, line, found):
    for report in (step(source)["report"], check(source)):
        hint = report["hint"]
        assert (hint["kind"], report["line"], hint["found"]) == (kind, line, found)
    assert found in source.split("\n")[line - 1]
    assert check(source.replace(found, hint["instead"]))["passed"]
    assert f"learn.hint.{kind}" in catalogue("en")


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (COPY + "print 'done'", "python-2"),
        (COPY + "x = 1\u2028y = 2", "unseen"),
        ("def gameOfLife(board):\npass", "indent"),
        (COPY + "import nowhere.at_all", "module"),
        ("def main():\n    def gameOfLife(board): pass", "nested"),
        ("def count(): pass\ndef show(): pass", None),
        ("def count(board, r, c): pass", None),
        ("def main(): pass", None),
        ("class Life:\n    def __init__(self, board): pass", None),
        ("class Solution:\n    def solve(self, board: list[list[int]]) -> None: pass", "name"),
        (COPY + "x = = 'print x “'  # <>", None),
    ],
)
def test_other_hints_and_none(source, kind):
    assert (check(source)["hint"] or {}).get("kind") == kind


def test_code_without_a_file_may_ask_where_it_is():
    assert check("import os\nhere = os.path.dirname(__file__)\n" + COPY)["passed"]


def test_the_function_may_have_another_name():
    source = variant(WRONG["not-in-place"][1], "gameOfLife", "tick")
    assert check(source, name="tick")["mistake"] == "not-in-place"


def in_notebook(*cells):
    return notebooks.source_of(notebook(*cells))


def test_a_notebooks_other_cells_may_fail():
    draft = "def gameOfLife(board)\n    pass"
    cells = ["Words", "%%bash\nls -l", "import nowhere", draft, " " + COPY + " input()", "1 +"]
    source = in_notebook(*cells, "%time gameOfLife([[1]])")
    report = check(source)
    assert report["passed"]
    lines = source.split("\n")
    assert [lines[line - 1] for line in report["repairs"]["cell"]] == [
        "import nowhere",
        "input()",
        "1 +",
    ]
    assert step(source)["report"]["actual"] == next_board(EXAMPLE)


def test_an_earlier_draft_does_not_stand_in_for_a_broken_last_one():
    source = in_notebook(COPY, "def gameOfLife(board)\n    pass")
    report = check(source)
    assert report["problem"] == "syntax-error"
    assert source.split("\n")[report["line"] - 1] == "def gameOfLife(board)"


@pytest.mark.parametrize(
    "source",
    [
        in_notebook(COPY + "input()"),
        in_notebook(COPY, "# def gameOfLife(board):\n1 / 0", "gameOfLife?"),
        in_notebook("from __future__ import annotations", variant(COPY, "(board):", "(board: A):")),
        in_notebook(COPY, "    gameOfLife([[1]])"),
        variant(COPY, "    old =", "# In[2]:\n    old ="),
        in_notebook(COPY, '"""', "def gameOfLife(board): pass", '"""'),
    ],
)
def test_a_notebook_that_ends_with_a_right_function_passes(source):
    assert check(source)["passed"]


def test_a_garbled_definition_is_shown_and_not_called_missing():
    report = check(in_notebook("x = 1", variant(COPY, "def", "Def"), "gameOfLife([[1]])"))
    assert (report["problem"], report["line"]) == ("syntax-error", 5)


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": "code"}]}'])
def test_a_damaged_notebook_is_refused(text):
    with pytest.raises(LifeError, match="notebook is damaged"):
        notebooks.source_of(text)
