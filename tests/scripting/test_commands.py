"""Time, rules, files, the view and the dialogue."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

from life.scripting import golly
from life.scripting.context import Cancelled, Exit
from life.scripting.golly.command import COMMANDS

GLIDER = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]
UNSUPPORTED = " ".join(golly.UNSUPPORTED.values()).split()
SWAP = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"


def test_counts_are_strings_and_setgen_can_be_relative(g):
    g.setgen("1,000,000")
    g.setgen("+5")
    assert (g.getgen(), g.getgen(",")) == ("1000005", "1,000,005")
    g.setgen("-1 000")
    assert g.getgen("\0") == "999005"
    g.setgen("-9999999")
    g.putcells(g.parse("1234o"))
    assert (g.getgen(), g.getpop(), g.getpop(" ")) == ("0", "1234", "1 234")


def test_a_step_is_the_base_to_the_exponent(g):
    g.run(5)
    assert g.getgen() == "0"
    g.putcells(GLIDER)
    g.setbase(1)
    g.setstep(100)
    g.step()
    g.setstep(-3)
    g.step()
    assert (g.getbase(), g.getstep(), g.getgen()) == (2, -3, str(2**100 + 1))
    assert g.getrect()[0] == 2**98
    g.new("")
    assert (g.getbase(), g.getstep(), g.getgen()) == (10, 0, "0")


def test_reset_returns_to_the_board_as_it_was_before_the_first_step(g):
    g.setgen("7")
    g.putcells(GLIDER)
    g.reset()
    g.setmag(2)
    g.run(8)
    g.setrule("B36/S23")
    g.setcell(50, 50, 1)
    g.setmag(-1)
    g.run(1)
    g.reset()
    assert (g.getgen(), g.getrule(), g.getmag()) == ("7", "B3/S23", 2)
    assert g.getcells(g.getrect()) == GLIDER


def test_setrule_fits_cells_and_selection_to_the_new_rule(g):
    g.setrule("b2/s/c5")
    assert (g.getrule(), g.numstates(), g.getalgo()) == ("/2/5", 5, "Generations")
    g.putcells([0, 0, 4, 20, 0, 1, 0])
    g.select([0, 0, 50, 50])
    g.setrule("/2/3:T30,0")
    assert (g.getwidth(), g.getheight(), g.getselrect()) == (30, 0, [0, 0, 15, 50])
    assert g.getcells(g.getrect()) == [0, 0, 2]
    g.setrule("life")
    assert (g.getrule(), g.getwidth(), g.getalgo(), g.getcell(0, 0)) == (
        "B3/S23",
        0,
        "QuickLife",
        1,
    )


def test_algorithms_are_remembered_while_they_suit_the_rule(g):
    g.setalgo("HashLife")
    g.setrule("B36/S23")
    assert (g.getalgo(), g.getbase()) == ("HashLife", 8)
    g.setrule("R2,C0,M1,S5..9,B6..7,NM")
    assert g.getalgo() == "Larger than Life"
    g.setalgo("QuickLife")
    assert (g.getrule(), g.getalgo(g.numalgos() - 1)) == ("B3/S23", "RuleLoader")


def test_a_script_can_write_a_rule_and_use_it(g):
    Path(g.getdir("rules") + "Swap.rule").write_text(SWAP)
    g.setrule("Swap")
    assert (g.getalgo(), g.evolve([0, 0], 1)) == ("RuleLoader", [0, 0, 2])


@pytest.mark.parametrize("kind", ["rle", "mc", "rle.gz", "mc.gz"])
def test_save_and_open(g, tmp_path, kind):
    g.setrule("B36/S23")
    g.putcells(GLIDER, -9, 4)
    g.run(4)
    g.save("kept", kind)
    data = (tmp_path / "kept").read_bytes()
    assert (b"[M2]" in (gzip.decompress(data) if "gz" in kind else data)) == ("mc" in kind)
    g.new("")
    g.setrule("B3/S23")
    assert g.load("kept") == GLIDER
    g.open("kept")
    assert (g.getrect(), g.getgen(), g.getrule()) == ([-8, 5, 3, 3], "4", "B36/S23")
    assert (g.getname(), g.getpath()) == ("kept", str(tmp_path / "kept"))


def test_store_and_load_multistate_lists(g):
    g.setrule("/2/3")
    g.store([5, 5, 2, 6, 5, 1, 0], g.getdir("temp") + "pair.rle")
    assert g.load(g.getdir("temp") + "pair.rle") == [0, 0, 2, 1, 0, 1, 0]


def test_new_keeps_the_rule_and_an_unnamed_one_the_name(g):
    assert g.getname() == "untitled"
    g.setrule("B36/S23:T8,8")
    g.setname("First")
    g.select([0, 0, 1, 1])
    g.new("")
    assert (g.getname(), g.getrule(), g.getselrect()) == ("First", "B36/S23:T8,8", [])


def test_the_view(g):
    g.setpos("1,000,000,000,000", "-123456")
    g.setmag(9)
    assert (g.getpos(), g.getmag()) == (("1000000000000", "-123456"), 5)
    assert g.getpos(",")[1] == "-123,456"
    g.putcells([0, 0, 9999, 40])
    assert not g.visrect(g.getrect())
    g.fit()
    assert (g.visrect(g.getrect()), g.getmag()) == (True, -4)
    g.select([0, 0, 3, 3])
    g.fitsel()
    assert (g.getpos(), g.visrect([0, 0, 3, 3]), g.visrect(g.getrect())) == (
        ("1", "1"),
        True,
        False,
    )


def test_colours(g, context):
    g.setrule("/2/4")
    usual = g.getcolors()
    g.setcolors([200, 0, 0, 0, 0, 100])
    assert g.getcolors() == [*usual[:4], 1, 200, 0, 0, 2, 100, 0, 50, 3, 0, 0, 100]
    g.setcolors([-1, 1, 2, 3, 0, 9, 9, 9])
    assert g.getcolors(0) + g.getcolors(3) == [0, 9, 9, 9, 3, 1, 2, 3]
    g.setcolors(usual)
    assert context.layer.colours is None
    g.setcolors([1, 0, 0, 0])
    g.setcolors([])
    assert g.getcolors() == usual


def test_options_and_cursors_are_remembered(g):
    assert [g.setoption("showgrid", False), g.getoption("showgrid")] == [1, 0]
    assert [g.setoption("opacity", 500), g.getoption("opacity")] == [80, 100]
    assert [g.setcursor("Zoom In"), g.getcursor()] == ["Draw", "Zoom In"]
    assert [g.setcolor("paste", 1, 2, 3), g.getcolor("paste")] == [(255, 0, 0), (1, 2, 3)]


def test_autoupdate_draws_after_each_change(g, context):
    g.setcell(0, 0, 1)
    g.update()
    g.autoupdate(True)
    g.setcell(1, 0, 1)
    g.getpop()
    assert [frame.pattern.population for frame in context.user.frames] == [1, 2]


def test_questions(g, context, tmp_path):
    context.user.answers = ["12", "maybe", "no", "a.rle", None, True, False]
    assert (g.getstring("How many?"), g.query("Again?", "Say")) == ("12", "No")
    assert (g.savedialog(), g.opendialog()) == (str(tmp_path / "a.rle"), "")
    g.note("Read me")
    with pytest.raises(Cancelled):
        g.warn("Go on?")


def test_a_script_that_catches_its_exit_can_do_no_more(g, capsys):
    with pytest.raises(Exit):
        g.exit("Enough.")
    with pytest.raises(Exit):
        g.setcell(0, 0, 1)
    assert capsys.readouterr().err == "Enough.\n"


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_unsupported_commands_fail_by_name(g, name):
    with pytest.raises(RuntimeError, match=rf"golly\.{name}: .* not supported"):
        getattr(g, name)()


def test_the_manual_lists_every_command_once():
    manual = (Path(__file__).parents[2] / "docs/scripting.md").read_text("utf-8")
    rows = re.findall(r"^\| [A-Z][^|`]*\| ((?:`\w+`,? )+)\|", manual, re.MULTILINE)
    assert sorted(re.findall(r"\w+", " ".join(rows))) == sorted([*COMMANDS, *UNSUPPORTED])


def test_older_names_mean_what_they_do_in_golly(g):
    assert [g.getdir("patterns"), g.appdir(), g.datadir()] == [
        *map(g.getdir, ("files", "app", "data"))
    ]
    old = g.setcolor("deadcells", 1, 2, 3)
    g.setcolor("livecells0", 4, 5, 6)
    assert (g.getcolors(), g.getcolor("deadcells")) == ([0, 1, 2, 3, 1, 4, 5, 6], (1, 2, 3))
    assert old != (1, 2, 3)
    g.setcolor("hashing", 7, 8, 9)
    assert g.getcolor("HashLife") == (7, 8, 9)

    assert (g.setoption("hashing", 1), g.getoption("hashing"), g.getalgo()) == (0, 1, "HashLife")
    g.setalgo("RuleTable")
    assert (g.getoption("hashing"), g.getalgo()) == (0, "RuleLoader")
    g.setoption("showpatterns", 0)
    assert (g.getoption("showfiles"), g.sound(), g.sound("play", "a.wav")) == (0, 0, 0)


def test_a_separator_may_be_bytes(g):
    g.setgen("1234567")
    assert (g.getgen(b","), g.getpop(b","), g.getgen(b"\0")) == ("1,234,567", "0", "1234567")


def test_a_script_in_a_copy_of_golly_finds_its_folder_and_its_rules(g, context, tmp_path):
    context.folder = tmp_path / "Scripts/Python/Rule-Generators"
    context.folder.mkdir(parents=True)
    (tmp_path / "Rules").mkdir()
    shutil.copy(Path(__file__).parents[1] / "golly/Sway.rule", tmp_path / "Rules")
    Path(g.getdir("rules"), "Sway.rule").write_text("@RULE Sway\n@ICONS\ncircles\n")
    g.setrule("Sway")
    assert (Path(g.getdir("app")), g.getrule()) == (tmp_path, "Sway")


def test_an_older_script_can_pass_on_keys_as_it_works_but_cannot_press_one(g):
    assert g.dokey(g.getkey()) is None
    with pytest.raises(RuntimeError, match="not supported"):
        g.dokey("a")
