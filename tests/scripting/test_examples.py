"""The Python panel's examples: what they find, and how they take ordinary input."""

import re
import time
from pathlib import Path

import pytest

import life
from life.errors import LANGUAGES
from life.listings import translated
from tests.scripting.boards import GLIDER

EXAMPLES = Path(__file__).parents[2] / "static/script/examples"
ALPHABET = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
ANSWERS = ["", "  ", "ten", "десять", "1,5", "2.5", "1e3", "²", "0", "-3", " 1 0 ", "日本 🙂", None]
each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)


def example(name, language="en"):
    return translated((EXAMPLES / f"{name}.py").read_text("utf-8"), language)


def answering(*answers):
    """These in turn, and then Cancel."""
    waiting = iter(answers)
    return lambda _: next(waiting, None)


def told(done):
    """All the words that the user was given."""
    statuses = [sent["status"] for sent in done.sent if "status" in sent]
    return [*done.out.splitlines(), *done.err.splitlines(), *statuses]


def test_first_steps(run):
    assert run(example("first_steps")).out.startswith("Cells: 100\n")


def test_the_soup_that_is_found_lasts_as_long_as_is_said(run):
    best = run(example("soups")).world
    age = int(best.name.split()[-2])
    populations = [life.advance(best, n).pattern.population for n in (age - 60, age, age + 600)]
    assert age > 1000
    assert populations[0] != populations[1] == populations[2]


def test_there_are_71_two_glider_collisions(run):
    done = run(example("collisions"))
    assert done.world.pattern.population == 71 * 10
    assert any(sent.get("status", "").startswith("71 collisions,") for sent in done.sent)


def test_text_in_spaceships_flies(run):
    text = run(example("spaceship_text"), wait=lambda _: "Hi 8.").world
    assert text.pattern.population == 9 * (11 + 9 + 13 + 1)
    assert life.advance(text, 40).pattern == text.pattern.shift(-20, 0)


def test_the_kaleidoscope_is_symmetric(run):
    board = life.read("3o$b2o$obo$$$$9o!")
    cells = run(
        example("kaleidoscope"), world=board, selection=life.Rect(-2, -3, 5, 6)
    ).world.pattern
    assert cells
    assert cells == cells.flip_x() == cells.flip_y()


def test_period(run):
    done = run(example("period"), wait=lambda question: question["initial"])
    assert done.sent[-1] == {"status": "Period 4, moving by (1, 1), since generation 0."}


def test_the_far_future(run):
    gun = run(example("far_future")).world
    assert gun.generation == 10**30
    assert abs(gun.pattern.population - 10**30 // 6) < 100


@each_language
@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.py")))
def test_on_an_empty_board_each_ends_well_and_speaks_the_language(run, name, language):
    # Shorter searches, as the whole ones are run above.
    code = example(name, language).replace("SOUPS = 40", "SOUPS = 2").replace("-9, 10", "0, 1")
    done = run(code, world=life.World(), wait=answering("8"))
    assert done.result["outcome"] == "done"
    words = " ".join([*told(done), done.world.name if done.world else ""])
    alphabets = [bool(re.search(letter, words)) for letter in ("[a-z]", "[а-я]")]
    assert alphabets == [language == "en", language == "ru"]


@each_language
@pytest.mark.parametrize("name", ["period", "spaceship_text"])
def test_no_answer_leads_to_a_traceback(run, name, language):
    for answer in ANSWERS:
        done = run(example(name, language), wait=answering(answer, "8"))
        assert done.result["outcome"] == ("cancelled" if answer is None else "done"), answer


@each_language
@pytest.mark.parametrize("name", ["period", "kaleidoscope"])
@pytest.mark.parametrize(
    "board",
    [
        "o!",
        "x = 3, y = 3, rule = B3/S23:T5,5\nbo$2bo$3o!",
        "x = 3, y = 1, rule = B3/S23:P3,1\n3o!",
        "x = 3, y = 1, rule = B3/S23:T0,4\n3o!",
        "x = 2, y = 2, rule = B2/S34H\n2o$o!",
        "x = 4, y = 1, rule = WireWorld\nBA2C!",
        "x = 3, y = 1, rule = B0123478/S01234678\n3o!",
    ],
)
def test_no_board_leads_to_a_traceback(run, name, language, board):
    code = example(name, language).replace("range(100)", "range(3)")
    for selection in None, life.Rect(0, 0, 1, 1):
        done = run(code, world=life.read(board), selection=selection, wait=answering("8"))
        assert done.result["outcome"] == "done"


def test_period_asks_again_and_looks_exactly_as_far_as_it_is_told(run):
    found = run(example("period", "ru"), wait=answering("1,5", "0", "4"))
    assert found.out.count("Нужно целое число") == 2
    assert told(found)[-1] == "Период 4, смещение (1, 1), начиная с поколения 0."
    missed = run(example("period"), wait=answering("3"))
    assert (told(missed)[-1], missed.world.generation) == ("No repeat in 3 generations.", 3)


def test_period_declines_the_board_that_the_far_future_leaves(run):
    gun = life.advance(life.classic("Gosper glider gun"), 10**30)
    assert run(example("period"), world=gun, wait=answering("8")).err.startswith("Too many cells")


def test_the_kaleidoscope_leaves_the_board_alone_if_the_selection_is_empty(run):
    done = run(example("kaleidoscope"), world=GLIDER, selection=life.Rect(50, 50, 4, 4))
    assert (done.world, done.err[:27]) == (None, "There is nothing to mirror.")


def test_each_russian_letter_has_a_shape_of_its_own_and_flies(run):
    code = example("spaceship_text", "ru")
    letters = {run(code, wait=answering(letter)).world.pattern for letter in ALPHABET}
    assert len(letters) == len(ALPHABET)
    text = run(code, wait=answering(ALPHABET.lower())).world
    assert text.name == ALPHABET
    assert life.advance(text, 8).pattern == text.pattern.shift(-4, 0)


def test_letters_that_the_font_lacks_are_named_and_left_out(run):
    done = run(example("spaceship_text"), wait=answering("Привет, мир! 🙂é"))
    assert (done.world.name, done.out.splitlines()[-1][-5:]) == ("ПРИВЕТ, МИР!", ": É 🙂")
    assert run(example("spaceship_text"), wait=answering("🙂")).world is None
