"""Rules by their names, and the families that are refused by theirs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import life
from life import LifeError, Rule
from life.errors import catalogue
from life.rules import aliases, names, refused
from tests.formats.helpers import opened, refusal


def test_every_alias_gives_its_own_rule_and_is_written_canonically():
    assert {name: Rule(name).name for name in aliases.ALIASES} == aliases.ALIASES


@pytest.mark.parametrize(
    ("name", "notation"),
    [
        ("Faders", "2/2/25"),
        ("goatflock", "B2in3/S123a"),
        ("Pascal\u2019s Triangle", "W18"),
        ("Conway", "B3/S23"),
        ("Conway--", "B3/S2-ei3"),
        ("Conway++", "B3/S234c"),
        ("GlideLifeHistory", "B34ek5ak/S2-c34zHistory"),
        ("High-Life", "B36/S23"),
        ("3-4 Life", "B34/S34"),
        ("day_&_night", "B3678/S34678"),
        ("Brians-Brain", "/2/3"),
        ("Conway's_Game_of_Life", "B3/S23"),
        ("langtons ant", "Langtons-Ant"),
    ],
)
def test_names(name, notation):
    assert opened(f"x = 1, y = 1, rule = {name}\no!").world.rule.name == notation


@pytest.mark.parametrize("name", ["Conway-", "Life_", "-Seeds", "High--Life", "Life'", "Fa-ders"])
def test_a_name_that_is_nearly_known_is_not(name):
    assert refusal(opened, f"x = 1, y = 1, rule = {name}\no!")[0] == "rule.missing"


def test_the_usual_names_need_no_large_table():
    code = f"import life, sys; [*map(life.Rule, {[*names.NAMED_RULES]})]; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "life.rules.names" in imported
    assert not {"life.rules.aliases", "life.rules.refused"} & set(imported)


@pytest.mark.parametrize("name", ["Faders", "History", "Sand", "JvN29"])
def test_a_rule_file_comes_before_any_name(name, tmp_path):
    path = tmp_path / f"{name}.rule"
    path.write_text(f"@RULE {name}\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none\n")
    pattern = f"x = 1, y = 1, rule = {name}\nA!\n"
    assert life.read(pattern, rule_file=path).rule.states == 5
    assert life.read(pattern + path.read_text()).rule.states == 5


REFUSED = {
    "triangular": [
        "B4/S345L", "b0/s1le", "B36/S12LV", "34/34/10L", "B34/S34/10L", "B456/S34LHistory",
        "B4/S10XL:T20,20", "R2,C2,S,B1,NL", "R1,C0,M0,S1..2,B1..2,NL", "R1,C2,S1,B1,N@FFL",
        "R1,C2,S1,B1,NW111101111,01L", "Life 4644", "Rule 1246",
    ],
    "margolus": [
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "MS,D15;1;2;3;4;5;6;7;8;9;10;11;12;13;14;0",
        "Critters", "BBM", "HPP_Gas",
    ],
    "partitioned": ["2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "PCA_1", "Model_2"],
    "alternating": ["B13/S012345678|B/S15", "R2,C2,S2,B3|R2,C2,S,B2", "Life|Seeds", "Phoenix"],
    "threeDimensional": ["3D5..7/6", "3D4,5/5F", "BusyBoxes"],
    "vonNeumann": ["JvN29", "Nobili32", "Hutton32", "modJvN-32"],
    "none": ["none"],
}  # fmt: skip


@pytest.mark.parametrize("family", refused._FAMILIES)
def test_a_family_that_is_not_run_is_refused_by_its_name(family):
    assert f"error.family.{family}" in catalogue("en")
    for rule in REFUSED[family]:
        assert refusal(opened, f"x = 1, y = 1, rule = {rule}\no!")[0] == f"family.{family}"


@pytest.mark.parametrize("name", ["L", "Ball", "SL", "M1", "Sandpile", "PCA_99", "3Dots"])
def test_other_names_may_still_be_rule_files(name):
    assert refusal(opened, f"x = 1, y = 1, rule = {name}\no!")[0] == "rule.missing"


def test_the_docs_list_each_refused_family_with_examples_of_it():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    families = []
    for row in re.findall(
        r"^\| .*`.*", page.partition("## Refused")[2].partition("\n## ")[0], re.M
    ):
        keys = set()
        for rule in re.findall("`(.+?)`", row):
            with pytest.raises(LifeError) as raised:
                Rule(rule.replace("\\|", "|"))
            keys.add(raised.value.message.key.removeprefix("error.family."))
        families += keys
    assert families == list(refused._FAMILIES)
