"""The contract of `life identify` and `life census`."""

import json

import pytest

from life.cli.main import main


@pytest.fixture
def command(capsys, tmp_path):
    def run(name, rle, *options):
        (tmp_path / "given.rle").write_text(rle)
        status = main([name, str(tmp_path / "given.rle"), *options])
        return status, *capsys.readouterr()

    return run


def test_identify_gives_the_displacement_with_and_without_its_direction(command):
    answer = json.loads(command("identify", "b3o$o2bo$3bo$3bo$obo!", "--json")[1])
    fields = ("type", "period", "dx", "dy", "displacement", "apgcode")
    assert [answer[field] for field in fields] == ["spaceship", 4, 2, 0, [0, -2], "xq4_6frc"]


def test_identify_for_people(command):
    assert command("identify", "3o!")[1].splitlines() == [
        "Oscillator",
        "  Name               Blinker",
        "  Period             2",
        "  Mod                1",
        "  Population         3",
        "  Heat               4.00",
        "  Volatility         0.80",
        "  Strict volatility  0.80",
        "  Works in           B3i/S2i to B2-a345678/S01c2345678",
        "  apgcode            xp2_7",
        "  Catagolue          https://catagolue.hatsya.com/object/xp2_7/b3s23",
    ]
    assert command("identify", "o!")[1] == "Dies at generation 1\n"
    assert "up to generation 200" in command("identify", "b2o$2o$bo!", "-g", "200")[1]


def test_census(command):
    answer = json.loads(command("census", "3o$bo!", "--json")[1])
    assert (answer["objects"], answer["settled"], answer["generation"]) == ({"xp2_7": 4}, True, 9)
    assert command("census", "3o$bo!")[1].splitlines() == [
        "Settled at generation 9",
        "  4  Blinker  period 2 oscillator  xp2_7",
    ]
    assert json.loads(command("census", "o!", "--json")[1])["objects"] == {}


def test_another_rule_can_be_given(command):
    assert command("identify", "o!", "--rule", "B/S0")[1].startswith("Still life")


@pytest.mark.parametrize("option", [["--seconds", "0"], ["-g", "soon"], ["--rule", "B9"]])
def test_a_bad_option_is_one_line_of_error(command, option):
    status, output, errors = command("census", "o!", *option)
    assert (status, output, errors.count("\n")) == (1, "", 1)


def test_what_is_given_settled_is_not_said_to_settle_then(command):
    ash = "#CXRLE Gen=2000\nx = 0, y = 0\n2o8bo$2o9bo$9b3o!"
    for name in ("census", "identify"):
        assert command(name, ash)[1].startswith("Already settled by generation 2,000\n")
    answer = json.loads(command("census", ash, "--json")[1])
    assert (answer["settled"], answer["generation"], answer["already_settled"]) == (
        True,
        2000,
        True,
    )


def test_the_figures_of_what_a_pattern_becomes_do_not_stand_under_its_name(command):
    lines = command("identify", "bo$2bo$3o!", "--rule", "B3/S23:P4,4")[1].splitlines()
    said = [" ".join(line.split()) for line in lines]
    assert said[1:4] == ["Name Glider", "From then on", "Becomes Block"]
    assert "apgcode xs4_33" in said[4:]
